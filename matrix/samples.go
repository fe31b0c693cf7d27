package matrix

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

// Animation is the timing of one animation that can move, resize or reveal a node and its descendants.
// Times are milliseconds on the clock that all of a surface's animations share.
type Animation struct {
	Node geometry.NodeID
	Name string
	// Delay is when the first iteration starts. It may be negative.
	Delay float64
	// Duration is the length of one iteration, and is positive.
	Duration float64
	// Loops is set when the animation never ends.
	Loops bool
	// Reversed is set when the first iteration plays backwards.
	Reversed bool
	// Alternates is set when each iteration plays against the one before.
	Alternates bool
	// Keyframes are the offsets of its keyframes, from 0 to 1.
	Keyframes []float64
}

// Sample is a moment on the shared clock, and the animation for which it was chosen.
type Sample struct {
	Time  float64
	Label string
}

const (
	// maxHorizon bounds the common period of loops that drift against each other.
	maxHorizon = 5 * 60 * 1000
	// instant keeps a sample inside its iteration: at the very end, the next one has already begun.
	instant = 0.001
)

// Samples lists, in order, the moments at which to judge animations that play together: 25, 50 and 75% of each,
// and for a loop also each keyframe, in every iteration of the loops' common period.
func Samples(animations []Animation) []Sample {
	horizon := searchHorizon(animations)
	var samples []Sample
	for _, animation := range animations {
		samples = animation.appendSamples(samples, horizon)
	}
	slices.SortStableFunc(samples, func(a, b Sample) int { return cmp.Compare(a.Time, b.Time) })
	return slices.CompactFunc(samples, func(a, b Sample) bool { return a.Time == b.Time })
}

// searchHorizon is the time by which every combination of the animations' frames has occurred.
func searchHorizon(animations []Animation) float64 {
	var allSteady float64
	common := int64(1)
	for _, animation := range animations {
		if !animation.Loops {
			allSteady = max(allSteady, animation.Delay+animation.Duration)
			continue
		}
		allSteady = max(allSteady, animation.Delay)
		period := int64(min(max(1, math.Round(animation.period())), maxHorizon))
		common = min(common/gcd(common, period)*period, maxHorizon)
	}
	return min(allSteady+float64(common), maxHorizon)
}

func (a Animation) period() float64 {
	if a.Alternates {
		return 2 * a.Duration
	}
	return a.Duration
}

// maxIterations keeps a flicker of a few milliseconds, beside a slow loop, from asking for millions of samples.
const maxIterations = 1200

func (a Animation) appendSamples(samples []Sample, horizon float64) []Sample {
	offsets := []float64{0.25, 0.5, 0.75}
	first, iterations := 0.0, 1.0
	if a.Loops {
		offsets = append(offsets, a.Keyframes...)
		first = math.Floor(max(0, -a.Delay) / a.Duration)
		// However long the loop, it is sampled once through.
		horizon = max(horizon, max(0, a.Delay)+a.period())
		iterations = min(math.Ceil((horizon-a.Delay)/a.Duration)-first, maxIterations)
	}
	labels := make([]string, len(offsets))
	for i, offset := range offsets {
		labels[i] = fmt.Sprintf("%s at %.4g%%", a.Name, offset*100)
	}
	for done := range int(iterations) {
		iteration := first + float64(done)
		backwards := a.Reversed != (a.Alternates && math.Mod(iteration, 2) == 1)
		for i, offset := range offsets {
			if backwards {
				offset = 1 - offset
			}
			time := a.Delay + iteration*a.Duration + min(offset*a.Duration, a.Duration-instant)
			if time >= 0 && (!a.Loops || time < horizon) {
				samples = append(samples, Sample{time, labels[i]})
			}
		}
	}
	return samples
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

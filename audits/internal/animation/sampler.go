// Package animation finds the animations that move a node, and samples them.
package animation

import (
	"fmt"
	"maps"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// MaxFrames bounds the sampling that one rule may ask for in one cell.
const MaxFrames = 40_000

// Sequence follows some nodes through the samples of the animations that move them.
type Sequence struct {
	Animations []int
	Nodes      []geometry.NodeID
	Samples    []matrix.Sample
	// Frames has one for each sample, once the sequence has been sampled.
	Frames []contract.Pose
}

// Moment is a time at which some animations play together. The zero Moment is the surface at rest.
type Moment struct {
	Animations []int
	Time       float64
}

// Moment gives that of one frame.
func (s Sequence) Moment(frame int) Moment { return Moment{s.Animations, s.Samples[frame].Time} }

func (s Sequence) request() contract.Take {
	request := contract.Take{Animations: s.Animations, Nodes: s.Nodes}
	for _, sample := range s.Samples {
		request.Times = append(request.Times, sample.Time)
	}
	return request
}

// Sampler serves one cell.
type Sampler struct {
	view      *visibility.View
	probe     *probe.Prober
	undecided func(id geometry.NodeID, reason string)

	byNode map[geometry.NodeID][]int
	swept  map[geometry.NodeID]geometry.Rect
}

// NewSampler calls undecided for what it is asked to sample and cannot.
func NewSampler(view *visibility.View, prober *probe.Prober, undecided func(id geometry.NodeID, reason string)) *Sampler {
	s := &Sampler{view: view, probe: prober, undecided: undecided, byNode: map[geometry.NodeID][]int{}, swept: map[geometry.NodeID]geometry.Rect{}}
	for i, animation := range view.Measurement.Animations {
		s.byNode[animation.Node] = append(s.byNode[animation.Node], i)
	}
	return s
}

// Animated lists, in order, the nodes that have an animation of their own.
func (s *Sampler) Animated() []geometry.NodeID { return slices.Sorted(maps.Keys(s.byNode)) }

// On lists the animations of a node and of its ancestors.
func (s *Sampler) On(id geometry.NodeID) (animations []int) {
	if len(s.byNode) > 0 {
		for ancestor := range s.view.Lineage(id, geometry.Root) {
			animations = append(animations, s.byNode[ancestor]...)
		}
	}
	return animations
}

// LoopsOn lists those of them that never end. It is empty unless the node has such a loop of its own.
func (s *Sampler) LoopsOn(id geometry.NodeID) []int {
	if len(s.byNode[id]) == 0 {
		return nil
	}
	all := s.view.Measurement.Animations
	loops := slices.DeleteFunc(s.On(id), func(i int) bool { return !all[i].Loops })
	if len(loops) == 0 || all[loops[0]].Node != id {
		return nil
	}
	return loops
}

// Plan chooses the samples at which to follow the nodes.
func (s *Sampler) Plan(animations []int, nodes ...geometry.NodeID) Sequence {
	animations = slices.Compact(slices.Sorted(slices.Values(animations)))
	timings := make([]matrix.Animation, len(animations))
	for i, index := range animations {
		timings[i] = s.view.Measurement.Animations[index]
	}
	return Sequence{Animations: animations, Nodes: nodes, Samples: matrix.Samples(timings)}
}

// Sample fills in the frames, and returns its argument. A sequence that could not be sampled has none.
func (s *Sampler) Sample(sequences []Sequence) []Sequence {
	var requests []contract.Take
	budget := MaxFrames
	for _, sequence := range sequences {
		if budget -= len(sequence.Samples); budget < 0 {
			s.undecided(sequence.Nodes[0], fmt.Sprintf("the animations have more than %d moments to check; from this element on, they were checked only at rest", MaxFrames))
			break
		}
		requests = append(requests, sequence.request())
	}
	frames := s.probe.Sample(requests)
	if frames == nil && len(requests) > 0 {
		s.undecided(requests[0].Nodes[0], "the renderer cannot sample animations, so they were checked only at rest")
	}
	for i := range frames {
		sequences[i].Frames = frames[i]
	}
	return sequences
}

// SweptBy is the area that a node's own loops carry it over.
func (s *Sampler) SweptBy(id geometry.NodeID) (swept geometry.Rect, moves bool) {
	loops := s.LoopsOn(id)
	if len(loops) == 0 {
		return swept, false
	}
	swept, known := s.swept[id]
	if !known {
		swept = s.view.Box(id)
		for _, frame := range slices.Concat(s.probe.Sample([]contract.Take{s.Plan(loops, id).request()})...) {
			swept = swept.Union(frame.Nodes[0].Box)
		}
		s.swept[id] = swept
	}
	return swept, true
}

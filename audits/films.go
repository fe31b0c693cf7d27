package audits

import (
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

// film is some nodes, seen at each sample of the animations that move them.
type film struct {
	take    contract.Take
	samples []matrix.Sample
	poses   []contract.Pose
}

func (f film) moment(i int) Moment { return Moment{f.take.Animations, f.take.Times[i]} }

// mostPoses bounds the sampling that one rule may ask for in one cell.
const mostPoses = 40_000

func (s *scene) indexAnimations() map[nodeID][]int {
	byNode := map[nodeID][]int{}
	for i, animation := range s.measurement.Animations {
		byNode[animation.Node] = append(byNode[animation.Node], i)
	}
	return byNode
}

// animationsOn lists the animations of a node and of its ancestors.
func (s *scene) animationsOn(id nodeID) (animations []int) {
	if byNode := s.animating(); len(byNode) > 0 {
		for ancestor := range s.Lineage(id, root) {
			animations = append(animations, byNode[ancestor]...)
		}
	}
	return animations
}

// loopsOn is empty unless the node has a loop of its own.
func (s *scene) loopsOn(id nodeID) []int {
	loops := slices.DeleteFunc(s.animationsOn(id), func(i int) bool { return !s.measurement.Animations[i].Loops })
	if len(loops) == 0 || s.measurement.Animations[loops[0]].Node != id {
		return nil
	}
	return loops
}

func (s *scene) plan(animations []int, nodes []nodeID) film {
	animations = slices.Compact(slices.Sorted(slices.Values(animations)))
	timings := make([]matrix.Animation, len(animations))
	for i, index := range animations {
		timings[i] = s.measurement.Animations[index]
	}
	f := film{take: contract.Take{Animations: animations, Nodes: nodes}, samples: matrix.Samples(timings)}
	for _, sample := range f.samples {
		f.take.Times = append(f.take.Times, sample.Time)
	}
	return f
}

// shoot fills in the poses. A film that could not be shot has none, and is listed as undecided.
func (s *scene) shoot(films []film) []film {
	var takes []contract.Take
	budget := mostPoses
	for _, f := range films {
		if budget -= len(f.samples); budget < 0 {
			s.undecided(f.take.Nodes[0], fmt.Sprintf("the animations have more than %d moments to judge; from this one on, they were judged only at rest", mostPoses))
			break
		}
		takes = append(takes, f.take)
	}
	poses := s.sample(takes)
	if poses == nil && len(takes) > 0 {
		s.undecided(takes[0].Nodes[0], "the renderer cannot sample animations, so they were judged only at rest")
	}
	for i := range poses {
		films[i].poses = poses[i]
	}
	return films
}

package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// probe gives the session's side of a capability, if the renderer declares it and no probe has failed.
func probe[T any](s *scene, capability contract.Capability) (T, bool) {
	prober, implemented := s.judge.session.(T)
	return prober, implemented && s.err == nil && s.judge.info.Can(capability)
}

// inspect returns one Detail for each node, whatever the renderer can do.
func (s *scene) inspect(nodes []nodeID, properties []string) []contract.Detail {
	if inspector, able := probe[contract.Inspector](s, contract.Inspection); able && len(nodes) > 0 {
		details, err := inspector.Inspect(s.ctx, nodes, properties)
		if s.err = err; err == nil {
			return details
		}
	}
	details := make([]contract.Detail, len(nodes))
	for i, id := range nodes {
		name, found := s.MarkOf(id, geometry.MarkName)
		if !found {
			name = fmt.Sprintf("node %d", id)
		}
		details[i] = contract.Detail{Selector: name}
	}
	return details
}

// describe is inspect without declarations, asking about each node once.
func (s *scene) describe(nodes ...nodeID) []contract.Detail {
	var unknown []nodeID
	for _, id := range nodes {
		if _, known := s.details[id]; !known {
			unknown = append(unknown, id)
		}
	}
	for i, detail := range s.inspect(unknown, nil) {
		s.details[unknown[i]] = detail
	}
	details := make([]contract.Detail, len(nodes))
	for i, id := range nodes {
		details[i] = s.details[id]
	}
	return details
}

// tryScroll asks whether real input moves a node's content. Chrome does not change the answer.
func (s *scene) tryScroll(id nodeID, towards geometry.Edge) contract.ScrollResult {
	id = max(id, root)
	way := keyedWay{s.key(id), towards}
	if answer, known := s.judge.plain.answers[way]; known && s.cell.TextScale == 1 && !s.cell.Plain() {
		return answer
	}
	answer, known := s.answers[way]
	if prober, able := probe[contract.ScrollProber](s, contract.RealInput); able && !known {
		answer, s.err = prober.TryScroll(s.ctx, id, towards)
		s.answers[way] = answer
	}
	return answer
}

func (s *scene) look(id nodeID, at geometry.Point, bars []nodeID) (view contract.View, seen bool) {
	looker, able := probe[contract.Looker](s, contract.HitTesting)
	if able {
		view, s.err = looker.Look(s.ctx, id, at, bars)
	}
	return view, able && s.err == nil
}

// sample returns nil when the renderer cannot sample.
func (s *scene) sample(takes []contract.Take) (poses [][]contract.Pose) {
	if sampler, able := probe[contract.Sampler](s, contract.Sampling); able && len(takes) > 0 {
		if poses, s.err = sampler.Sample(s.ctx, takes); s.err != nil {
			return nil
		}
	}
	return poses
}

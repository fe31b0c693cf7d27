package audits

import (
	"context"
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// ask puts a question to the session, if the renderer declares the capability and no question has failed.
func ask[Probe, Answer any](s *scene, capability contract.Capability, question func(context.Context, Probe) (Answer, error)) (answer Answer, answered bool) {
	prober, implemented := s.judge.session.(Probe)
	if !implemented || s.err != nil || !s.judge.info.Can(capability) {
		return answer, false
	}
	ctx, cancel := s.judge.limit(s.ctx)
	defer cancel()
	given, err := question(ctx, prober)
	if s.err = err; err != nil {
		return answer, false
	}
	return given, true
}

// inspect returns one Detail for each node, whatever the renderer can do.
func (s *scene) inspect(nodes []nodeID, properties []string) []contract.Detail {
	if len(nodes) > 0 {
		if details, answered := ask(s, contract.Inspection, func(ctx context.Context, inspector contract.Inspector) ([]contract.Detail, error) {
			return inspector.Inspect(ctx, nodes, properties)
		}); answered {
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
	if !known {
		answer, _ = ask(s, contract.RealInput, func(ctx context.Context, prober contract.ScrollProber) (contract.ScrollResult, error) {
			return prober.TryScroll(ctx, id, towards)
		})
		s.answers[way] = answer
	}
	return answer
}

func (s *scene) look(id nodeID, at geometry.Point, bars []nodeID) (view contract.View, seen bool) {
	return ask(s, contract.HitTesting, func(ctx context.Context, looker contract.Looker) (contract.View, error) {
		return looker.Look(ctx, id, at, bars)
	})
}

// sample returns nil when the renderer cannot sample.
func (s *scene) sample(takes []contract.Take) (poses [][]contract.Pose) {
	if len(takes) > 0 {
		poses, _ = ask(s, contract.Sampling, func(ctx context.Context, sampler contract.Sampler) ([][]contract.Pose, error) {
			return sampler.Sample(ctx, takes)
		})
	}
	return poses
}

func (s *scene) experiments() bool { return s.judge.info.Can(contract.Experiments) }

func (s *scene) hitTest(points []geometry.Point) [][]nodeID {
	stacks, _ := ask(s, contract.Experiments, func(ctx context.Context, experimenter contract.Experimenter) ([][]nodeID, error) {
		return experimenter.HitTest(ctx, points)
	})
	return stacks
}

func (s *scene) tryReach(attempt contract.Reach) contract.Progress {
	progress, _ := ask(s, contract.Experiments, func(ctx context.Context, experimenter contract.Experimenter) (contract.Progress, error) {
		return experimenter.TryReach(ctx, attempt)
	})
	return progress
}

// tryDismiss asks about each node once.
func (s *scene) tryDismiss(id nodeID, inputs ...contract.Input) contract.Dismissal {
	answer, known := s.dismissals[id]
	if !known {
		answer, _ = ask(s, contract.Experiments, func(ctx context.Context, experimenter contract.Experimenter) (contract.Dismissal, error) {
			return experimenter.TryDismiss(ctx, id, inputs)
		})
		s.dismissals[id] = answer
	}
	return answer
}

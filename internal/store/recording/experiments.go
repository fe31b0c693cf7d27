package recording

import (
	"context"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// experiments are the questions of contract.Experimenter that were asked in one cell, with their answers.
type experiments struct {
	Hits       []hit       `json:"hits"`
	Reaches    []reach     `json:"reaches"`
	Dismissals []dismissal `json:"dismissals"`
}

type hit struct {
	At    []float64         `json:"at"`
	Nodes []geometry.NodeID `json:"nodes,omitempty"`
}

type reach struct {
	Node    geometry.NodeID `json:"node"`
	Towards string          `json:"towards"`
	progress
}

type progress struct {
	Tried      bool    `json:"tried,omitempty"`
	Moved      float64 `json:"moved,omitempty"`
	Stalled    bool    `json:"stalled,omitempty"`
	Unprompted bool    `json:"unprompted,omitempty"`
	Pulled     float64 `json:"pulled,omitempty"`
}

type dismissal struct {
	Node   geometry.NodeID  `json:"node"`
	Inputs []contract.Input `json:"inputs"`
	Tried  bool             `json:"tried,omitempty"`
	By     contract.Input   `json:"by,omitempty"`
}

func (s *recordingSession) HitTest(ctx context.Context, points []geometry.Point) ([][]geometry.NodeID, error) {
	experimenter, err := probeOf[contract.Experimenter](s)
	if err != nil {
		return nil, err
	}
	stacks, err := experimenter.HitTest(ctx, points)
	for i, stack := range stacks {
		s.current.Hits = append(s.current.Hits, hit{numbers(points[i][geometry.X], points[i][geometry.Y]), stack})
	}
	return stacks, err
}

func (s *recordingSession) TryReach(ctx context.Context, attempt contract.Reach) (contract.Progress, error) {
	experimenter, err := probeOf[contract.Experimenter](s)
	if err != nil {
		return contract.Progress{}, err
	}
	answer, err := experimenter.TryReach(ctx, attempt)
	if err == nil {
		s.current.Reaches = append(s.current.Reaches, reach{attempt.Node, attempt.Towards.String(), progress(answer)})
	}
	return answer, err
}

func (s *recordingSession) TryDismiss(ctx context.Context, node geometry.NodeID, inputs []contract.Input) (contract.Dismissal, error) {
	experimenter, err := probeOf[contract.Experimenter](s)
	if err != nil {
		return contract.Dismissal{}, err
	}
	answer, err := experimenter.TryDismiss(ctx, node, inputs)
	if err == nil {
		s.current.Dismissals = append(s.current.Dismissals, dismissal{node, slices.Clone(inputs), answer.Tried, answer.By})
	}
	return answer, err
}

func (s *recordingSession) Reset(ctx context.Context) error {
	experimenter, err := probeOf[contract.Experimenter](s)
	if err != nil {
		return err
	}
	return experimenter.Reset(ctx)
}

func (s *replay) HitTest(_ context.Context, points []geometry.Point) ([][]geometry.NodeID, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	stacks := make([][]geometry.NodeID, len(points))
	for i, point := range points {
		at := slices.IndexFunc(s.current.Hits, func(h hit) bool { return slices.Equal(h.At, point[:]) })
		if at < 0 {
			return nil, unanswered("what takes a click at %g, %g", point[geometry.X], point[geometry.Y])
		}
		stacks[i] = s.current.Hits[at].Nodes
	}
	return stacks, nil
}

func (s *replay) TryReach(_ context.Context, attempt contract.Reach) (contract.Progress, error) {
	if err := s.check(attempt.Node); err != nil {
		return contract.Progress{}, err
	}
	for _, r := range s.current.Reaches {
		if r.Node == attempt.Node && r.Towards == attempt.Towards.String() {
			return contract.Progress(r.progress), nil
		}
	}
	return contract.Progress{}, unanswered("whether input brings %s into view", s.describe(attempt.Node).Selector)
}

func (s *replay) TryDismiss(_ context.Context, node geometry.NodeID, inputs []contract.Input) (contract.Dismissal, error) {
	if err := s.check(node); err != nil {
		return contract.Dismissal{}, err
	}
	for _, d := range s.current.Dismissals {
		if d.Node == node && slices.Equal(d.Inputs, inputs) {
			return contract.Dismissal{Tried: d.Tried, By: d.By}, nil
		}
	}
	return contract.Dismissal{}, unanswered("whether %s can be dismissed", s.describe(node).Selector)
}

// Reset does nothing, since a file gives the same answers each time.
func (s *replay) Reset(context.Context) error { return nil }

func (c *recordedCell) checkExperiments() error {
	var r reader
	var named []geometry.NodeID
	for _, h := range c.Hits {
		r.numbers("at", h.At, 2)
		named = append(named, h.Nodes...)
	}
	for _, each := range c.Reaches {
		r.choice("edge", each.Towards, edgeNames)
		named = append(named, each.Node)
	}
	for _, d := range c.Dismissals {
		named = append(named, d.Node)
	}
	for _, id := range named {
		r.require(c.has(id), "it names node %d, which does not exist", id)
	}
	if r.err != nil {
		return fmt.Errorf("an experiment: %w", r.err)
	}
	return nil
}

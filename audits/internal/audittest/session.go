package audittest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// Session answers probes from its fields.
type Session struct {
	contract.Session
	// Details leaves out the selectors, which are "#1", "#2" and so on.
	Details map[geometry.NodeID]contract.Detail
	// Stuck holds the scrollers that input does not move.
	Stuck map[geometry.NodeID]bool
	// Progress and Dismissal are the answers of every experiment.
	Progress  contract.Progress
	Dismissal contract.Dismissal
	// Motion gives how far a node has moved at a time.
	Motion func(id geometry.NodeID, time float64) geometry.Point
	// Calls counts the questions.
	Calls int

	tree *geometry.Tree
}

// Inspect implements contract.Inspector.
func (s *Session) Inspect(_ context.Context, nodes []geometry.NodeID, properties []string) (details []contract.Detail, err error) {
	s.Calls++
	for _, id := range nodes {
		detail := s.Details[id]
		detail.Selector = fmt.Sprint("#", id)
		detail.Declarations = slices.DeleteFunc(slices.Clone(detail.Declarations), func(d contract.Declaration) bool { return !slices.Contains(properties, d.Property) })
		details = append(details, detail)
	}
	return details, nil
}

// TryScroll implements contract.ScrollProber.
func (s *Session) TryScroll(_ context.Context, id geometry.NodeID, towards geometry.Edge) (contract.ScrollResult, error) {
	s.Calls++
	if clip, _ := s.tree.ClipOf(id); s.Stuck[id] || clip.Room(towards) == 0 {
		return contract.Stuck, nil
	}
	return contract.Moved, nil
}

// Look implements contract.Looker, for a page whose bars are all on top.
func (s *Session) Look(_ context.Context, id geometry.NodeID, at geometry.Point, bars []geometry.NodeID) (view contract.View, err error) {
	box := s.tree.Nodes[id].Box
	view.Box = geometry.XYWH(at[geometry.X], at[geometry.Y], box.Width(), box.Height())
	for _, bar := range bars {
		view.Over = append(view.Over, contract.Placed{Node: bar, Box: s.tree.Nodes[bar].Box})
	}
	return view, nil
}

// Sample implements contract.Sampler.
func (s *Session) Sample(_ context.Context, requests []contract.Take) ([][]contract.Pose, error) {
	frames := make([][]contract.Pose, len(requests))
	for i, request := range requests {
		for _, time := range request.Times {
			frame := contract.Pose{Extent: s.tree.Page[geometry.X]}
			for _, id := range request.Nodes {
				frame.Nodes = append(frame.Nodes, contract.Placed{Node: id, Box: s.tree.Nodes[id].Box.Shift(s.Motion(id, time))})
			}
			frames[i] = append(frames[i], frame)
		}
	}
	return frames, nil
}

// HitTest implements contract.Experimenter, for a page whose later nodes are on top.
func (s *Session) HitTest(_ context.Context, points []geometry.Point) ([][]geometry.NodeID, error) {
	stacks := make([][]geometry.NodeID, len(points))
	for i, point := range points {
		for id, node := range slices.Backward(s.tree.Nodes) {
			if node.Is(geometry.TakesInput) && geometry.XYWH(point[geometry.X], point[geometry.Y], 0, 0).Within(node.Box, 0) {
				stacks[i] = append(stacks[i], geometry.NodeID(id))
			}
		}
	}
	return stacks, nil
}

// TryReach implements contract.Experimenter.
func (s *Session) TryReach(context.Context, contract.Reach) (contract.Progress, error) {
	return s.Progress, nil
}

// TryDismiss implements contract.Experimenter.
func (s *Session) TryDismiss(context.Context, geometry.NodeID, []contract.Input) (contract.Dismissal, error) {
	return s.Dismissal, nil
}

// Reset implements contract.Experimenter.
func (s *Session) Reset(context.Context) error { return nil }

// Ask implements contract.Asker, by giving the question back.
func (s *Session) Ask(_ context.Context, _ string, question json.RawMessage) (json.RawMessage, error) {
	s.Calls++
	return question, nil
}

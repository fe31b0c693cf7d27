package chromium

import (
	"context"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func (s *session) Look(ctx context.Context, node geometry.NodeID, at geometry.Point, bars []geometry.NodeID) (contract.View, error) {
	return guarded(ctx, s, func(ctx context.Context) (contract.View, error) {
		var seen struct {
			Sides sides
			Bars  []struct {
				Node  geometry.NodeID
				Sides sides
				Over  bool
			}
		}
		err := s.tab.call(ctx, &seen, "look", node, at, append([]geometry.NodeID{}, bars...))
		view := contract.View{Box: seen.Sides.rect()}
		for _, bar := range seen.Bars {
			placed := contract.Placed{Node: bar.Node, Box: bar.Sides.rect()}
			if bar.Over {
				view.Over = append(view.Over, placed)
			} else {
				view.Under = append(view.Under, placed)
			}
		}
		return view, err
	})
}

func (s *session) Survey(ctx context.Context) (contract.Survey, error) {
	return guarded(ctx, s, func(ctx context.Context) (survey contract.Survey, err error) {
		err = s.tab.call(ctx, &survey, "surveyPage")
		return survey, err
	})
}

func (s *session) Sample(ctx context.Context, takes []contract.Take) ([][]contract.Pose, error) {
	return guarded(ctx, s, func(ctx context.Context) ([][]contract.Pose, error) {
		requests := make([]map[string]any, len(takes))
		for i, take := range takes {
			requests[i] = map[string]any{
				"animations": append([]int{}, take.Animations...), "times": append([]float64{}, take.Times...),
				"nodes": append([]geometry.NodeID{}, take.Nodes...),
			}
		}
		var values packed
		if err := s.tab.call(ctx, &values, "sample", requests, s.shown.row.Mobile()); err != nil {
			return nil, err
		}
		return unpackPoses(values, takes), nil
	})
}

// unpackPoses follows the order in which page/animations.js writes.
func unpackPoses(values packed, takes []contract.Take) [][]contract.Pose {
	poses := make([][]contract.Pose, len(takes))
	at := 0
	for i, take := range takes {
		for range take.Times {
			pose := contract.Pose{Extent: geometry.Span{Lo: values.number(at), Hi: values.number(at + 1)}}
			at += 2
			for _, node := range take.Nodes {
				pose.Nodes = append(pose.Nodes, contract.Placed{Node: node, Box: values.sides(at).rect(), Hidden: values.number(at+4) != 0})
				at += 5
			}
			poses[i] = append(poses[i], pose)
		}
	}
	return poses
}

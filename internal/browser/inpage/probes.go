package inpage

import (
	"context"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// Call runs a function of page/api.js, and decodes what it returns. The result may be nil.
type Call func(ctx context.Context, result any, function string, args ...any) error

// Look serves contract.Looker.
func (call Call) Look(ctx context.Context, node geometry.NodeID, at geometry.Point, bars []geometry.NodeID) (contract.View, error) {
	var seen struct {
		Sides sides
		Bars  []struct {
			Node  geometry.NodeID
			Sides sides
			Over  bool
		}
	}
	err := call(ctx, &seen, "look", node, at, append([]geometry.NodeID{}, bars...))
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
}

// Survey serves contract.Surveyor.
func (call Call) Survey(ctx context.Context) (survey contract.Survey, err error) {
	err = call(ctx, &survey, "surveyPage")
	return survey, err
}

// Sample serves contract.Sampler.
func (call Call) Sample(ctx context.Context, samples []contract.Take, mobile bool) ([][]contract.Pose, error) {
	requests := make([]map[string]any, len(samples))
	for i, sample := range samples {
		requests[i] = map[string]any{
			"animations": append([]int{}, sample.Animations...), "times": append([]float64{}, sample.Times...),
			"nodes": append([]geometry.NodeID{}, sample.Nodes...),
		}
	}
	var values packed
	if err := call(ctx, &values, "sample", requests, mobile); err != nil {
		return nil, err
	}
	return unpackFrames(values, samples), nil
}

// unpackFrames follows the order in which page/animations.js writes.
func unpackFrames(values packed, samples []contract.Take) [][]contract.Pose {
	frames := make([][]contract.Pose, len(samples))
	at := 0
	for i, sample := range samples {
		for range sample.Times {
			frame := contract.Pose{Extent: geometry.Span{Lo: values.number(at), Hi: values.number(at + 1)}}
			at += 2
			for _, node := range sample.Nodes {
				frame.Nodes = append(frame.Nodes, contract.Placed{Node: node, Box: values.sides(at).rect(), Hidden: values.number(at+4) != 0})
				at += 5
			}
			frames[i] = append(frames[i], frame)
		}
	}
	return frames
}

// PrepareScreenshot scrolls the page and seeks its animations, until "endScreenshot" is called. It returns the photo
// without its PNG, and how far the page is scrolled.
func (call Call) PrepareScreenshot(ctx context.Context, shot contract.Shot) (contract.Photo, geometry.Point, error) {
	var prepared struct {
		Screen, Area sides
		Scroll       geometry.Point
		Nodes        []sides
	}
	err := call(ctx, &prepared, "prepareScreenshot", map[string]any{
		"nodes": append([]geometry.NodeID{}, shot.Nodes...), "at": shot.At, "animations": append([]int{}, shot.Animations...), "time": shot.Time,
	})
	photo := contract.Photo{Screen: prepared.Screen.rect(), Area: prepared.Area.rect()}
	for i, box := range prepared.Nodes {
		photo.Nodes = append(photo.Nodes, contract.Placed{Node: shot.Nodes[i], Box: box.rect()})
	}
	return photo, prepared.Scroll, err
}

// TrySelectors says which of the user's selectors the browser refuses, and which find an element in the page.
var TrySelectors = contract.Probe[[]string, SelectorTrial]{Name: "trySelectors", Needs: contract.Origins}

// SelectorTrial is the answer to TrySelectors.
type SelectorTrial struct {
	Invalid []string `json:"invalid"`
	Matched []string `json:"matched"`
}

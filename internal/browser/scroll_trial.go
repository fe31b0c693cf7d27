package browser

import (
	"context"
	"errors"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// scrollTarget is page/aim.js's description of a scroller that it has brought into view.
type scrollTarget struct {
	// Spots are in the order in which to try them.
	Spots []spot
	// Length is the scroller's visible length on the axis.
	Length float64
	// Situation is equal for scrollers on which input must have the same effect.
	Situation string
	// Listens is set when the page's scripts listen for the input, and BlocksTouch when touch-action may stop a finger.
	Listens, BlocksTouch bool
	// IgnoresViewport is set while the page's scripts have read and changed nothing that tells viewports apart.
	IgnoresViewport bool
	zoom
}

// spot represents the points of a scroller at which input must have the same effect.
type spot struct {
	At geometry.Point
	// Share is the part of the scroller that they cover.
	Share float64
	// Depth is 0 on the scroller's content, 1 on a wrapper around it, and 2 on the scroller's own margins.
	Depth int
	// Opaque is set on a canvas or a frame, which may pan with no sign of it.
	Opaque bool
	// Route describes the scroller, and the styles and listeners that input meets on its way there.
	Route string
}

// How long a scroller is given to move, in milliseconds. A script may take a moment to start.
const (
	browserReaction = 60
	scriptReaction  = 250
)

// trialSwipe scrolls by 64 px, since the browser ignores the first 15. On a phone, no zoom turns that into a distance
// that ends in half a pixel, which Chromium would round up again after the scroller was put back.
const trialSwipe = 79.0

// dominantShare is, for each axis, the share of a scroller that is so large that a user would try nowhere else.
var dominantShare = [2]float64{0.4, 0.75}

// TryScroll implements contract.ScrollProber.
func (s *Session) TryScroll(ctx context.Context, node geometry.NodeID, towards geometry.Edge) (contract.ScrollResult, error) {
	return probe(ctx, s, func(ctx context.Context, v *visit) (result contract.ScrollResult, err error) {
		var target scrollTarget
		if err := v.tab.Call(ctx, &target, "aim", node, towards.Axis, towards.End); err != nil {
			return contract.Untried, err
		}
		result, known := v.knownScroll(target, towards)
		// The wheel stands in for a finger only where the page cannot tell them apart.
		if !known && len(target.Spots) > 0 && (!v.lacksFinger() || !target.Listens && !target.BlocksTouch) {
			if target.Listens {
				if err := v.beforeInput(ctx); err != nil {
					return contract.Untried, err
				}
			}
			first := target
			var movedAt spot
			result, movedAt, err = v.trySpots(ctx, target, towards, false)
			// Retry slowly: the page may have moved things in reaction to our scrolling, and a handler may
			// mistake a quick drag for a swipe.
			if result == contract.Stuck && err == nil {
				target = scrollTarget{}
				if err = v.tab.Call(ctx, &target, "aim", node, towards.Axis, towards.End); err == nil {
					result, movedAt, err = v.trySpots(ctx, target, towards, true)
				}
			}
			if err == nil {
				err = v.rememberScroll(ctx, first, towards, result, movedAt)
			}
		}
		return result, errors.Join(err, v.tab.Call(ctx, nil, "endTrial"))
	})
}

func (v *visit) trySpots(ctx context.Context, target scrollTarget, towards geometry.Edge, slowly bool) (result contract.ScrollResult, movedAt spot, err error) {
	_, err = v.zoomedOut(ctx, target.zoom, func() error {
		var stuckShare float64
		var opaque bool
		for i, each := range target.Spots {
			if i > 0 && each.Depth > target.Spots[i-1].Depth && stuckShare >= dominantShare[towards.Axis] {
				break
			}
			if moved, err := v.trySpot(ctx, target, each.At, towards, slowly); err != nil || moved {
				result, movedAt = contract.Moved, each
				return err
			}
			if opaque = opaque || each.Opaque; !each.Opaque {
				stuckShare += each.Share
			}
		}
		if len(target.Spots) > 0 && (!opaque || stuckShare > 0) {
			result = contract.Stuck
		}
		return nil
	})
	return result, movedAt, err
}

func (v *visit) trySpot(ctx context.Context, target scrollTarget, at geometry.Point, towards geometry.Edge, slowly bool) (moved bool, err error) {
	reaction, distances := browserReaction, quickDrag
	if target.Listens || slowly {
		reaction = scriptReaction
	}
	if slowly {
		distances = naturalDrag
	}
	watch := func() error { return v.tab.Call(ctx, &moved, "awaitMovement", reaction) }
	if err := v.tab.Call(ctx, nil, "beginGesture"); err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, v.tab.Call(ctx, nil, "endGesture")) }()
	finger := v.finger()
	if finger == nil {
		// It turns by a whole view, since a scroller that snaps would undo less.
		err = errors.Join(v.tab.Wheel(ctx, at, along(towards, target.Length)), watch(), v.restoreMouse(ctx))
		return moved, err
	}
	end, err := finger.drag(ctx, at, towards, distances(trialSwipe/target.Zoom))
	if err != nil {
		return false, err
	}
	// A scroller that snaps is displaced only until the finger lifts. Cancelling the touch leaves no fling behind.
	if err := watch(); err != nil || moved || !target.Listens {
		return moved, errors.Join(err, finger(ctx, Cancel, end))
	}
	// A script may wait for the end of a swipe.
	err = errors.Join(finger(ctx, Up, end), watch())
	return moved, err
}

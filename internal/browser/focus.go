package browser

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

var inputCapabilities = []contract.Capability{contract.PointerTargets}

var _ = answerWith(contract.WalkFocus, (*visit).walkFocus)

// walkFocus presses the keys on a copy of the page, which is then thrown away. A test's own page has no copy.
func (v *visit) walkFocus(ctx context.Context, limits contract.FocusLimits) (contract.FocusWalk, error) {
	s := v.session
	if s.traits.Attached || s.traits.OneTab {
		return contract.FocusWalk{}, nil
	}
	limited, cancel := withEarlierDeadline(ctx, experimentMargin)
	defer cancel()
	// Only a tab that is opened to take steps is sure to have the keyboard focus.
	target := s.target
	target.Steps = append(slices.Clip(target.Steps), contract.Step{Action: contract.Press, Value: "Tab", Cautious: true})
	tab, err := s.engine.OpenTab(limited, target, s.current.opening)
	w := focusWalker{visit: &visit{session: s, tab: tab}, limits: limits, compared: map[geometry.NodeID]int{}}
	if err == nil {
		err = w.run(limited)
		// The focus may have left the page for good.
		_ = tab.Close(ctx)
	}
	if err != nil {
		if ctx.Err() != nil || errors.Is(err, contract.ErrCrashed) {
			return contract.FocusWalk{}, err
		}
		// The copy has navigated, run out of time or failed a step. The page itself is fine.
		return contract.FocusWalk{OutOfTime: limited.Err() != nil}, nil
	}
	var measured map[geometry.NodeID]geometry.NodeID
	err = v.tab.Call(ctx, &measured, "findNodesAgain", w.identities)
	renumber(&w.walk, measured)
	return w.walk, err
}

// renumber turns the nodes of the copy that took the keys into those of the measured tree.
func renumber(walk *contract.FocusWalk, measured map[geometry.NodeID]geometry.NodeID) {
	change := func(id *geometry.NodeID, missing geometry.NodeID) {
		same, found := measured[*id]
		if *id = same; !found {
			*id = missing
		}
	}
	for i := range walk.Unreached {
		change(&walk.Unreached[i], geometry.Root)
	}
	for i := range walk.Stops {
		stop := &walk.Stops[i]
		change(&stop.Node, geometry.Root)
		parts := append([]contract.FocusPart{stop.Own}, stop.Labels...)
		if stop.Wrapper != nil {
			parts = append(parts, *stop.Wrapper)
		}
		for _, part := range parts {
			for j := range part.Covers {
				change(&part.Covers[j].Layer, geometry.Screen)
			}
		}
	}
}

type focusWalker struct {
	*visit
	limits contract.FocusLimits
	walk   contract.FocusWalk
	// identities find the nodes that the walk names in the measured page.
	identities json.RawMessage
	// trapped is set once the focus has gone round in a circle, or could not be moved on.
	trapped bool
	// compared counts the comparisons of pixels for each layer, and comparisons all of them.
	compared    map[geometry.NodeID]int
	comparisons int
}

// focusReading is what the page script finds after a key press.
type focusReading struct {
	// End is set when this direction has no further stop, and Trapped when that is not because the page has ended.
	End, Trapped bool
	Stop         *contract.FocusStop
	// Beneath is set when something lay over every point of the focused element that was tried.
	Beneath bool
}

// timeToFinishWalk is kept back from the deadline, so that what was found so far is not lost.
const timeToFinishWalk = 2 * time.Second

func (w *focusWalker) run(ctx context.Context) error {
	err := w.show(ctx, w.session.current)
	if err == nil {
		err = errors.Join(w.restrict(ctx, true), w.tab.Call(ctx, nil, "beginFocusWalk"))
	}
	if err == nil {
		err = w.pressBothWays(ctx)
	}
	if err != nil {
		return err
	}
	var end struct {
		Unreached  []geometry.NodeID
		Identities json.RawMessage
	}
	err = w.tab.Call(ctx, &end, "endFocusWalk")
	if w.walk.Tried, w.identities = true, end.Identities; w.trapped {
		w.walk.Unreached = end.Unreached
	}
	return err
}

// pressBothWays goes forwards, backwards, and then forwards over the stops before the one at which the focus began.
func (w *focusWalker) pressBothWays(ctx context.Context) error {
	for _, leg := range []struct {
		backward bool
		// share is its part of the time that is left.
		share float64
	}{{false, 0.45}, {true, 0.9}, {false, 1}} {
		var until time.Time
		if deadline, set := ctx.Deadline(); set {
			until = time.Now().Add(time.Duration(leg.share * float64(time.Until(deadline)-timeToFinishWalk)))
		}
		var needed bool
		err := w.tab.Call(ctx, &needed, "beginFocusLeg", leg.backward)
		if err == nil && needed {
			err = w.pressThrough(ctx, leg.backward, until)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *focusWalker) pressThrough(ctx context.Context, backward bool, until time.Time) error {
	key := "Tab"
	if backward {
		key = "Shift+Tab"
	}
	// The page script adds a stop of its own at each end.
	for range w.limits.Stops + 2 {
		if !until.IsZero() && time.Now().After(until) {
			w.walk.OutOfTime = true
			return nil
		}
		var reading focusReading
		err := w.press(ctx, key)
		if err == nil {
			err = w.tab.Call(ctx, &reading, "readFocusStop")
		}
		if err == nil && reading.Beneath {
			err = w.comparePixels(ctx, reading.Stop)
		}
		if reading.Stop != nil {
			reading.Stop.Backward = backward
			w.walk.Stops = append(w.walk.Stops, *reading.Stop)
		}
		if w.trapped = w.trapped || reading.Trapped; err != nil || reading.End {
			return err
		}
	}
	w.walk.OutOfStops = true
	return nil
}

// comparePixels takes the screen with and without the focused element.
func (w *focusWalker) comparePixels(ctx context.Context, stop *contract.FocusStop) error {
	layer := stop.Own.Covers[0].Layer
	if w.comparisons >= w.limits.Comparisons || w.compared[layer] >= w.limits.ComparisonsPerLayer {
		return nil
	}
	w.comparisons++
	w.compared[layer]++
	var shots [2][]byte
	for i := range shots {
		var scroll geometry.Point
		err := w.tab.Call(ctx, &scroll, "hideFocused", i == 1)
		if err == nil {
			shots[i], err = w.tab.Screenshot(ctx, stop.Screen.Shift(scroll), float64(w.shown.Width)/stop.Screen.Width())
		}
		if err != nil {
			return err
		}
	}
	change, err := largestChange(shots, stop.Screen, stop.Own.Shown)
	stop.Showing = &change
	return errors.Join(err, w.tab.Call(ctx, nil, "hideFocused", false))
}

package browser

import (
	"context"
	"errors"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

const (
	// maxGestures limits the gestures of one kind at one point. A node that is still approaching after them counts as reachable.
	maxGestures = 3
	// maxPagers bounds the arrows and toggles that are pressed.
	maxPagers = 2
	// farAway is further than a collapsing header or an overscroll bounce pushes a node back.
	farAway = 100
)

// TryReach implements contract.Experimenter.
func (s *Session) TryReach(ctx context.Context, attempt contract.Reach) (contract.Progress, error) {
	return probe(ctx, s, func(ctx context.Context, v *visit) (progress contract.Progress, err error) {
		nodes, err := v.identify(ctx, attempt.Node, attempt.Clipper, attempt.Stuck)
		if err != nil {
			return progress, err
		}
		// What moves one node in a box moves its neighbours too. The page as a whole is no such box.
		ownKey := s.cacheKey(nodes[0], attempt.Towards)
		boxKey := ownKey
		if attempt.Clipper > geometry.Root+2 {
			boxKey = s.cacheKey(nodes[1], attempt.Towards, "moves")
		}
		for _, key := range []string{ownKey, boxKey} {
			if known, found := s.cache.reaches[key]; found {
				return known, nil
			}
		}
		var styles string
		if err := v.tab.Call(ctx, &styles, "inputStyles", attempt.Node); err != nil {
			return progress, err
		}
		shared := inState{s.steps, boxKey + styles}
		if known, found := s.memory.reached.Load(shared); found {
			s.cache.reaches[boxKey] = known.(contract.Progress)
			return s.cache.reaches[boxKey], nil
		}
		err = s.experiment(ctx, func(ctx context.Context, on *visit) (err error) {
			progress, err = on.reach(ctx, nodes, attempt)
			return err
		})
		switch {
		case progress.Unprompted || progress.Moved > geometry.Rounding && !progress.Stalled:
			if s.cache.reaches[boxKey] = progress; err == nil && s.sharesResults() {
				s.memory.reached.Store(shared, progress)
			}
		case progress.Moved <= geometry.Rounding:
			s.cache.reaches[ownKey] = progress
		}
		return progress, err
	})
}

// reachSpot is a place at which page/reach.js thinks input worth trying.
type reachSpot struct {
	At geometry.Point
	// Length is how far a pointer can be dragged from there.
	Length float64
	// Scrolls is set where the wheel or a finger may do something, and Drags where the mouse may.
	Scrolls, Drags bool
	// Listens is set when a script, or touch-action, could tell a finger from the wheel, and NeedsFinger when only a
	// finger is listened for.
	Listens, NeedsFinger bool
	zoom
}

func (v *visit) reach(ctx context.Context, nodes []identity, attempt contract.Reach) (contract.Progress, error) {
	var start struct {
		Found, Unprompted bool
		// Moved is what scrolling the page to the node has done already.
		Moved float64
		Spots int
	}
	towards := attempt.Towards
	if err := v.tab.Call(ctx, &start, "beginReaching", nodes[0], nodes[1], nodes[2], towards.Axis, towards.End); err != nil || !start.Found {
		return contract.Progress{}, err
	}
	progress := contract.Progress{Tried: true, Moved: max(0, start.Moved), Unprompted: start.Unprompted}
	if progress.Unprompted || progress.Moved >= attempt.Distance-geometry.Rounding {
		return progress, nil
	}
	inputs := []contract.Input{contract.WheelInput, contract.MouseDragInput}
	if v.finger() != nil {
		inputs = []contract.Input{contract.SwipeInput}
	}
	r := reacher{visit: v, attempt: attempt, progress: progress, position: start.Moved}
	// Only the copy of a page, which can send nothing, has its buttons pressed.
	if v == v.session.scratch {
		inputs = append(inputs, contract.ClickInput)
	}
	for _, input := range inputs {
		places := start.Spots
		if input == contract.ClickInput {
			places = maxPagers
		}
		for place := range places {
			if arrives, err := r.keepTrying(ctx, input, place); err != nil {
				return contract.Progress{}, err
			} else if arrives {
				r.progress.Tried = true
				return r.progress, nil
			}
		}
	}
	r.progress.Stalled = true
	return r.progress, nil
}

type reacher struct {
	*visit
	attempt  contract.Reach
	progress contract.Progress
	// position is how much nearer the node now lies. An input may also have pushed it away.
	position float64
}

// keepTrying repeats one input for as long as it helps.
func (r *reacher) keepTrying(ctx context.Context, input contract.Input, place int) (arrives bool, err error) {
	for range maxGestures {
		now := r.position
		watch := func() error { return r.tab.Call(ctx, &now, "awaitProgress") }
		if input == contract.ClickInput {
			err = r.pressPager(ctx, place, watch)
		} else {
			err = r.gestureAt(ctx, input, place, watch)
		}
		gain := now - r.position
		// A minimap or a zoom moves a board the other way. The opposite input may well bring the node in.
		if -gain > max(r.attempt.Distance, farAway) {
			r.progress.Tried = false
		}
		if r.position = now; err != nil || gain <= geometry.Rounding {
			return false, err
		}
		r.progress.Moved = max(r.progress.Moved, now, min(gain, r.attempt.Distance/2))
		if now >= r.attempt.Distance-geometry.Rounding {
			break
		}
	}
	return true, nil
}

func (r *reacher) pressPager(ctx context.Context, place int, watch func() error) error {
	var at *geometry.Point
	if err := r.tab.Call(ctx, &at, "aimPager", place); err != nil || at == nil {
		return err
	}
	r.dirty = true
	return errors.Join(r.click(ctx, *at), watch())
}

func (r *reacher) gestureAt(ctx context.Context, input contract.Input, place int, watch func() error) error {
	var spot *reachSpot
	if err := r.tab.Call(ctx, &spot, "aimReach", place); err != nil || spot == nil {
		return err
	}
	if input == contract.MouseDragInput && !spot.Drags || input != contract.MouseDragInput && !spot.Scrolls {
		return nil
	}
	if r.lacksFinger() && spot.Listens || r.finger() == nil && spot.NeedsFinger && r.attempt.Stuck == geometry.Screen {
		r.progress.Tried = false
	}
	tried, err := r.zoomedOut(ctx, spot.zoom, func() error { return errors.Join(r.gesture(ctx, input, *spot), watch()) })
	r.progress.Tried = r.progress.Tried && tried
	return err
}

func (r *reacher) gesture(ctx context.Context, input contract.Input, spot reachSpot) error {
	towards := r.attempt.Towards
	if input == contract.WheelInput {
		return errors.Join(r.tab.Wheel(ctx, spot.At, along(towards, spot.Length)), r.restoreMouse(ctx))
	}
	if input == contract.SwipeInput {
		end, err := r.watchingPull(r.finger()).drag(ctx, spot.At, towards, naturalDrag(spot.Length))
		return errors.Join(err, r.finger()(ctx, Up, end))
	}
	if err := r.tab.Mouse(ctx, Hover, spot.At); err != nil {
		return err
	}
	end, err := r.watchingPull(r.tab.Mouse).drag(ctx, spot.At, towards, naturalDrag(spot.Length))
	return errors.Join(err, r.tab.Mouse(ctx, Up, end), r.restoreMouse(ctx))
}

// watchingPull sees what a pull to refresh shows on the way, before it springs back.
func (r *reacher) watchingPull(p pointer) pointer {
	return func(ctx context.Context, phase Phase, at geometry.Point) error {
		if err := p(ctx, phase, at); err != nil || phase != Drag || r.attempt.Towards != geometry.Top {
			return err
		}
		var pulled float64
		err := r.tab.Call(ctx, &pulled, "progressInNextFrame")
		r.progress.Pulled = max(r.progress.Pulled, pulled)
		return err
	}
}

package browser

import (
	"context"
	"errors"

	"github.com/koder-dev/koder-audit/geometry"
)

// pointer sends the events of a mouse or a finger.
type pointer func(ctx context.Context, phase Phase, at geometry.Point) error

// finger is nil on a desktop viewport, and in a browser that has none.
func (v *visit) finger() pointer {
	if screen, touches := v.tab.(Touchscreen); touches && v.shown.Viewport.Mobile() {
		return screen.Touch
	}
	return nil
}

// lacksFinger is set where the wheel and the mouse stand in for one.
func (v *visit) lacksFinger() bool { return v.shown.Viewport.Mobile() && v.finger() == nil }

func (v *visit) click(ctx context.Context, at geometry.Point) error {
	// Input goes first to the compositor, which learns of the layout with a frame.
	if err := v.tab.Call(ctx, nil, "awaitFrame"); err != nil {
		return err
	}
	if finger := v.finger(); finger != nil {
		return errors.Join(finger(ctx, Down, at), finger(ctx, Up, at))
	}
	v.pointer = &at
	return errors.Join(v.restoreMouse(ctx), v.tab.Mouse(ctx, Down, at), v.tab.Mouse(ctx, Up, at))
}

// restoreMouse puts the mouse back where the steps left it, or else off the page.
func (v *visit) restoreMouse(ctx context.Context) error {
	at := OffPage
	if v.pointer != nil {
		at = *v.pointer
	}
	return v.tab.Mouse(ctx, Hover, at)
}

// along is a displacement towards an edge.
func along(towards geometry.Edge, length float64) (by geometry.Point) {
	by[towards.Axis] = float64(2*towards.End-1) * length
	return by
}

// quickDrag gives the distances at which a gesture has an event, where only the browser is listening.
func quickDrag(length float64) []float64 { return []float64{length / 2, length} }

// naturalDrag starts slowly, as a finger does. A script may claim a gesture only in the few pixels before the browser does,
// and some libraries give up on one whose first move is large.
func naturalDrag(length float64) (distances []float64) {
	const steps, slowStart = 4, 45.0
	for _, distance := range []float64{3, 6, 9, 20, slowStart} {
		distances = append(distances, min(distance, length))
	}
	for step := 1.0; step <= steps && length > slowStart; step++ {
		distances = append(distances, slowStart+(length-slowStart)*step/steps)
	}
	return distances
}

// drag puts a pointer down and drags it away from an edge, which brings in what lies beyond. It stays down at the end.
func (p pointer) drag(ctx context.Context, from geometry.Point, towards geometry.Edge, distances []float64) (end geometry.Point, err error) {
	err = p(ctx, Down, from)
	for i := 0; err == nil && i < len(distances); i++ {
		by := along(towards, distances[i])
		end = geometry.Point{from[geometry.X] - by[geometry.X], from[geometry.Y] - by[geometry.Y]}
		err = p(ctx, Drag, end)
	}
	return end, err
}

// zoom is how a mobile browser shows a page that is too wide.
type zoom struct {
	// Zoom is the scale at which the whole viewport shows, and Zoomed is set when only a part of it shows now.
	Zoom   float64
	Zoomed bool
}

// zoomedOut runs input on the whole viewport. Zoomed in, a finger would pan the view before it scrolled anything.
func (v *visit) zoomedOut(ctx context.Context, z zoom, input func() error) (tried bool, err error) {
	screen, touches := v.tab.(Touchscreen)
	if !touches || !z.Zoomed {
		return true, input()
	}
	if err := screen.Zoom(ctx, z.Zoom); errors.Is(err, errors.ErrUnsupported) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return true, errors.Join(input(), screen.Zoom(ctx, 0))
}

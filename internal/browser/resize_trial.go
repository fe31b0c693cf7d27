package browser

import (
	"context"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/matrix"
)

// Most scripts that measure a page also follow its changes of size. A trial finds out: it resizes the page from one
// extreme of a phone's screen to the other and back, and compares it with a page that was loaded at each.

// The extremes.
const (
	narrowest, widest = 320, 960
	shortest, tallest = 270, 1000
)

// resizeProof says how far a resized page has been seen to equal a loaded one. The zero value proves nothing.
type resizeProof struct {
	// heights covers the bars of one viewport, and sizes every screen of a phone at one text size.
	heights, sizes bool
	// elements counts those of the page that was tried. A viewport that has others may have other scripts.
	elements int
}

func withinExtremes(s Screen) bool {
	return s.Viewport.Device == matrix.Phone && s.Variant == "" &&
		s.Width >= narrowest && s.Width <= widest && s.Height >= shortest && s.Height <= tallest
}

// dependence is that of the status, less what a trial has proved of the way to another screen.
func (v *visit) dependence(status inpage.Status, next Screen) int {
	stored, tried := v.session.memory.resizing.Load(v.session.steps)
	if !tried || status.Dependence != inpage.DependsOnAnything || !withinExtremes(v.loadedAt) || !withinExtremes(next) {
		return status.Dependence
	}
	switch proof := stored.(resizeProof); {
	case proof.elements != status.Elements:
	// No event tells a script that the text size has changed.
	case proof.sizes && !status.ReadsSize && next.TextScale == v.loadedAt.TextScale:
		return inpage.DependsOnNothing
	case proof.heights:
		return inpage.DependsOnWidth
	}
	return status.Dependence
}

// trialLoads is the time that must be left for a trial, in loads of the page.
const trialLoads = 6

// tryResizing runs the trial, once for each layout state, when a phone's bars first call for another load.
func (v *visit) tryResizing(ctx context.Context, status inpage.Status, next Screen) error {
	s := v.session
	barsChange := next.Viewport == v.loadedAt.Viewport && next != v.loadedAt && withinExtremes(next)
	mayHelp := s.traits.Phone && status.Dependence == inpage.DependsOnAnything && !s.hovers() && !s.catchesAMoment()
	if !barsChange || !mayHelp || v != s.main || len(s.restyling) > 0 || !hasTimeFor(ctx, trialLoads*v.loadTook) {
		return nil
	}
	if _, begun := s.memory.resizing.LoadOrStore(s.steps, resizeProof{}); begun {
		return nil
	} else if err := s.tryReplaying(ctx); err != nil {
		return err
	}
	proof, whole := resizeProof{elements: status.Elements}, v.loadedAt
	defer func() { s.memory.resizing.Store(s.steps, proof) }()
	return s.inTrialTab(ctx, whole, func(ctx context.Context, trial *visit) (err error) {
		// A script that asks for the size may treat one viewport unlike all others. So may steps, and what shows on scroll.
		if !status.ReadsSize && len(s.target.Steps) == 0 && v.scrolls == 0 {
			wide, narrow := s.extremeOf(whole, widest, shortest, true), s.extremeOf(whole, narrowest, tallest, false)
			wide.Viewport.Width, wide.Viewport.Height = wide.Width, wide.Height
			narrow.Viewport.Width, narrow.Viewport.Height = narrow.Width, narrow.Height
			proof.sizes, err = trial.resizesAsItLoads(ctx, wide, narrow)
		}
		if proof.heights = proof.sizes; !proof.heights && err == nil {
			proof.heights, err = trial.resizesAsItLoads(ctx, s.extremeOf(whole, whole.Width, shortest, true), s.extremeOf(whole, whole.Width, tallest, false))
		}
		return err
	})
}

func (s *Session) extremeOf(screen Screen, width, height int, notched bool) Screen {
	screen.Width, screen.Height, screen.TallHeight, screen.SafeArea = width, height, height, geometry.Insets{}
	if notched && s.fit.Cover {
		screen.SafeArea = geometry.Insets{{24, 24}, {24, 24}}
	}
	return screen
}

// resizesAsItLoads goes both ways, since a script may let a box grow and never shrink. It also makes each kind of change
// alone, since a script may measure again only when the width has changed, or only on a resize event.
func (v *visit) resizesAsItLoads(ctx context.Context, a, b Screen) (bool, error) {
	otherHeight, otherWidth, otherInsets := a, b, a
	otherHeight.Height, otherHeight.TallHeight = b.Height, b.TallHeight
	otherWidth.Width, otherWidth.Viewport = a.Width, a.Viewport
	otherInsets.SafeArea = b.SafeArea
	load := func(on Screen) error { return v.load(ctx, on) }
	resizeBy := func(detour Screen) func(Screen) error {
		return func(to Screen) error {
			for _, screen := range []Screen{detour, to} {
				if screen == v.shown {
					continue
				} else if err := v.resize(ctx, screen, true); err != nil {
					return err
				}
			}
			return nil
		}
	}
	seen := map[Screen]fingerprint{}
	for _, move := range []struct {
		reach  func(Screen) error
		screen Screen
	}{{load, a}, {resizeBy(otherWidth), b}, {load, b}, {resizeBy(otherHeight), a}, {resizeBy(b), b}, {resizeBy(otherInsets), a}} {
		if err := move.reach(move.screen); err != nil {
			return false, err
		} else if err := v.read(ctx); err != nil {
			return false, err
		}
		now, err := v.fingerprint(ctx)
		if before, compared := seen[move.screen]; err != nil || compared && !now.equals(before) {
			return false, err
		}
		seen[move.screen] = now
	}
	return true, nil
}

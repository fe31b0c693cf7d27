package reach

import (
	"cmp"

	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// Trial is what real input made of a part that geometry says is out of reach.
type Trial struct {
	Reachable bool
	// WarningReason is set when it could not be tried.
	WarningReason string
}

// trialKey is equal for boxes on which input must have the same effect.
type trialKey struct {
	outermost, clipper string
	edge               geometry.Edge
	stuck              geometry.NodeID
}

const (
	// maxTrials bounds those of one cell on a page with scripts, where each takes about a second.
	maxTrials = 12
	// stuckDistance is enough to show that a scroller does move.
	stuckDistance = 8.0
)

// confirm drops a node from the findings if an experiment does not bear it out.
func (f *Finder) confirm(u Unreachable) Unreachable {
	if u.Kind == intentional {
		return u
	}
	stuck := geometry.Screen
	if u.Kind == StuckScroller {
		stuck = u.Cause
	}
	if f.isScrollLocked(u.Clipping, stuck != geometry.Screen) {
		return Unreachable{Clipping: u.Clipping}
	}
	trial := f.try(u.Clipping, stuck)
	if trial.Reachable {
		return Unreachable{Clipping: u.Clipping}
	}
	u.WarningReason = cmp.Or(u.WarningReason, trial.WarningReason)
	return u
}

// prepareTrials asks in one question for the kinds by which try tells the clipped boxes apart.
func (f *Finder) prepareTrials(layout *geometry.Layout, nodes []geometry.NodeID) {
	if !f.probe.Experiments() {
		return
	}
	var boxes []geometry.NodeID
	for _, id := range nodes {
		all := f.harmfulClippings(layout, id)
		if len(all) == 0 {
			continue
		}
		if kept, _ := f.unintended(all); len(kept) > 0 && (f.view.Is(id, geometry.Control) || f.view.IsPastViewport(kept[0])) {
			boxes = append(boxes, f.view.OutermostClipped(kept[0]), max(kept[0].Clipper, geometry.Root))
		}
	}
	f.probe.Describe(boxes...)
}

// Try uses real input to bring in what is clipped. On a renderer that makes no experiments, it is not reachable.
func (f *Finder) Try(c visibility.Clipping) Trial { return f.try(c, geometry.Screen) }

// try takes the scroller that input did not seem to move, or geometry.Screen.
func (f *Finder) try(c visibility.Clipping, stuck geometry.NodeID) Trial {
	if !f.probe.Experiments() {
		return Trial{}
	}
	attempt := contract.Reach{Node: c.Node, Clipper: c.Clipper, Stuck: stuck, Towards: c.Edge, Distance: c.By}
	key := trialKey{edge: c.Edge, stuck: stuck}
	if stuck != geometry.Screen {
		attempt.Clipper, attempt.Distance = stuck, min(c.By, stuckDistance)
	} else {
		details := f.probe.Describe(f.view.OutermostClipped(c), max(c.Clipper, geometry.Root))
		key.outermost, key.clipper = cmp.Or(details[0].Kind, details[0].Selector), details[1].Kind
	}
	if known, tried := f.trials[key]; tried {
		return known
	}
	if f.view.Measurement.Scripted && len(f.trials) >= maxTrials {
		return Trial{WarningReason: "it was not tried with real input, because too many others were"}
	}
	var trial Trial
	switch progress := f.probe.TryReach(attempt); {
	case progress.Unprompted, progress.Moved >= attempt.Distance-geometry.Rounding, progress.Moved > geometry.Rounding && !progress.Stalled:
		trial.Reachable = true
	case progress.Pulled >= attempt.Distance-geometry.Rounding && !f.view.IsWithin(c.Node, geometry.Control):
		// Text can be read while the page is held down, but a control cannot be pressed.
		trial.Reachable = true
	case !progress.Tried:
		trial.WarningReason = "not all input could be tried on it, and a script may bring it in"
	}
	f.sawStuckScroller = f.sawStuckScroller || stuck != geometry.Screen
	f.trials[key] = trial
	return trial
}

// IsScrollLocked reports whether what keeps a node out of view may be the scroll lock of a popup beside it.
func (f *Finder) IsScrollLocked(c visibility.Clipping) bool { return f.isScrollLocked(c, false) }

func (f *Finder) isScrollLocked(c visibility.Clipping, scrollerIsStuck bool) bool {
	v := f.view
	if !scrollerIsStuck && (!v.IsWholePage(c.Clipper) || c.Edge.Axis != geometry.Y) {
		return false
	}
	for _, popup := range v.Popups() {
		if v.Holds(popup, c.Node) || c.Window.Fixed != geometry.Root && c.Window.Fixed == v.Window(popup).Fixed && !scrollerIsStuck {
			return false
		}
	}
	for _, popup := range v.Popups() {
		if _, isOpen := v.MarkOf(popup, geometry.MarkOpen); isOpen || f.probe.TryDismiss(popup, contract.EscapeInput).By != "" {
			f.onLock(popup)
			return true
		}
	}
	return false
}

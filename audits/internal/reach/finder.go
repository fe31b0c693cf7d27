// Package reach finds the text and controls that a person cannot bring wholly into view, and says what stops them.
// Geometry proposes each one, and real input on the live surface confirms it.
package reach

import (
	"slices"
	"sync"

	"github.com/koder-dev/koder-audit/audits/internal/animation"
	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Unreachable is text or a control that a user cannot bring wholly into view.
type Unreachable struct {
	visibility.Clipping
	Kind Kind
	// Cause is the scroller, the clipping box or the bar.
	Cause geometry.NodeID
	// WarningReason says why it may be intentional.
	WarningReason string
	// PastViewport is set when it is the screen, and not just a box on it, that has no room for the node.
	PastViewport bool
}

// Kind says what keeps a node out of reach.
type Kind int

const (
	// intentional is no finding. It is kept so that chrome is not blamed for it.
	intentional Kind = iota
	// NoScroller means that nothing scrolls that way.
	NoScroller
	// StuckScroller means that real input does not move the scroller.
	StuckScroller
	// BeyondScroller lies before a scroller's origin, or in an end of it that is itself out of sight.
	BeyondScroller
	// UnderBar lies under a fixed, sticky or invisible box at every scroll position.
	UnderBar
	// Squeezed lies in a panel that is open, and has no room.
	Squeezed
)

// Plain is what was found with no chrome. The viewport's other cells are compared with it.
type Plain struct {
	width float64
	// hidden holds the keys of the nodes that were out of reach, on purpose or not.
	hidden map[uint64]bool
}

// Finder serves one cell.
type Finder struct {
	view       *visibility.View
	probe      *probe.Prober
	animations *animation.Sampler
	plain      Plain
	onLock     func(popup geometry.NodeID)

	all    func() []Unreachable
	byNode func() map[geometry.NodeID]Unreachable
	trials map[trialKey]Trial
	// sawStuckScroller is set once a scroller has been found not to move.
	sawStuckScroller bool
}

// NewFinder calls onLock with each popup whose scroll lock keeps the page from being checked.
func NewFinder(view *visibility.View, prober *probe.Prober, animations *animation.Sampler, plain Plain, onLock func(popup geometry.NodeID)) *Finder {
	f := &Finder{view: view, probe: prober, animations: animations, plain: plain, onLock: onLock, trials: map[trialKey]Trial{}}
	f.all, f.byNode = sync.OnceValue(f.find), sync.OnceValue(f.index)
	return f
}

// AsPlain gives what the viewport's other cells need of this one.
func (f *Finder) AsPlain() Plain {
	plain := Plain{width: f.view.Page.Width(), hidden: map[uint64]bool{}}
	for _, u := range f.all() {
		plain.hidden[f.view.KeyOf(u.Node)] = true
	}
	return plain
}

// DependsOnInput reports whether a result so far rests on a scroller that did not move, which another load may not repeat.
func (f *Finder) DependsOnInput() bool { return f.sawStuckScroller }

// find looks at text and controls in a cell with no chrome, and at controls alone in the others.
func (f *Finder) find() (all []Unreachable) {
	v, stuck := f.view, f.findStuckScrollers()
	layout := v.Layout
	if len(stuck) > 0 || v.Measurement.Overlay != (geometry.Insets{}) {
		layout = geometry.Resolve(v.Tree, v.Unobscured(), stuck)
	}
	checked, bars := geometry.Text|geometry.Control, findBars(v, f.probe)
	if v.HasChrome() {
		checked = geometry.Control
	}
	var nodes []geometry.NodeID
	for id := range v.Drawn(checked) {
		if !v.Is(id, geometry.Inert|geometry.Moving) && !v.IsWithin(id, geometry.Decorative) && (!v.HasChrome() || f.concernsChrome(id)) {
			nodes = append(nodes, id)
		}
	}
	f.prepareTrials(layout, nodes)
	for _, id := range nodes {
		if u, found := f.checkClipping(layout, id, stuck); found {
			all = append(all, u)
		} else if u, found := bars.check(layout, id); found {
			all = append(all, u)
		} else if u, found := bars.checkBlockers(id); found {
			all = append(all, u)
		}
	}
	if v.HasChrome() {
		return all
	}
	squeezed := findSqueezed(v)
	return append(slices.DeleteFunc(all, func(u Unreachable) bool {
		return slices.ContainsFunc(squeezed, func(other Unreachable) bool { return v.Holds(other.Cause, u.Node) })
	}), squeezed...)
}

// concernsChrome is false for the controls that the cell's chrome cannot be blamed for.
func (f *Finder) concernsChrome(id geometry.NodeID) bool {
	v := f.view
	switch {
	case f.plain.hidden[v.KeyOf(id)]:
		return false
	case v.Cell.Chrome.Kind != matrix.Keyboard || v.Is(id, geometry.TextField):
		return true
	}
	for form := range v.Lineage(id, geometry.Root) {
		if v.Is(form, geometry.Form) {
			return v.Is(id, geometry.Submit) && v.HoldsAny(form, geometry.TextField)
		}
	}
	return false
}

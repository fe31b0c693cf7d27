package browser

import (
	"context"
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// knownScroll gives the result of an earlier trial that stands for this one.
func (v *visit) knownScroll(target scrollTarget, towards geometry.Edge) (contract.ScrollResult, bool) {
	s, key := v.session, v.situationKey(target, towards)
	if result, known := s.cache.scrolls[key]; known {
		return result, true
	}
	hasMoved := func(key string) bool { return s.memory.scrolled.has(inState{s.steps, key}) }
	if hasMoved(key) || target.Listens && target.IgnoresViewport && len(target.Spots) > 0 && hasMoved(v.routeKey(target.Spots[0], towards)) {
		return contract.Moved, true
	}
	return contract.Untried, false
}

// rememberScroll keeps a result. Only that a scroller moved is told to other sessions, or carried past a listener to
// another viewport.
func (v *visit) rememberScroll(ctx context.Context, target scrollTarget, towards geometry.Edge, result contract.ScrollResult, movedAt spot) error {
	s, key := v.session, v.situationKey(target, towards)
	if s.cache.scrolls[key] = result; result != contract.Moved || !s.sharesResults() {
		return nil
	}
	s.memory.scrolled.add(inState{s.steps, key})
	if !target.Listens || !target.IgnoresViewport {
		return nil
	}
	// What the listeners read shows only now that they have run.
	var stillIgnores bool
	err := v.tab.Call(ctx, &stillIgnores, "ignoresViewport")
	if stillIgnores {
		s.memory.scrolled.add(inState{s.steps, v.routeKey(movedAt, towards)})
	}
	return err
}

// situationKey holds for one viewport only if a script listens, since that may act differently at each.
func (v *visit) situationKey(target scrollTarget, towards geometry.Edge) string {
	key := fmt.Sprint(target.Situation, towards, v.shown.Viewport.Mobile(), v.shown.Variant)
	if target.Listens || v.session.target.Fresh {
		key += fmt.Sprint(v.shown.Viewport, v.shown.TextScale)
	}
	return key
}

// routeKey holds for every viewport at which the page has the same scripts. A server may send each kind of device its own.
func (v *visit) routeKey(at spot, towards geometry.Edge) string {
	key := fmt.Sprint("route ", at.Route, towards, v.shown.Viewport.Mobile(), v.shown.Variant)
	if !v.document.Static {
		key += string(v.shown.Viewport.Device)
	}
	return key
}

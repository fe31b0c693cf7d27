package browser

import (
	"context"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// needsLoad reports whether a visitor who opened the page on this screen might see anything but what a resize gives.
func (v *visit) needsLoad(ctx context.Context, opening Screen) (bool, error) {
	s := v.session
	if s.traits.Attached {
		return v.last == nil, nil
	}
	// A script or a server may tell one kind of device from another.
	newDevice := opening.Viewport.Device != v.loadedAt.Viewport.Device && (v.scripted || !v.document.Static || !s.fit.Adapts)
	if v.last == nil || s.target.Fresh || v.dirty || newDevice || opening.Variant != v.loadedAt.Variant {
		return true, nil
	}
	if v.status == nil || v.scripted {
		if err := v.tab.Call(ctx, &v.status, "status"); err != nil {
			return false, err
		}
	}
	status := *v.status
	reacted := v.startedBeforeInput != nil && *v.startedBeforeInput != status.Started
	if v.startedBeforeInput = nil; status.Changed || reacted {
		return true, nil
	} else if s.prefersResize && v == s.main {
		return false, nil
	} else if err := v.tryResizing(ctx, status, opening); err != nil {
		return false, err
	}
	switch dependence := v.dependence(status, opening); {
	case dependence == inpage.DependsOnAnything || s.hovers():
		return opening != v.loadedAt || opening != v.shown, nil
	case dependence == inpage.DependsOnWidth || !s.fit.Adapts || len(s.target.Steps) > 0:
		return opening.Viewport != v.loadedAt.Viewport || opening.Width != v.loadedAt.Width || opening.TextScale != v.loadedAt.TextScale, nil
	}
	return false, nil
}

// hovers is set when a resize would change what the pointer lies over.
func (s *Session) hovers() bool {
	return slices.ContainsFunc(s.target.Steps, func(step contract.Step) bool { return step.Action == contract.Hover })
}

// catchesAMoment is set for a state such as a toast, which would be over by the time that a resize had settled.
func (s *Session) catchesAMoment() bool {
	steps := s.target.Steps
	return len(steps) > 0 && steps[len(steps)-1].Action == contract.WaitFor
}

// beforeInput has the page loaded again, if its scripts react to the input that follows.
func (v *visit) beforeInput(ctx context.Context) error {
	// A caller that prefers resizing checks for itself that the layout is still the same.
	if v.startedBeforeInput != nil || v.session.prefersResize {
		return nil
	}
	var status inpage.Status
	err := v.tab.Call(ctx, &status, "status")
	v.startedBeforeInput = &status.Started
	return err
}

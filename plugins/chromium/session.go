package chromium

import (
	"context"
	"errors"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/inpage"
	"github.com/koder-dev/koder-audit/matrix"
)

type session struct {
	surface *surface
	tab     *tab
	target  contract.Target

	// loadedAt is the screen on which the document was opened, and shown the one that it has now.
	loadedAt, shown screen
	// navigations is the tab's count at the document that we loaded; any more are the page's own doing.
	navigations int
	scripted    bool
	// touched is set once the tab has been a touch device.
	touched bool
	// restless says why the page is no longer waited for.
	restless string
	// stage counts the steps taken since the load, and landed is where the page stood before the first.
	stage  int
	landed string
	// pointer is where the steps left the mouse, if they used it.
	pointer *geometry.Point
	// unsurprising holds, for each stage, the row in which waiting out the settling time brought nothing unscheduled.
	unsurprising map[int]matrix.Viewport
	// disturbed is set once input may have changed the state of the page's scripts.
	disturbed bool
	pinned    bool
	foreign   foreignSheets
	inspector inspectorState

	// fit is that of the plain cell of fitRow.
	fit           contract.Fit
	fitRow        matrix.Viewport
	last          *inpage.Reading
	nodes         []geometry.Node
	scrollAnswers map[string]contract.ScrollResult
}

// startAfresh opens a new tab, and forgets all that was known of the old one.
func (s *session) startAfresh(ctx context.Context) error {
	tab, err := s.surface.openTab(ctx, s.target)
	if err != nil {
		return err
	}
	if s.tab != nil {
		go s.tab.close()
	}
	*s = session{
		surface: s.surface, tab: tab, target: s.target, restless: s.restless,
		unsurprising: map[int]matrix.Viewport{}, scrollAnswers: map[string]contract.ScrollResult{},
	}
	return nil
}

func (s *session) Measure(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	// A tab that has been a touch device never has a mouse again.
	needsMouse := s.target.Fresh || s.last == nil || s.last.AsksPointer || len(s.target.Steps) > 0
	if s.touched && !cell.Viewport.Mobile() && needsMouse && s.surface.livePage == "" {
		if err := s.startAfresh(ctx); err != nil {
			return nil, err
		}
	}
	return guarded(ctx, s, func(ctx context.Context) (*contract.Measurement, error) {
		if cell.Chrome.Kind != matrix.NoChrome && s.fitRow != cell.Viewport {
			// What chrome does depends on the page's viewport meta tag.
			if _, err := s.measure(ctx, matrix.Plan(cell.Viewport, matrix.Categories())[0]); err != nil {
				return nil, err
			}
		}
		return s.measure(ctx, cell)
	})
}

func (s *session) measure(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	setting := settingFor(cell, s.fit)
	changed, err := s.show(ctx, setting)
	if err == nil && changed {
		s.last, err = s.read(ctx)
	}
	if err != nil {
		return nil, err
	}
	tree := s.last.Tree
	fit := inpage.FitOf(s.last.Meta, tree.Page.Width(), s.shown.width, s.shown.row.Mobile())
	fit.UsesSafeArea = s.last.SafeArea
	if cell.Chrome.Kind == matrix.NoChrome {
		s.fit, s.fitRow = fit, cell.Viewport
	}
	// A page that is laid out wider than the screen is zoomed out, so chrome covers more of it.
	zoom := tree.Page.Width() / float64(s.shown.width)
	for _, edge := range geometry.Edges {
		setting.overlay[edge.Axis][edge.End] *= zoom
	}
	return &contract.Measurement{
		Tree: tree, Overlay: setting.overlay, Pannable: setting.pannable, Fit: fit, Animations: s.last.Animations, Notices: s.notices(),
	}, nil
}

// show brings the page to a setting, and reports whether it may differ from when it was last read.
func (s *session) show(ctx context.Context, next setting) (changed bool, err error) {
	if s.surface.livePage != "" {
		return s.showLive(ctx, next.shown)
	}
	reload, err := s.needsLoad(ctx, next.opening)
	if err != nil || !reload && next.shown == s.shown {
		return false, err
	}
	if reload {
		if err := errors.Join(s.emulate(ctx, next.opening), s.load(ctx)); err != nil {
			return false, err
		}
		if err := s.takeSteps(ctx); err != nil {
			return false, err
		}
		s.loadedAt, s.disturbed = next.opening, false
	}
	if next.shown == s.shown {
		return true, nil
	}
	// Scripts answer the keyboard as they would a resize.
	return true, s.resize(ctx, next.shown, next.shown != next.opening && s.scripted)
}

func (s *session) resize(ctx context.Context, next screen, scriptsAnswer bool) error {
	if err := errors.Join(s.unpin(ctx), s.emulate(ctx, next)); err != nil || !scriptsAnswer {
		return err
	}
	return errors.Join(s.tab.call(ctx, nil, "awaitViewport", s.readOptions()), s.settle(ctx))
}

// needsLoad reports whether a visitor who opened the page on this screen might see anything but what a resize gives.
func (s *session) needsLoad(ctx context.Context, opening screen) (bool, error) {
	// A script or a server may tell one kind of device from another.
	current, _, _ := s.tab.traffic.progress()
	newDevice := opening.row.Device != s.loadedAt.row.Device && (s.scripted || !current.static || !s.fit.Adapts)
	if s.last == nil || s.target.Fresh || s.disturbed || newDevice {
		return true, nil
	}
	var status inpage.Status
	if err := s.tab.call(ctx, &status, "status"); err != nil {
		return false, err
	}
	switch {
	case status.Changed:
		return true, nil
	case status.Dependence == inpage.DependsOnAnything || s.hovers():
		return opening != s.loadedAt || opening != s.shown, nil
	case status.Dependence == inpage.DependsOnWidth || !s.fit.Adapts || len(s.target.Steps) > 0:
		return opening.row != s.loadedAt.row || opening.width != s.loadedAt.width || opening.textScale != s.loadedAt.textScale, nil
	}
	return false, nil
}

// hovers reports whether the state hangs on where the pointer lies, which a resize would change.
func (s *session) hovers() bool {
	return slices.ContainsFunc(s.target.Steps, func(step contract.Step) bool { return step.Action == contract.Hover })
}

// Close does not wait for a tab of our own, since nothing depends on its being gone.
func (s *session) Close(ctx context.Context) error {
	if s.surface.livePage != "" {
		return s.giveBack(ctx)
	}
	go s.tab.close()
	return nil
}

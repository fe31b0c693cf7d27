package webdriver

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/inpage"
	"github.com/koder-dev/koder-audit/internal/localsite"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins/webdriver/internal/browser"
)

type session struct {
	surface *surface
	target  contract.Target
	// gate is nil unless the target is offline.
	gate *browser.Gate
	// static is set when our own server has the page, which sends every device the same.
	static bool
	// visits holds a tab for each text scale, and visit is the one that was measured last.
	visits map[float64]*visit
	*visit
	// meta is the page's viewport meta tag, once it is known.
	meta *string
	// restless says why the page is no longer waited for.
	restless      string
	scrollAnswers map[string]contract.ScrollResult
}

// visit is the target in one tab.
type visit struct {
	tab browser.Tab
	// loadedAt is the screen on which the document was opened, and shown the one that it has now.
	loadedAt, shown screen
	landed          string
	scripted        bool
	// disturbed is set once input may have changed the state of the page's scripts.
	disturbed bool
	pinned    bool
	last      *inpage.Reading
}

// screen is all that the page can tell of a cell.
type screen struct {
	browser.Screen
	// tallness is how many times taller than the viewport 100vh is.
	tallness, textScale float64
}

// screenFor does a phone's part: these are desktop browsers, which ignore the viewport meta tag.
func (s *session) screenFor(cell matrix.Cell) screen {
	row := cell.Viewport
	width, height := row.Width, row.Height-int(cell.Chrome.Insets.At(geometry.Top)+cell.Chrome.Insets.At(geometry.Bottom))
	tallness := float64(row.Height) / float64(height)
	if row.Mobile() && s.meta != nil {
		width = inpage.LayoutWidth(*s.meta, row.Width)
		height = int(math.Round(float64(height*width) / float64(row.Width)))
	}
	return screen{browser.Screen{Row: row, Width: width, Height: height}, tallness, cell.TextScale}
}

func (s *session) Measure(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	if kind := cell.Chrome.Kind; kind != matrix.NoChrome && kind != matrix.URLBar || cell.TextScale != 1 && !s.surface.engine.ScalesText() {
		return nil, fmt.Errorf("%s cannot show that chrome or text scale: %w", s.surface.name, errors.ErrUnsupported)
	}
	return guarded(ctx, func(ctx context.Context) (*contract.Measurement, error) {
		if err := s.useTab(ctx, cell.TextScale); err != nil {
			return nil, err
		}
		if err := s.show(ctx, cell); err != nil {
			s.disturbed = true
			return nil, err
		}
		fit := inpage.FitOf(s.last.Meta, s.last.Tree.Page.Width(), cell.Viewport.Width, cell.Viewport.Mobile())
		fit.UsesSafeArea = s.last.SafeArea
		notices, err := s.notices(ctx)
		return &contract.Measurement{Tree: s.last.Tree, Fit: fit, Animations: s.last.Animations, Notices: notices}, err
	})
}

func (s *session) useTab(ctx context.Context, textScale float64) error {
	if s.visit == nil {
		s.static = localsite.Serves(ctx, s.target.Location)
	}
	if s.visits[textScale] == nil {
		var proxy string
		if s.gate != nil {
			proxy = s.gate.Address
		}
		tab, err := s.surface.engine.Open(ctx, s.target, textScale, proxy)
		if err != nil {
			return err
		}
		s.visits[textScale] = &visit{tab: tab}
	}
	s.visit = s.visits[textScale]
	return nil
}

// show brings the page into a cell, and reads it.
func (s *session) show(ctx context.Context, cell matrix.Cell) error {
	next := s.screenFor(cell)
	reload, err := s.needsLoad(ctx, next)
	switch {
	case err != nil || !reload && next == s.shown:
		return err
	case reload:
		err = s.load(ctx, next)
		if meant := s.screenFor(cell); err == nil && meant != next {
			err = s.load(ctx, meant)
		}
	default:
		err = errors.Join(s.unpin(ctx), s.tab.Resize(ctx, next.Screen))
		s.shown = next
	}
	if err != nil {
		return err
	}
	return s.read(ctx)
}

// needsLoad reports whether a visitor who opened the page on this screen might see anything but what a resize gives.
func (s *session) needsLoad(ctx context.Context, next screen) (bool, error) {
	// A script or a server may tell one kind of device from another.
	newDevice := next.Row.Device != s.loadedAt.Row.Device && (s.scripted || !s.static)
	if s.last == nil || s.target.Fresh || s.disturbed || newDevice {
		return true, nil
	}
	var status inpage.Status
	err := s.call(ctx, &status, "status")
	switch {
	case status.Changed:
		return true, err
	case status.Dependence == inpage.DependsOnAnything:
		return next != s.loadedAt || next != s.shown, err
	case status.Dependence == inpage.DependsOnWidth:
		return next.Row != s.loadedAt.Row, err
	}
	return false, err
}

func (s *session) readOptions() inpage.ReadOptions {
	return inpage.ReadOptions{
		Width: s.shown.Width, Height: s.shown.Height, Tallness: s.shown.tallness, TextScale: s.shown.textScale,
		Mobile: s.shown.Row.Mobile(), Fresh: s.target.Fresh, ForeignSheets: []string{},
	}
}

func (s *session) read(ctx context.Context) error {
	if err := s.call(ctx, nil, "awaitViewport", s.readOptions()); err != nil {
		return err
	}
	var reading inpage.Reading
	if err := errors.Join(s.pin(ctx), s.call(ctx, &reading, "read", s.readOptions())); err != nil {
		return err
	}
	var before []geometry.Node
	if s.last != nil {
		before = s.last.Tree.Nodes
	}
	reading.Unpack(before)
	s.last = &reading
	return nil
}

// pin keeps vh at its full size, if the screen has a URL bar.
func (s *session) pin(ctx context.Context) error {
	if s.pinned || s.shown.tallness == 1 {
		return nil
	}
	s.pinned = true
	return s.call(ctx, nil, "pin", s.readOptions())
}

func (s *session) unpin(ctx context.Context) error {
	if !s.pinned {
		return nil
	}
	s.pinned = false
	return s.call(ctx, nil, "unpin")
}

func (s *session) Close(context.Context) error {
	for _, each := range s.visits {
		each.tab.Close()
	}
	if s.gate == nil {
		return nil
	}
	return s.gate.Close()
}

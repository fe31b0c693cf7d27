package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/internal/browser/secret"
	"github.com/koder-dev/koder-audit/matrix"
)

// Session is a contract.Session with every probe that a web page can answer.
type Session struct {
	engine  Engine
	traits  Traits
	target  contract.Target
	secrets secret.Set

	// main is measured. scratch is a second copy for the experiments, which may change a page permanently.
	main, scratch *visit
	// current is the setup of the last Measure, and state its layout state.
	current screenSetup
	state   string
	// fit is that of the plain cell of fitViewport.
	fit         contract.Fit
	fitViewport matrix.Viewport

	// meta is the page's viewport meta tag, once it has been read.
	meta *string

	memory *pageMemory
	// steps names the layout state in the memory.
	steps string
	cache experimentCache
	// restyling holds the style changes with which the page is to be shown.
	restyling []contract.StyleChange
	// prefersResize is set when the caller checks for itself that a resized page is laid out as a loaded one is.
	prefersResize bool
}

// Open starts a session. Its tab opens with the first Measure.
func Open(engine Engine, target contract.Target) *Session {
	target.Wait = cmp.Or(target.Wait, contract.DefaultWait)
	s := &Session{engine: engine, traits: engine.Traits(), target: target, memory: memoryOf(target), steps: stepsKey(target.Steps), cache: newExperimentCache()}
	s.secrets.Add(target.Secrets...)
	return s
}

// Measure implements contract.Session.
func (s *Session) Measure(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	if kind := cell.Chrome.Kind; kind != matrix.NoChrome && kind != matrix.URLBar && !s.traits.Phone || cell.TextScale != 1 && !s.traits.ScalesText {
		return nil, fmt.Errorf("this browser cannot emulate system bars, a keyboard or large text: %w", errors.ErrUnsupported)
	}
	if name := cell.VariantName; name != "" && !s.traits.shows(name) {
		return nil, fmt.Errorf("this browser cannot show the variant %q: %w", name, errors.ErrUnsupported)
	}
	return withCause(ctx, s, func(ctx context.Context) (*contract.Measurement, error) {
		s.state = cell.State
		if cell.Chrome.Kind != matrix.NoChrome && s.fitViewport != cell.Viewport {
			// What chrome does depends on the page's viewport meta tag.
			if _, err := s.measure(ctx, matrix.Plan(cell.Viewport, matrix.Categories())[0]); err != nil {
				return nil, err
			}
		}
		return s.measure(ctx, cell)
	})
}

func (s *Session) measure(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	s.current = s.setupFor(cell)
	err := s.show(ctx, &s.main)
	if wanted := s.setupFor(cell); err == nil && wanted != s.current {
		s.current, s.main.dirty = wanted, true
		err = s.show(ctx, &s.main)
	}
	if err != nil {
		return nil, err
	}
	reading, screenWidth := s.main.last, setupFor(cell, s.fit).shown.Width
	fit := inpage.FitOf(reading.Meta, reading.Tree.Page.Width(), screenWidth, cell.Viewport.Mobile())
	// A story's viewport meta tag is Storybook's, and says nothing of the app's.
	fit.UsesSafeArea = reading.SafeArea && (fit.Cover || !s.isStory())
	if cell.Chrome.Kind == matrix.NoChrome {
		s.fit, s.fitViewport = fit, cell.Viewport
	}
	// A page that is laid out wider than the screen is zoomed out, so chrome covers more of it.
	overlay, zoom := s.current.overlay, reading.Tree.Page.Width()/float64(screenWidth)
	for _, edge := range geometry.Edges {
		overlay[edge.Axis][edge.End] *= zoom
	}
	notices, err := s.main.notices(ctx)
	unsupported, unsupportedErr := s.main.unsupportedNotices(ctx)
	return &contract.Measurement{
		Tree: reading.Tree, Overlay: overlay, Pannable: s.current.pannable, Fit: fit, Animations: reading.Animations,
		Notices: slices.Concat(notices, s.main.variantNotices(), unsupported), Scripted: s.main.scripted,
	}, errors.Join(err, unsupportedErr)
}

func (s *Session) setupFor(cell matrix.Cell) screenSetup {
	next := setupFor(cell, s.fit)
	if !s.traits.Phone && cell.Viewport.Mobile() && s.meta != nil {
		return next.laidOutFor(*s.meta)
	}
	return next
}

// show brings a visit to the current setup, in a new tab if it has none that suits.
func (s *Session) show(ctx context.Context, slot **visit) error {
	old := *slot
	needsMouse := s.target.Fresh || old == nil || old.last == nil || old.last.AsksPointer || len(s.target.Steps) > 0 || slot == &s.scratch
	if old == nil || !old.tab.Suits(s.current.opening, needsMouse) {
		if *slot = nil; old != nil {
			_ = old.close(ctx)
		}
		tab, err := s.engine.OpenTab(ctx, s.target, s.current.opening)
		if err != nil {
			return err
		}
		*slot = &visit{session: s, tab: tab}
	}
	err := (*slot).show(ctx, s.current)
	if err != nil {
		(*slot).dirty, (*slot).failed = true, true
	}
	return err
}

// Close implements contract.Session.
func (s *Session) Close(ctx context.Context) error {
	var errs []error
	for _, each := range []*visit{s.main, s.scratch} {
		if each != nil {
			errs = append(errs, each.close(ctx))
		}
	}
	return errors.Join(errs...)
}

// TimeToExplain is subtracted from each deadline, so that the cause of a timeout reaches the engine in time.
const TimeToExplain = 250 * time.Millisecond

func withEarlierDeadline(ctx context.Context, by time.Duration) (context.Context, context.CancelFunc) {
	if deadline, set := ctx.Deadline(); set {
		return context.WithDeadline(ctx, deadline.Add(-by))
	}
	return ctx, func() {}
}

// withCause runs one call of the session, and replaces its error with the cause if the page, the tab or the browser failed.
func withCause[T any](ctx context.Context, s *Session, call func(context.Context) (T, error)) (T, error) {
	ctx, cancel := withEarlierDeadline(ctx, TimeToExplain)
	defer cancel()
	result, err := call(ctx)
	if err != nil && s.main != nil && !errors.As(err, new(stepError)) {
		s.main.failed, err = true, s.main.tab.Explain(ctx, err)
	}
	return result, err
}

// probe is withCause for a question about the last tree.
func probe[T any](ctx context.Context, s *Session, call func(context.Context, *visit) (T, error)) (T, error) {
	if s.main == nil || s.main.last == nil {
		return *new(T), errors.New("nothing has been measured yet")
	}
	return withCause(ctx, s, func(ctx context.Context) (T, error) { return call(ctx, s.main) })
}

// Rewrite saves a load, for a page with no scripts whose server now sends this body. It serves the reference renderer
// ods-web, and is no part of the contract.
func (s *Session) Rewrite(ctx context.Context, body string) error {
	if s.main == nil || s.main.last == nil || s.target.Fresh {
		return nil
	}
	_, err := probe(ctx, s, func(ctx context.Context, v *visit) (any, error) {
		err := errors.Join(v.unpin(ctx), v.tab.Call(ctx, nil, "replaceBody", body))
		if v.status = nil; err == nil {
			err = v.read(ctx)
		}
		v.dirty = v.dirty || err != nil
		return nil, err
	})
	return err
}

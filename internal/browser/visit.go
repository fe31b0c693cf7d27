package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/matrix"
)

// visit is the target in one tab.
type visit struct {
	session *Session
	tab     Tab

	// loadedAt is the screen on which the document was opened, and shown the one that it has now.
	loadedAt, shown Screen
	document        Document
	scripted        bool
	// route is the address that the page shows now, and landed the one that it showed before the first step.
	route, landed string
	// taken are the steps taken since the load, and scrolls counts the times that scrolling has changed the page since.
	taken    []contract.Step
	scrolls  int
	loadTook time.Duration
	// played is set once a story's play function has run.
	played bool
	// pointer is where the steps left the mouse, if they used it.
	pointer *geometry.Point
	// waitingFor says what the page was still doing when it was read.
	waitingFor []string
	// failedStep says which step the variant kept from being taken, and variantProblem what it could not change.
	failedStep, variantProblem string
	// dirty is set once input may have changed the state of the page's scripts.
	dirty bool
	// failed is set once a call has, after which the tab is not lent to another page.
	failed bool
	// startedBeforeInput is the Status.Started from before a trial whose input the page's scripts heard.
	startedBeforeInput *int
	// status is the last that was asked for. Only scripts can change it.
	status *inpage.Status
	pinned bool
	// foreignSheets holds the text of the sheets from other origins. It is nil until they have been asked for.
	foreignSheets []string
	last          *inpage.Reading
	// restyled holds the style changes that the page has now.
	restyled []contract.StyleChange
}

// show brings the page to a setup, and reads it if it may have changed.
func (v *visit) show(ctx context.Context, next screenSetup) error {
	reload, err := v.needsLoad(ctx, next.opening)
	if err != nil || !reload && next.shown == v.shown && !v.dirty && !v.needsRestyling() {
		return err
	}
	attached := v.session.traits.Attached
	if reload && attached {
		next.opening = next.shown
	}
	if reload {
		if err = v.session.tryReplaying(ctx); err == nil {
			err = v.load(ctx, next.opening)
		}
	}
	if err == nil && (next.shown != v.shown || v.dirty) {
		measuresItself := v.status != nil && v.status.Dependence == inpage.DependsOnAnything && !v.session.catchesAMoment()
		// Scripts react to the keyboard as they would to a resize.
		err = v.resize(ctx, next.shown, attached || measuresItself || next.shown != next.opening && v.scripted)
	}
	if err == nil {
		err = v.restyle(ctx)
	}
	if err == nil {
		err = v.completeVariant(ctx)
	}
	if err != nil {
		return err
	}
	v.dirty = false
	if err := v.read(ctx); err != nil || !reload {
		return err
	}
	return v.noteSlowLoad(ctx)
}

// load opens the target as a first-time visitor, and leads it to its layout state.
func (v *visit) load(ctx context.Context, on Screen) error {
	hadPointer := v.pointer != nil
	*v = visit{session: v.session, tab: v.tab, loadedAt: on, shown: on}
	defer func(start time.Time) { v.loadTook = time.Since(start) }(time.Now())
	if hadPointer {
		if err := v.restoreMouse(ctx); err != nil {
			return err
		}
	}
	if err := v.tab.Load(ctx, on); err != nil {
		return err
	}
	if err := v.follow(ctx, Navigated{}, true); err != nil {
		return err
	}
	v.landed = v.route
	if err := v.restyleEarly(ctx); err != nil {
		return err
	}
	if err := v.tolerateInVariant(ctx, v.runSteps(ctx)); err != nil {
		return err
	}
	// Scrolling would close the menu that another state, or a play function, has opened.
	if v.session.state == matrix.DefaultState && !v.played && !v.session.traits.Attached {
		return v.scrollThrough(ctx)
	}
	return nil
}

// maxRedirects bounds the navigations that a page may start as it loads. One may break two attempts.
const maxRedirects = 10

// follow goes after a page that has navigated, if that is what the error says, and lets it become ready.
func (v *visit) follow(ctx context.Context, err error, withTimers bool) error {
	for range maxRedirects {
		if !errors.As(err, new(Navigated)) || ctx.Err() != nil {
			return err
		}
		if v.document, err = v.tab.Arrive(ctx); err == nil {
			err = v.checkDocument()
		}
		if err == nil {
			err = v.awaitDatabases(ctx)
		}
		if err == nil && v.shown.Variant != "" {
			err = v.setVariant(ctx)
		}
		if err == nil && v.session.isStory() && len(v.taken) == 0 {
			v.route = v.document.URL
		} else if err == nil {
			err = v.awaitReady(ctx, withTimers)
		}
	}
	return inpage.ErrKeepsRedirecting
}

// awaitDatabases keeps a page from being read while it still waits for its login.
func (v *visit) awaitDatabases(ctx context.Context) error {
	if v.session.target.Credentials.IndexedDB == "" {
		return nil
	}
	var problem string
	if err := v.tab.Call(ctx, &problem, "awaitDatabases"); err != nil {
		return err
	}
	return inpage.CheckRestored(problem)
}

func (v *visit) checkDocument() error {
	d := v.document
	// A test may have written its page into about:blank.
	if !strings.HasPrefix(d.URL, "http") && !strings.HasPrefix(d.URL, "file:") && !v.session.traits.Attached {
		return fmt.Errorf("the page left for %s as it loaded: give the address of a page that stays", d.URL)
	}
	return cmp.Or(inpage.CheckStatus(d.Status), inpage.CheckType(d.Mime))
}

func (v *visit) resize(ctx context.Context, next Screen, scriptsAnswer bool) error {
	err := errors.Join(v.unpin(ctx), v.tab.Resize(ctx, next))
	changesVariant := next.Variant != v.shown.Variant
	if v.shown = next; err == nil && changesVariant {
		err = v.setVariant(ctx)
	}
	if err != nil || !scriptsAnswer {
		return err
	}
	if err := v.tab.Call(ctx, nil, "awaitViewport", v.readOptions()); err != nil {
		return err
	}
	return v.awaitReady(ctx, true)
}

// close restores an attached page to its original state.
func (v *visit) close(ctx context.Context) (err error) {
	if tab, reusable := v.tab.(Reusable); reusable && !v.failed && !v.session.traits.Attached {
		tab.Release()
		return nil
	}
	if v.session.traits.Attached && v.document != (Document{}) {
		err = errors.Join(v.unpin(ctx), v.tab.Call(ctx, nil, "setVariant", ""), v.tab.Call(ctx, nil, "release"))
	}
	return errors.Join(err, v.tab.Close(ctx))
}

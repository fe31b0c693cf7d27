package chromium

import (
	"context"
	"errors"
	"fmt"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/security"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/internal/engine/localsite"
	"github.com/koder-dev/koder-audit/matrix"
)

// worldName names the isolated world, in which nothing that the page's scripts replace can be seen.
const worldName = "koder-audit"

var measuringScript = inpage.Script()

// tab has a browser context of its own, so that no page sees the cookies or storage of one that is open beside it.
type tab struct {
	surface *surface
	target  contract.Target
	// attached is set for a page that a test holds.
	attached   bool
	connection interface {
		Call(ctx context.Context, method string, params, result any) error
	}
	browserContext cdp.BrowserContextID
	// lost is closed when the browser is gone.
	lost        <-chan struct{}
	traffic     *traffic
	interceptor interceptor
	close       context.CancelFunc
	// alive ends when the tab crashes or closes.
	alive context.Context
	end   context.CancelCauseFunc
	// world is the isolated world of the document loaded last.
	world runtime.ExecutionContextID
	// arrived is the count of navigations at that document. The page itself started any later ones.
	arrived int
	// requested is the count before the last Load.
	requested int
	// replayMode is that of the next Load.
	replayMode       browser.ReplayMode
	replaysDocuments bool

	shown browser.Screen
	// variant is the one that each document starts in.
	variant matrix.VariantName
	// touched is set once the tab has been a touch device.
	touched, windowSized bool
	foreign              foreignSheets
	inspector            inspectorState
}

func (s *surface) newTab(target contract.Target) *tab {
	t := &tab{surface: s, target: target, traffic: newTraffic()}
	t.alive, t.end = context.WithCancelCause(context.Background())
	t.interceptor.tab = t
	return t
}

// onEvent must not wait for the browser.
func (t *tab) onEvent(event any) {
	switch event := event.(type) {
	case *inspector.EventTargetCrashed:
		t.end(browser.ErrTabCrashed)
	case *page.EventJavascriptDialogOpening:
		answer := page.HandleJavaScriptDialogParams{Accept: event.Type == page.DialogTypeBeforeunload}
		go func() { _ = send(t.alive, t, page.HandleJavaScriptDialog, answer) }()
	case *fetch.EventRequestPaused:
		go t.interceptor.handlePaused(event, t.interceptor.replayer.Load())
	default:
		if replayer := t.interceptor.replayer.Load(); replayer != nil {
			replayer.note(event)
		}
		t.traffic.note(event)
	}
}

func (s *surface) OpenTab(ctx context.Context, what contract.Target, first browser.Screen) (browser.Tab, error) {
	if s.livePage != "" {
		return s.attachTab(ctx, what)
	} else if spare := s.spares.take(what, first); spare != nil {
		return spare, nil
	}
	owner, t := chromedp.FromContext(s.browser).Browser, s.newTab(what)
	t.lost = owner.LostConnection
	t.interceptor.origin, t.interceptor.headers, t.interceptor.relays = inpage.Origin(what.Location), what.Credentials.Headers, s.remote && localsite.Serves(ctx, what.Location)
	isolate := func(params *target.CreateBrowserContextParams) {
		if what.Offline {
			params.ProxyServer, params.ProxyBypassList = "http://"+s.blockingProxy.Addr().String(), bypassList(what)
		}
	}
	tabContext, closeTab := chromedp.NewContext(s.browser,
		chromedp.WithNewBrowserContext(isolate), chromedp.WithListener(t.onEvent), chromedp.WithRuntimeDisabled())
	t.close = func() {
		t.end(context.Canceled)
		t.interceptor.endVisit()
		closeTab()
	}
	defer context.AfterFunc(ctx, t.close)()
	err := chromedp.Do(tabContext)
	if err == nil {
		t.connection, t.browserContext = chromedp.FromContext(tabContext).Target, chromedp.FromContext(tabContext).BrowserContextID
		err = errors.Join(t.prepare(ctx, owner), t.seedStorage(ctx), t.seedDatabases(ctx), t.startIn(ctx, first.Variant))
	}
	if err != nil {
		go t.close()
		return nil, t.explainCrash(fmt.Errorf("cannot open a tab: %w", err))
	}
	return t, nil
}

func (t *tab) prepare(ctx context.Context, owner *chromedp.Browser) error {
	t.allowReplayedDocuments(ctx, owner)
	_, err := cdp.Call(ctx, owner, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{
		Behavior: cdpbrowser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: t.browserContext,
	})
	// A headless browser refuses downloads anyway.
	if isMissing(err) {
		err = nil
	}
	if t.surface.remote && t.surface.ignoresHTTPSErrors {
		err = errors.Join(err, send(ctx, t, security.SetIgnoreCertificateErrors, security.SetIgnoreCertificateErrorsParams{Ignore: true}))
	}
	return errors.Join(err,
		// These domains slow every load, and are needed only to find a declaration.
		send(ctx, t, css.Disable, cdp.Empty{}),
		send(ctx, t, dom.Disable, cdp.Empty{}),
		send(ctx, t, log.Disable, cdp.Empty{}),
		sendIfOffered(ctx, t, emulation.SetScrollbarsHidden, emulation.SetScrollbarsHiddenParams{Hidden: true}),
		sendIfOffered(ctx, t, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}),
		send(ctx, t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: inpage.Sensor}),
		send(ctx, t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: measuringScript, WorldName: worldName}),
	)
}

func (t *tab) startIn(ctx context.Context, variant matrix.VariantName) error {
	t.variant = variant
	sensor, start := inpage.VariantScripts(variant)
	return t.preload(ctx, sensor, start)
}

// preload runs two scripts at the start of each document: one beside the page's own, and one in the isolated world.
func (t *tab) preload(ctx context.Context, sensor, start string) error {
	if start == "" {
		return nil
	}
	return errors.Join(
		send(ctx, t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: sensor}),
		send(ctx, t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: start, WorldName: worldName}),
	)
}

// Close does not wait for a tab of our own, since nothing depends on its being gone.
func (t *tab) Close(ctx context.Context) error {
	if t.attached {
		return t.detach(ctx)
	}
	go t.close()
	return nil
}

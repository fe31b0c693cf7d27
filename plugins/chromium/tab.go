package chromium

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/inpage"
	"github.com/koder-dev/koder-audit/internal/localsite"
)

// worldName names the isolated world, in which nothing that the page's scripts replace can be seen.
const worldName = "koder-audit"

var measuringScript = inpage.Script()

var errTabCrashed = errors.New("the page crashed the browser's tab: check whether it runs out of memory")

// tab is one page in a browser context of its own, so that no target sees another's cookies or storage.
type tab struct {
	target interface {
		Call(ctx context.Context, method string, params, result any) error
	}
	// lost is closed when the browser is gone.
	lost    <-chan struct{}
	traffic *traffic
	gate    gate
	close   context.CancelFunc
	// alive ends when the tab crashes or closes.
	alive context.Context
	end   context.CancelCauseFunc
	// world is the isolated world of the document loaded last.
	world runtime.ExecutionContextID
}

func newTab() *tab {
	t := &tab{traffic: newTraffic()}
	t.alive, t.end = context.WithCancelCause(context.Background())
	t.gate.tab = t
	return t
}

// hear must not wait for the browser.
func (t *tab) hear(event any) {
	switch event := event.(type) {
	case *inspector.EventTargetCrashed:
		t.end(errTabCrashed)
	case *page.EventJavascriptDialogOpening:
		answer := page.HandleJavaScriptDialogParams{Accept: event.Type == page.DialogTypeBeforeunload}
		go func() { _ = send(t.alive, t, page.HandleJavaScriptDialog, answer) }()
	case *fetch.EventRequestPaused:
		go t.gate.answer(event)
	default:
		t.traffic.note(event)
	}
}

func (s *surface) openTab(ctx context.Context, what contract.Target) (*tab, error) {
	if s.livePage != "" {
		return s.borrowTab(ctx)
	}
	owner, t := chromedp.FromContext(s.browser).Browser, newTab()
	t.lost = owner.LostConnection
	t.gate.origin, t.gate.headers, t.gate.relays = inpage.Origin(what.Location), what.Credentials.Headers, s.remote && localsite.Serves(ctx, what.Location)
	isolate := func(params *target.CreateBrowserContextParams) {
		if what.Offline {
			params.ProxyServer, params.ProxyBypassList = "http://"+s.deadEnd.Addr().String(), bypassList(what)
		}
	}
	tabContext, closeTab := chromedp.NewContext(s.browser,
		chromedp.WithNewBrowserContext(isolate), chromedp.WithListener(t.hear), chromedp.WithRuntimeDisabled())
	t.close = func() {
		t.end(context.Canceled)
		closeTab()
	}
	defer context.AfterFunc(ctx, t.close)()
	err := chromedp.Do(tabContext)
	if err == nil {
		t.target = chromedp.FromContext(tabContext).Target
		err = errors.Join(t.prepare(ctx, owner, chromedp.FromContext(tabContext).BrowserContextID), t.seedStorage(ctx, what))
	}
	if err != nil {
		go t.close()
		return nil, t.explain(fmt.Errorf("cannot open a tab: %w", err))
	}
	return t, nil
}

func (t *tab) prepare(ctx context.Context, owner *chromedp.Browser, browserContext cdp.BrowserContextID) error {
	_, err := cdp.Call(ctx, owner, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorDeny, BrowserContextID: browserContext,
	})
	return errors.Join(err,
		// These domains slow every load, and are needed only to find a declaration.
		send(ctx, t, css.Disable, cdp.Empty{}),
		send(ctx, t, dom.Disable, cdp.Empty{}),
		send(ctx, t, log.Disable, cdp.Empty{}),
		send(ctx, t, emulation.SetScrollbarsHidden, emulation.SetScrollbarsHiddenParams{Hidden: true}),
		send(ctx, t, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}),
		send(ctx, t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: inpage.Sensor}),
		send(ctx, t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: measuringScript, WorldName: worldName}),
	)
}

// explain puts the death of the browser or the tab in place of the errors that follow from it.
func (t *tab) explain(err error) error {
	select {
	case <-t.lost:
		return fmt.Errorf("%w: the browser ended", contract.ErrCrashed)
	default:
	}
	if cause := context.Cause(t.alive); errors.Is(cause, errTabCrashed) {
		return cause
	}
	return err
}

func ask[P, R any](ctx context.Context, t *tab, command cdp.Command[P, R], params P) (result R, err error) {
	err = t.target.Call(ctx, command.Method, params, &result)
	return result, err
}

func send[P, R any](ctx context.Context, t *tab, command cdp.Command[P, R], params P) error {
	_, err := ask(ctx, t, command, params)
	return err
}

// evaluate calls a function of page/api.js.
func (t *tab) evaluate(ctx context.Context, byValue bool, function string, args ...any) (*runtime.RemoteObject, error) {
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return nil, err
	}
	answer, err := ask(ctx, t, runtime.Evaluate, runtime.EvaluateParams{
		Expression: fmt.Sprintf("koder.%s(...%s)", function, list), ContextID: t.world, ReturnByValue: &byValue, AwaitPromise: new(true),
	})
	if err != nil {
		return nil, err
	}
	if thrown := answer.ExceptionDetails; thrown != nil {
		message := thrown.Text
		if thrown.Exception != nil {
			message, _, _ = strings.Cut(thrown.Exception.Description, "\n")
		}
		return nil, errors.New(strings.TrimPrefix(message, "Error: "))
	}
	return answer.Result, nil
}

// call is evaluate for a function that returns data. The result may be nil.
func (t *tab) call(ctx context.Context, result any, function string, args ...any) error {
	answer, err := t.evaluate(ctx, true, function, args...)
	if err != nil || result == nil {
		return err
	}
	return json.Unmarshal(answer.Value, result)
}

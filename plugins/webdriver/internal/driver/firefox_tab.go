package driver

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/matrix"
)

// sandbox names the realm in which nothing that the page's scripts replace can be seen.
const sandbox = "koder-audit"

type firefoxTab struct {
	input
	firefoxRequests
	*proxy
	interceptor          interceptor
	browser              *bidi
	target               contract.Target
	userContext, context string
	userAgent            string
	// release gives up the tab's place in its browser.
	release func()
	// preloaded are the scripts that run ahead of each document's own, in this tab alone.
	preloaded []string
}

func (t *firefoxTab) open(ctx context.Context, options object, variant matrix.VariantName) (err error) {
	var made struct{ UserContext, Context string }
	if err := t.browser.call(ctx, "browser.createUserContext", options, &made); err != nil {
		return err
	}
	t.userContext = made.UserContext
	// A tab behind another would draw no frames.
	if err := t.browser.call(ctx, "browsingContext.create", object{"type": "window", "userContext": t.userContext}, &made); err != nil {
		return err
	}
	t.context, t.pending, t.perform = made.Context, map[string]string{}, t.performActions
	t.interceptor = interceptor{browser: t.browser, context: t.context, origin: inpage.Origin(t.target.Location), headers: t.target.Credentials.Headers}
	t.expectDocument()
	t.browser.listeners.Store(t, t.handleEvent)
	t.userAgent, err = t.Run(ctx, "navigator.userAgent")
	preloadBoth := func(sensor, start string) {
		if start != "" {
			err = errors.Join(err, t.preload(ctx, sensor, false), t.preload(ctx, start, true))
		}
	}
	preloadBoth(inpage.VariantScripts(variant))
	preloadBoth(inpage.DatabaseScripts(t.target))
	return errors.Join(err, t.seedStorage(ctx))
}

// preload runs a script ahead of each document's own: beside them, or in the sandbox of the measuring script.
func (t *firefoxTab) preload(ctx context.Context, source string, sandboxed bool) error {
	params := object{"functionDeclaration": "() => {" + source + "}", "contexts": []string{t.context}}
	if sandboxed {
		params["sandbox"] = sandbox
	}
	var added struct{ Script string }
	if err := t.browser.call(ctx, "script.addPreloadScript", params, &added); err != nil {
		return err
	}
	t.preloaded = append(t.preloaded, added.Script)
	return nil
}

func (t *firefoxTab) Load(ctx context.Context, on browser.Screen) (int, error) {
	t.expectDocument()
	var errs []error
	if strings.Contains(t.target.Location, "#") {
		// Going to a fragment of the page that is shown would only scroll it.
		errs = append(errs, t.navigate(ctx, "about:blank"))
	}
	if len(t.target.Steps) > 0 {
		errs = append(errs, t.browser.call(ctx, "browsingContext.activate", object{"context": t.context}, nil))
	}
	t.reset()
	if err := errors.Join(append(errs, t.resetCookies(ctx), t.interceptor.set(ctx, false), t.Resize(ctx, on))...); err != nil {
		return 0, err
	}
	err := t.navigate(ctx, t.target.Location)
	if err != nil && harmlessFailure.MatchString(err.Error()) {
		err = nil
	}
	return 0, err
}

// harmlessFailure matches Firefox's errors for a page that redirects before it has loaded, and for one with a
// frame that fails. The document that the tab then shows tells whether the page itself failed.
var harmlessFailure = regexp.MustCompile(`NS_BINDING_ABORTED|NS_ERROR_ABORT\b|Address rejected`)

func (t *firefoxTab) navigate(ctx context.Context, address string) error {
	return t.whileWhole(ctx, func(ctx context.Context) error {
		return t.browser.call(ctx, "browsingContext.navigate", object{"context": t.context, "url": address, "wait": "interactive"}, nil)
	})
}

func (t *firefoxTab) Resize(ctx context.Context, to browser.Screen) error {
	var errs []error
	if to.Viewport.Device != t.shown.Viewport.Device {
		errs = append(errs, t.emulate(ctx, "emulation.setUserAgentOverride", "userAgent", userAgentFor(to.Viewport, t.userAgent)))
	}
	if to.Viewport != t.shown.Viewport {
		errs = append(errs, t.emulate(ctx, "emulation.setScreenSettingsOverride", "screenArea", object{"width": to.Viewport.Width, "height": to.Viewport.Height}))
	}
	if to.Width != t.shown.Width || to.Height != t.shown.Height {
		errs = append(errs, t.browser.call(ctx, "browsingContext.setViewport", object{"context": t.context, "viewport": object{"width": to.Width, "height": to.Height}}, nil))
	}
	t.shown = to
	return errors.Join(errs...)
}

// emulate ignores a command that an older Firefox lacks.
func (t *firefoxTab) emulate(ctx context.Context, method, name string, value any) error {
	err := t.browser.call(ctx, method, object{"contexts": []string{t.context}, name: value}, nil)
	if driverErr := new(*driverError); errors.As(err, driverErr) && (*driverErr).Code == "unknown command" {
		return nil
	}
	return err
}

var platformPattern = regexp.MustCompile(`\(.*; rv:`)

// userAgentFor gives the browser's user agent for that kind of device.
func userAgentFor(viewport matrix.Viewport, own string) string {
	if form, mobile := map[matrix.Device]string{matrix.Phone: "Mobile", matrix.Tablet: "Tablet"}[viewport.Device]; mobile {
		return platformPattern.ReplaceAllString(own, "(Android 10; "+form+"; rv:")
	}
	return own
}

func (t *firefoxTab) Run(ctx context.Context, expression string) (string, error) {
	var answer struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := t.whileWhole(ctx, func(ctx context.Context) error {
		return t.browser.call(ctx, "script.evaluate", object{
			"expression": expression, "target": object{"context": t.context, "sandbox": sandbox}, "awaitPromise": true,
		}, &answer)
	})
	if err == nil && answer.ExceptionDetails != nil {
		err = errors.New(answer.ExceptionDetails.Text)
	}
	return answer.Result.Value, err
}

func (t *firefoxTab) Restrict(ctx context.Context) error { return t.interceptor.set(ctx, true) }

func (t *firefoxTab) performActions(ctx context.Context, source object) error {
	return t.browser.call(ctx, "input.performActions", object{"context": t.context, "actions": []object{source}}, nil)
}

func (t *firefoxTab) Screenshot(ctx context.Context) ([]byte, error) {
	var taken struct{ Data []byte }
	err := t.browser.call(ctx, "browsingContext.captureScreenshot", object{"context": t.context}, &taken)
	return taken.Data, err
}

// Close does not wait, since nothing depends on the tab's being gone.
func (t *firefoxTab) Close() {
	t.release()
	go func() {
		// The page goes first, so that it cannot get past its restriction.
		ctx := context.Background()
		_ = t.browser.call(ctx, "browser.removeUserContext", object{"userContext": t.userContext}, nil)
		t.browser.listeners.Delete(t)
		t.close()
		_ = t.interceptor.remove(ctx)
		for _, script := range t.preloaded {
			_ = t.browser.call(ctx, "script.removePreloadScript", object{"script": script}, nil)
		}
	}()
}

package browser

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// sandbox names the realm in which nothing that the page's scripts replace can be seen.
const sandbox = "koder-audit"

type firefoxTab struct {
	browser              *bidi
	location             string
	userContext, context string
	userAgent            string
	shown                Screen
}

func openFirefoxTab(ctx context.Context, browser *bidi, location string, options object) (Tab, error) {
	var made struct{ UserContext, Context string }
	if err := browser.call(ctx, "browser.createUserContext", options, &made); err != nil {
		return nil, fmt.Errorf("cannot open a tab: %w", err)
	}
	t := &firefoxTab{browser: browser, location: location, userContext: made.UserContext}
	// A tab behind another would draw no frames.
	err := browser.call(ctx, "browsingContext.create", object{"type": "window", "userContext": t.userContext}, &made)
	if t.context = made.Context; err == nil {
		t.userAgent, err = t.Run(ctx, "navigator.userAgent")
	}
	if err != nil {
		t.Close()
		return nil, fmt.Errorf("cannot open a tab: %w", err)
	}
	return t, nil
}

func (t *firefoxTab) Load(ctx context.Context, on Screen) (int, error) {
	errs := []error{t.browser.call(ctx, "storage.deleteCookies", object{"partition": object{"type": "storageKey", "userContext": t.userContext}}, nil)}
	if strings.Contains(t.location, "#") {
		// Going to a fragment of the page that is shown would only scroll it.
		errs = append(errs, t.navigate(ctx, "about:blank"))
	}
	if err := errors.Join(append(errs, t.Resize(ctx, on))...); err != nil {
		return 0, err
	}
	err := t.navigate(ctx, t.location)
	if err != nil && harmlessFailure.MatchString(err.Error()) {
		err = nil
	}
	return 0, err
}

// harmlessFailure is what Firefox says of a page that sends itself elsewhere before it has loaded, and of one with a
// frame that fails. The document that the tab then shows tells whether the page itself failed.
var harmlessFailure = regexp.MustCompile(`NS_BINDING_ABORTED|NS_ERROR_ABORT\b|Address rejected`)

func (t *firefoxTab) navigate(ctx context.Context, address string) error {
	return t.browser.call(ctx, "browsingContext.navigate", object{"context": t.context, "url": address, "wait": "interactive"}, nil)
}

func (t *firefoxTab) Resize(ctx context.Context, to Screen) error {
	var errs []error
	if to.Row.Device != t.shown.Row.Device {
		errs = append(errs, t.emulate(ctx, "emulation.setUserAgentOverride", "userAgent", userAgentFor(to.Row, t.userAgent)))
	}
	if to.Row != t.shown.Row {
		errs = append(errs, t.emulate(ctx, "emulation.setScreenSettingsOverride", "screenArea", object{"width": to.Row.Width, "height": to.Row.Height}))
	}
	if to != t.shown {
		errs = append(errs, t.browser.call(ctx, "browsingContext.setViewport", object{"context": t.context, "viewport": object{"width": to.Width, "height": to.Height}}, nil))
	}
	t.shown = to
	return errors.Join(errs...)
}

// emulate does without what an older Firefox lacks.
func (t *firefoxTab) emulate(ctx context.Context, method, name string, value any) error {
	err := t.browser.call(ctx, method, object{"contexts": []string{t.context}, name: value}, nil)
	if refused := new(*refusal); errors.As(err, refused) && (*refused).Code == "unknown command" {
		return nil
	}
	return err
}

var platformPattern = regexp.MustCompile(`\(.*; rv:`)

// userAgentFor gives the browser's own name as it reads on that kind of device.
func userAgentFor(row matrix.Viewport, own string) string {
	if form, mobile := map[matrix.Device]string{matrix.Phone: "Mobile", matrix.Tablet: "Tablet"}[row.Device]; mobile {
		return platformPattern.ReplaceAllString(own, "(Android 10; "+form+"; rv:")
	}
	return own
}

func (t *firefoxTab) Run(ctx context.Context, expression string) (string, error) {
	var answer struct {
		Result           struct{ Value string }
		ExceptionDetails *struct{ Text string }
	}
	err := t.browser.call(ctx, "script.evaluate", object{
		"expression": expression, "target": object{"context": t.context, "sandbox": sandbox}, "awaitPromise": true,
	}, &answer)
	if err == nil && answer.ExceptionDetails != nil {
		err = errors.New(answer.ExceptionDetails.Text)
	}
	return answer.Result.Value, err
}

func (t *firefoxTab) Wheel(ctx context.Context, at, by geometry.Point) error {
	return t.browser.call(ctx, "input.performActions", object{"context": t.context, "actions": wheelActions(0, at, by)}, nil)
}

func (t *firefoxTab) Screenshot(ctx context.Context) ([]byte, error) {
	var taken struct{ Data []byte }
	err := t.browser.call(ctx, "browsingContext.captureScreenshot", object{"context": t.context}, &taken)
	return taken.Data, err
}

// Close does not wait, since nothing depends on the tab's being gone.
func (t *firefoxTab) Close() {
	go func() {
		_ = t.browser.call(context.Background(), "browser.removeUserContext", object{"userContext": t.userContext}, nil)
	}()
}

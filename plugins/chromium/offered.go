package chromium

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"

	"github.com/koder-dev/koder-audit/internal/browser"
)

// Experimental methods come and go between versions, and a relay may hide others. So a version number says little, and the
// browser's answer to each call decides.

// oldestVersion is the oldest Chromium in which the audit is known to find what it should. In 119 it misses bugs, with no error.
const oldestVersion = 126

var majorVersion = regexp.MustCompile(`Chrome/(\d+)`)

// tooOld is empty unless the user agent is that of a version before the oldest.
func tooOld(userAgent string) string {
	if found := majorVersion.FindStringSubmatch(userAgent); found != nil {
		if major, _ := strconv.Atoi(found[1]); major < oldestVersion {
			return fmt.Sprintf("the audit may miss bugs in Chromium %d: use %d or later", major, oldestVersion)
		}
	}
	return ""
}

// methodNotFound is JSON-RPC's code.
const methodNotFound = -32601

// isMissing knows the text too, which is all that Playwright passes on for a test's page.
func isMissing(err error) bool {
	failure, isProtocols := errors.AsType[*cdproto.Error](err)
	return isProtocols && failure.Code == methodNotFound || err != nil && strings.Contains(err.Error(), "' wasn't found")
}

// missingMethod is the error of a call that the browser does not offer.
type missingMethod struct{ name string }

var methodName = regexp.MustCompile(`[A-Z]\w+\.[a-z]\w+`)

func (m missingMethod) Error() string {
	return fmt.Sprintf("the audit needs the DevTools method %s, which this browser lacks: use Chrome, Chromium or Edge %d or later", m.name, oldestVersion)
}

// sendIfOffered is for a call that the audit can do without.
func sendIfOffered[P, R any](ctx context.Context, t *tab, command cdp.Command[P, R], params P) error {
	if t.surface.lacks(command.Method) {
		return nil
	}
	err := send(ctx, t, command, params)
	if errors.As(err, new(missingMethod)) {
		return nil
	}
	return err
}

func (s *surface) lacks(method string) bool {
	_, missing := s.missing.Load(method)
	return missing
}

// Unemulated implements browser.PartialEmulator.
func (t *tab) Unemulated() browser.Unemulated {
	return browser.Unemulated{
		SafeArea:  t.surface.lacks(emulation.CommandSetSafeAreaInsetsOverride),
		Keyboard:  t.surface.lacks(emulation.CommandSetVirtualKeyboardGeometryOverride),
		TextScale: t.surface.lacks(page.CommandSetFontSizes),
		TooOld:    t.surface.tooOld,
	}
}

package overflowcli_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/coder/websocket"

	"github.com/koder-dev/koder-audit/internal/browser/browsertest"
	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
)

// startBrowser gives the DevTools address of a browser of the test's own.
func startBrowser(t *testing.T) string {
	t.Helper()
	host, socket := browsertest.Start(t, chromedp.DisableGPU)
	return "ws://" + host + socket
}

// hiding relays the protocol, and answers for some methods as a browser does that lacks them.
func hiding(t *testing.T, browser string, methods ...string) string {
	t.Helper()
	return "ws" + strings.TrimPrefix(serve(t, map[string]http.HandlerFunc{"/relay": func(w http.ResponseWriter, r *http.Request) {
		client, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer func() { _ = client.CloseNow() }()
		upstream, _, err := websocket.Dial(t.Context(), browser, nil) //nolint:bodyclose // The library closes it.
		if err != nil {
			return
		}
		defer func() { _ = upstream.CloseNow() }()
		pass := func(from, to *websocket.Conn) {
			from.SetReadLimit(-1)
			for {
				kind, message, err := from.Read(t.Context())
				if err != nil {
					return
				}
				var call struct {
					ID                int
					Method, SessionID string
				}
				if json.Unmarshal(message, &call) == nil && slices.Contains(methods, call.Method) {
					_ = from.Write(t.Context(), kind, fmt.Appendf(nil, `{"id":%d,"sessionId":%q,"error":{"code":-32601,"message":"'%s' wasn't found"}}`, call.ID, call.SessionID, call.Method))
				} else {
					_ = to.Write(t.Context(), kind, message)
				}
			}
		}
		go pass(upstream, client)
		pass(client, upstream)
	}}), "http") + "/relay"
}

func skipsOf(result clitest.Result, target string) (reasons string) {
	for _, skip := range result.Skipped {
		if skip.Target == target && skip.Kind == report.Skipped {
			reasons += skip.Reason + "\n"
		}
	}
	return reasons
}

func errorsOf(result clitest.Result, target string) (found []string) {
	for _, f := range result.Findings {
		if f.Target == target && f.Severity == report.Error {
			found = append(found, f.Element.ID+" "+strings.Join(clitest.Cells(f), " "))
		}
	}
	return found
}

func TestABrowserThatLacksExperimentalMethods(t *testing.T) {
	browser := startBrowser(t)
	withMeta := func(meta, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `<!doctype html><meta name="viewport" content="width=device-width, %s"><h1>Chat</h1>%s`, meta, body)
		}
	}
	chat := func(css, script string) http.HandlerFunc {
		return withMeta("interactive-widget=overlays-content",
			`<style>form { position: fixed; bottom: 0; `+css+` }</style><form><input id="field" aria-label="Message"></form>`+script)
	}
	site := serve(t, map[string]http.HandlerFunc{
		"/covered": chat("bottom: env(keyboard-inset-bottom); left: env(keyboard-inset-right)", ""),
		"/raised":  chat("padding: 0 0 max(8px, env(keyboard-inset-height, calc(0px)))", ""),
		"/scripted": chat("", `<script>navigator.virtualKeyboard.ongeometrychange = ({ target }) => {
			document.forms[0].style.bottom = target.boundingRect.height + "px" }</script>`),
		"/unreadable": chat("padding: 0 0 env(keyboard-inset-height); padding-top: 4px", ""),
		"/notched":    withMeta("viewport-fit=cover", `<style>body { margin: env(safe-area-inset-top) 0 }</style>`+tooWide),
	})
	relay := hiding(t, browser, "Emulation.setVirtualKeyboardGeometryOverride", "Emulation.setSafeAreaInsetsOverride", "Page.setFontSizes",
		"Emulation.setScrollbarsHidden", "Emulation.setFocusEmulationEnabled", "Emulation.setPageScaleFactor", "Emulation.resetPageScaleFactor",
		"Browser.setPermission", "Browser.setDownloadBehavior", "Input.insertText", "Network.getAllCookies")
	recordings := t.TempDir()
	result := clitest.Audit("record", "--to", recordings, "--browser-url", relay, "--viewport", "phone-360",
		site+"/covered", site+"/raised", site+"/scripted", site+"/unreadable", site+"/notched")
	for name, run := range map[string]clitest.Result{"live": result, "replayed": clitest.Audit(recordings, "--viewport", "phone-360")} {
		if len(run.Failures) > 0 || len(run.Targets) != 5 {
			t.Fatalf("%s: %s", name, run.Stderr)
		}
		for page, want := range map[string]struct{ errors, skip string }{
			"/covered": {"field phone-360/keyboard", "large text"}, "/raised": {}, "/scripted": {}, "/unreadable": {"", "keyboard-inset"},
			"/notched": {"wide phone-360 phone-360/url-bar", "safe-area-inset"},
		} {
			errors, skips := strings.Join(errorsOf(run, site+page), ", "), skipsOf(run, site+page)
			if errors != want.errors || !strings.Contains(skips, want.skip) || strings.Contains(skips, "keyboard") != (page == "/unreadable") {
				t.Errorf("%s %s has the errors %q, and skips %q", name, page, errors, skips)
			}
		}
	}

	config := writeFile(t, filepath.Join(t.TempDir(), "koder.toml"), `[audit]
setup = [{ fill = "#field", value = "Grüße" }, { wait-for = "#typed" }]`)
	form := serve(t, map[string]http.HandlerFunc{"/": pageHandler(tooWide + `<input id="field" oninput="if (value == 'Grüße') id = 'typed'">`)})
	if typed := clitest.Audit(form, "--config", config, "--browser-url", relay, "--viewport", "phone-360", "--category", "A"); !foundTooWide(typed, form) {
		t.Errorf("typing: %s", typed.Stderr)
	}

	for _, needed := range []string{"Page.setLifecycleEventsEnabled", "CSS.getMatchedStylesForNode"} {
		failed := clitest.Audit(form, "--browser-url", hiding(t, browser, needed), "--viewport", "phone-360")
		if message := failureOf(failed, form); !strings.Contains(message, needed) || !strings.Contains(message, "or later") || strings.Contains(message, "-32601") {
			t.Errorf("without %s: %s", needed, message)
		}
	}
}

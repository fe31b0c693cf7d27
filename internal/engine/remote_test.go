package engine_test

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/koder-dev/koder-audit/internal/browser/browsertest"
	"github.com/koder-dev/koder-audit/plugins/chromium"
)

func TestABrowserElsewhereIsUsedAndLeftRunning(t *testing.T) {
	// It can reach no server of this machine, as if it ran on another.
	nowhere, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer nowhere.Close()
	host, socket := browsertest.Start(t, chromedp.ProxyServer(nowhere.Addr().String()), chromedp.Flag("proxy-bypass-list", "<-loopback>"))

	folder := t.TempDir()
	for name, text := range map[string]string{"page.html": head + `<link rel="stylesheet" href="a.css"><p id="wide">Wide`, "a.css": "p { width: 2000px }"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	options := optionsFor(t, "phone-360", "desktop-1280")
	for _, address := range []string{"http://" + host, "ws://" + host + socket} {
		options.Settings.Options = map[string]string{chromium.BrowserURLOption: address}
		result := audit(t, options, filepath.Join(folder, "page.html"))
		wantFailures(t, result)
		wantErrors(t, result, "wide default@phone-360 default@desktop-1280")
	}
	options.Settings.Options[chromium.BrowserURLOption] = "ws://" + host + "/wrong?token=hush"
	result := audit(t, options, filepath.Join(folder, "page.html"))
	if wantFailures(t, result, "no browser answered at "+host); strings.Contains(result.Failures[0].Message, "hush") {
		t.Error("the failure tells the token")
	}
}

// Package browsertest starts a browser that a test can give to the audit as a remote one.
package browsertest

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/remote"

	"github.com/koder-dev/koder-audit/internal/browser/browserpath"
)

// Start gives the host and the path of the browser's DevTools socket. The browser ends with the test.
func Start(t *testing.T, options ...chromedp.ExecAllocatorOption) (host, socket string) {
	t.Helper()
	path, err := browserpath.Find("")
	if err != nil {
		t.Fatal(err)
	}
	profile := t.TempDir()
	own := []chromedp.ExecAllocatorOption{remote.WebSocket, chromedp.ExecPath(path), chromedp.UserDataDir(profile)}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), slices.Concat(chromedp.DefaultExecAllocatorOptions[:], own, options)...)
	browser, _ := chromedp.NewContext(allocator)
	t.Cleanup(func() {
		_ = chromedp.Cancel(browser)
		stop()
	})
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	active, err := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
	if err != nil {
		t.Fatal(err)
	}
	port, socket, _ := strings.Cut(string(active), "\n")
	return "127.0.0.1:" + port, socket
}

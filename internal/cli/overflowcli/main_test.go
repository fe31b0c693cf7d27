package overflowcli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/plugins"
)

func TestMain(m *testing.M) {
	if name, isRenderer := strings.CutPrefix(filepath.Base(os.Args[0]), "koder-renderer-"); isRenderer {
		plugins.Serve(&fakeRenderer{behaviour: name})
	}
	clitest.Main(m)
}

const (
	head = `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1"><body style="margin: 0">`
	// tooWide crosses the right edge of phone-360 by 40 px.
	tooWide = `<div id="wide" style="width: 400px">Wide</div>`
)

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func writePage(t *testing.T, body string) string {
	t.Helper()
	return writeFile(t, filepath.Join(t.TempDir(), "page.html"), head+body)
}

func pageHandler(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, head+body) }
}

func serve(t *testing.T, routes map[string]http.HandlerFunc) string {
	t.Helper()
	mux := http.NewServeMux()
	for path, handler := range routes {
		mux.Handle(path, handler)
	}
	server := httptest.NewServer(mux)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

func failureOf(result clitest.Result, target string) string {
	for _, failure := range result.Failures {
		if failure.Target == target {
			return failure.Message
		}
	}
	return ""
}

// foundTooWide reports whether the target's only error is the one that tooWide holds.
func foundTooWide(result clitest.Result, target string) bool {
	right, wrong := 0, 0
	for _, finding := range result.Findings {
		switch {
		case finding.Target != target || finding.Severity != "error":
		case finding.Element.ID == "wide" && finding.Cells[0].Amount == 40:
			right++
		default:
			wrong++
		}
	}
	return right == 1 && wrong == 0 && failureOf(result, target) == ""
}

// quickly audits one layout or few, with flags that every release has.
func quickly(folder string, args ...string) clitest.Result {
	return runIn(folder, append(args, "--viewport", "desktop-1280", "--category", "A", "--offline")...)
}

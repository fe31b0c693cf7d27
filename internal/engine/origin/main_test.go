package origin_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/secret"
	"github.com/koder-dev/koder-audit/internal/engine/localsite"
	"github.com/koder-dev/koder-audit/internal/engine/location"
	"github.com/koder-dev/koder-audit/internal/engine/origin"
	"github.com/koder-dev/koder-audit/internal/engine/origin/sourcemap"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins/chromium"
)

var (
	renderer = chromium.New()
	info     contract.Info
)

func TestMain(m *testing.M) {
	var err error
	if info, err = renderer.Start(context.Background(), contract.Settings{}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := m.Run()
	renderer.(io.Closer).Close()
	os.Exit(code)
}

const head = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// workIn makes a working folder that holds the files.
func workIn(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	t.Chdir(folder)
	for name, text := range files {
		check(t, os.MkdirAll(filepath.Dir(name), 0o755))
		check(t, os.WriteFile(name, []byte(text), 0o644))
	}
	return folder
}

func serve(t *testing.T, handler http.Handler) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// livePage has been measured with the URL bar showing, for which its vh lengths are rewritten.
type livePage struct {
	origin.Page
	t       *testing.T
	session contract.Session
	where   location.Location
}

func open(t *testing.T, target string, secrets ...string) livePage {
	t.Helper()
	servers, where := &localsite.Servers{}, location.Location{Target: target, Address: target, Secrets: &secret.Set{}}
	t.Cleanup(func() { servers.Close() })
	where.Secrets.Add(secrets...)
	check(t, where.Serve(targets.Page{Location: target}, servers, ""))
	session, err := renderer.Open(t.Context(), contract.Target{Location: where.Address, Offline: true, Wait: time.Minute})
	check(t, err)
	t.Cleanup(func() { session.Close(context.Background()) })
	cell := matrix.NewCell(matrix.Viewports()[0])
	for _, chrome := range matrix.ChromeStates(cell.Viewport) {
		if chrome.Kind == matrix.URLBar {
			cell.Chrome = chrome
		}
	}
	_, err = session.Measure(t.Context(), cell)
	check(t, err)
	return livePage{new(origin.Tracer).On(session, info, where), t, session, where}
}

func (p livePage) node(selector string) geometry.NodeID {
	p.t.Helper()
	nodes, err := contract.FindNodes.Ask(p.t.Context(), p.session, []string{selector})
	if check(p.t, err); nodes[0] == geometry.Screen {
		p.t.Fatalf("the page has no %s", selector)
	}
	return nodes[0]
}

// wantPlace takes a file and the text that starts at the place, as in "src/app.css width: 3px".
func wantPlace(t *testing.T, what, file string, line, column int, want string) {
	t.Helper()
	got := filepath.ToSlash(file)
	if content, err := os.ReadFile(file); err == nil && line > 0 {
		text := sourcemap.Normalize(string(content))
		rest, _, _ := strings.Cut(text[max(0, sourcemap.Position{Line: line, Column: column}.Offset(text)):], "\n")
		got += " " + rest
	}
	if got != want && (!strings.Contains(want, " ") || !strings.HasPrefix(got, want)) {
		t.Errorf("%s is at %d:%d in %q, want %q", what, line, column, got, want)
	}
}

func (p livePage) wantSource(selector, property, want string) {
	p.t.Helper()
	node := p.node(selector)
	details, err := p.session.(contract.Inspector).Inspect(p.t.Context(), []geometry.NodeID{node}, []string{property})
	check(p.t, err)
	source := p.Source(p.t.Context(), node, details[0].Declarations[0])
	wantPlace(p.t, "the "+property+" of "+selector, source.File, source.Line, source.Column, want)
}

// wantOrigin takes "" for no origin.
func (p livePage) wantOrigin(selector, class, component, want string) {
	p.t.Helper()
	got := p.Origin(p.t.Context(), p.node(selector), class)
	if got == nil || want == "" {
		if got != nil || want != "" {
			p.t.Errorf("%s has the origin %+v, want %q", selector, got, want)
		}
		return
	}
	wantPlace(p.t, selector, got.File, got.Line, got.Column, want)
	if got.Component != component || got.Class != class {
		p.t.Errorf("%s has the origin %+v, want the component %q and the class %q", selector, got, component, class)
	}
}

package webdriver_test

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins/webdriver"
)

// engine is started once, for all tests.
type engine struct {
	name   string
	create func() contract.Surface
	// driver is the command that serves it on the port given last, if the build tags ask for that test.
	driver []string
	// differences are those from Chromium on the rules' fixtures.
	differences []difference

	contract.Surface
	info contract.Info
}

var (
	firefox = &engine{name: "firefox", create: webdriver.Firefox, differences: firefoxDifferences}
	engines = []*engine{firefox}
)

func TestMain(m *testing.M) {
	clitest.MainThen(m, func() {
		for _, each := range engines {
			if closer, started := each.Surface.(io.Closer); started {
				closer.Close()
			}
		}
	})
}

func inEachEngine(t *testing.T, test func(*testing.T, *engine)) {
	for _, each := range engines {
		t.Run(each.name, func(t *testing.T) { test(t, each) })
	}
}

func (e *engine) started(t *testing.T) contract.Surface {
	t.Helper()
	if e.Surface == nil {
		surface := e.create()
		e.info = must(surface.Start(t.Context(), contract.Settings{}))(t)
		e.Surface = surface
	}
	return e.Surface
}

func (e *engine) open(t *testing.T, target contract.Target) contract.Session {
	t.Helper()
	// The default could run out on a busy machine.
	target.Wait = cmp.Or(target.Wait, 2*time.Minute)
	session := must(e.started(t).Open(t.Context(), target))(t)
	t.Cleanup(func() { _ = session.Close(context.Background()) })
	return session
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

const head = "<!doctype html><meta name=viewport content='width=device-width'><style>body { margin: 0 }</style>\n"

func page(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, body)
	}
}

func sheet(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css")
		_, _ = io.WriteString(w, text)
	}
}

type routes map[string]http.HandlerFunc

func serve(t *testing.T, handlers routes) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if handler := handlers[r.URL.Path]; handler != nil {
			handler(w, r)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

var phone, desktop = matrix.Viewports()[0], matrix.Viewports()[6]

func plain(viewport matrix.Viewport) matrix.Cell {
	return matrix.Plan(viewport, matrix.Categories())[0]
}

// measure also gives the node of each element that has an id.
func measure(t *testing.T, session contract.Session, cell matrix.Cell) (*contract.Measurement, map[string]geometry.NodeID) {
	t.Helper()
	measured := must(session.Measure(t.Context(), cell))(t)
	var elements []geometry.NodeID
	for id, node := range measured.Tree.Nodes {
		if !node.Is(geometry.Text | geometry.Generated) {
			elements = append(elements, geometry.NodeID(id))
		}
	}
	named := map[string]geometry.NodeID{}
	for i, detail := range must(session.(contract.Inspector).Inspect(t.Context(), elements, nil))(t) {
		named[detail.ID] = elements[i]
	}
	return measured, named
}

func expectError(t *testing.T, err error, wanted string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), wanted) {
		t.Errorf("the error is %v, and should say %q", err, wanted)
	}
}

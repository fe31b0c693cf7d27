package engine_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins"
	"github.com/koder-dev/koder-audit/plugins/chromium"
)

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, "serve") {
		plugins.Serve(chromium.New())
		return
	}
	// The race detector would otherwise pause for a second as each renderer exits.
	os.Setenv("GORACE", os.Getenv("GORACE")+" atexit_sleep_ms=0 halt_on_error=1")
	os.Exit(m.Run())
}

const head = `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1"><body style="margin: 0">`

// wide crosses the right edge of every standard viewport.
func wide(id string) string { return fmt.Sprintf(`<div id="%s" style="width: 2000px">Wide</div>`, id) }

// optionsFor judges category A on the viewports named.
func optionsFor(t *testing.T, viewports ...string) engine.Options {
	t.Helper()
	options := engine.Options{
		Renderer: plugins.Command{Name: "chromium", Path: os.Args[0], Args: []string{"serve"}}, Jobs: 2, Timeout: time.Minute,
		Audit: audits.Options{Categories: []matrix.Category{matrix.Overflow}},
	}
	for _, name := range viewports {
		viewport, err := matrix.ParseViewport(name)
		if err != nil {
			t.Fatal(err)
		}
		options.Viewports, options.ViewportsChosen = append(options.Viewports, viewport), true
	}
	return options
}

func audit(t *testing.T, options engine.Options, locations ...string) *report.Report {
	t.Helper()
	runner := engine.New(options)
	defer runner.Close()
	return runner.Audit(t.Context(), pagesAt(locations), nil)
}

func pagesAt(locations []string) (pages []targets.Page) {
	for _, location := range locations {
		pages = append(pages, targets.Page{Name: location, Location: location})
	}
	return pages
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func servePage(t *testing.T, body string) string {
	t.Helper()
	return serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, head+body) })
}

// wantErrors compares the errors, each written as its id and the states and viewports in which it shows.
func wantErrors(t *testing.T, result *report.Report, want ...string) {
	t.Helper()
	var got []string
	for _, finding := range result.Findings {
		if finding.Severity != report.Error {
			continue
		}
		places := []string{finding.Element.ID}
		for _, cell := range finding.Cells {
			places = append(places, cell.State+"@"+cell.Viewport)
		}
		got = append(got, strings.Join(slices.Compact(places), " "))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("errors (-want +got):\n%s\nfailures: %v\nskipped: %v", diff, result.Failures, result.Skipped)
	}
}

// wantFailures takes a part of each failure's message.
func wantFailures(t *testing.T, result *report.Report, want ...string) {
	t.Helper()
	if !slices.EqualFunc(result.Failures, want, func(failure report.Failure, part string) bool { return strings.Contains(failure.Message, part) }) {
		t.Errorf("got failures %q\nwant %q", result.Failures, want)
	}
}

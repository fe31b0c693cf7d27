package overflowcli

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/run"
	"github.com/koder-dev/koder-audit/internal/targets"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins"
	"github.com/koder-dev/koder-audit/plugins/chromium"
)

type flags struct {
	viewports, categories, origins       []string
	renderer, browser, root, timeout     string
	offline, strict, explain, fresh      bool
	jobs                                 int
	browserURL, sweep, snapshots, record string
	discover, updateSnapshots, pictures  bool
	tolerance                            float64
}

const (
	builtInRenderer = "chromium"
	// Each job is a browser tab, so memory runs out before a large machine's cores do.
	mostDefaultJobs = 8
	mostJobs        = 64
)

func (f *flags) declare(set *pflag.FlagSet) {
	set.SortFlags = false
	set.StringSliceVar(&f.viewports, "viewport", nil, "a row to audit, by `name` (phone-360) or size (500x800); repeatable (default: all eight)")
	set.StringSliceVar(&f.categories, "category", nil, "the `letters` of the categories to judge, such as A,E (default: all five)")
	set.BoolVar(&f.strict, "strict", false, "also report the boxes that cross an edge harmlessly, unless they are exempt")
	set.BoolVar(&f.explain, "explain", false, "list the boxes that cross an edge and were let pass, by reason")
	set.BoolVar(&f.offline, "offline", false, "let each page reach only its own origin")
	set.StringSliceVar(&f.origins, "allow-origin", nil, "another `origin` that pages may reach under --offline; repeatable")
	set.StringVar(&f.root, "root", "", "the `folder` that local pages are served from (default: guessed from each page)")
	set.StringVar(&f.timeout, "timeout", "30s", "the `time` allowed for each target")
	set.IntVar(&f.jobs, "jobs", min(runtime.GOMAXPROCS(0), mostDefaultJobs), "how many tabs work at once")
	set.BoolVar(&f.fresh, "fresh", false, "load the page anew for every cell; slower, with the same findings")
	set.StringVar(&f.browser, "browser", "", "the `path` of Chrome, Chromium or Edge (default: the first one found)")
	set.StringVar(&f.browserURL, "browser-url", "", "the DevTools `URL` of a browser that is already running")
	set.BoolVar(&f.discover, "discover", false, "open each menu, popover and disclosure that a page offers, and audit it as a state")
	set.StringVar(&f.sweep, "sweep", "", "search this `range` of widths, such as 320:1920, for faults of category A")
	set.StringVar(&f.snapshots, "snapshots", "", "compare with the golden geometry in this `folder`")
	set.BoolVar(&f.updateSnapshots, "update-snapshots", false, "rewrite the golden geometry")
	set.Float64Var(&f.tolerance, "tolerance", 2, "how many `px` a box may differ from its snapshot")
	set.BoolVar(&f.pictures, "pictures", false, "put each finding's picture in the JSON report, so that merge can write HTML")
	set.StringVar(&f.renderer, "renderer", builtInRenderer, "the renderer's `name` (koder-renderer-NAME on PATH) or path")
}

// settle gives the run's options and the targets that it names.
func (f *flags) settle(_ *pflag.FlagSet, args []string) (run.Options, []string, error) {
	if len(args) == 0 {
		return run.Options{}, nil, errors.New("no target: give a URL or an HTML file, or see --help")
	}
	options, err := f.options()
	names, _ := parseEach(args, func(target string) (string, error) { return target, nil })
	return options, names, err
}

// pages gives what the targets stand for, and a failure for each that cannot be read.
func (f *flags) pages(_ context.Context, _ *run.Runner, names []string) (pages []targets.Page, unfound []report.Failure) {
	if os.Getenv("KODER_LIVE_PAGE") != "" {
		return []targets.Page{{Name: names[0], Location: names[0]}}, nil
	}
	for _, name := range names {
		pages = append(pages, targets.Named(name)...)
	}
	return pages, nil
}

func (f *flags) options() (run.Options, error) {
	rows, rowsErr := parseEach(f.viewports, matrix.ParseViewport)
	categories, categoriesErr := parseEach(f.categories, parseCategory)
	origins, originsErr := parseEach(f.origins, parseOrigin)
	timeout, timeoutErr := parseTimeout(f.timeout)
	renderer, rendererErr := findRenderer(f.renderer)
	sweep, sweepErr := parseSweep(f.sweep)
	for _, err := range []error{sweepErr, rowsErr, categoriesErr, originsErr, timeoutErr, rendererErr} {
		if err != nil {
			return run.Options{}, err
		}
	}
	if f.jobs < 1 || f.jobs > mostJobs {
		return run.Options{}, fmt.Errorf("--jobs is %d: give a number from 1 to %d", f.jobs, mostJobs)
	}
	if len(rows) == 0 {
		rows = matrix.Viewports()
	}
	if f.updateSnapshots && f.snapshots == "" {
		return run.Options{}, errors.New("--update-snapshots has no folder to write to: add --snapshots DIR")
	}
	options := run.Options{
		Rows: rows, Renderer: renderer, Root: f.root, Jobs: f.jobs, Timeout: timeout,
		Audit:    audits.Options{Categories: categories, Strict: f.strict, Explain: f.explain},
		Settings: contract.Settings{Options: map[string]string{chromium.BrowserOption: f.browser}},
		Access:   contract.Target{Offline: f.offline, AllowedOrigins: origins, Fresh: f.fresh},
		Discover: f.discover, Sweep: sweep, Pictures: f.pictures, Record: f.record,
		Snapshots: run.Snapshots{Folder: f.snapshots, Update: f.updateSnapshots, Tolerance: f.tolerance},
	}
	if f.browserURL != "" {
		options.Settings.Options["browser-url"] = f.browserURL
	}
	if live := os.Getenv("KODER_LIVE_PAGE"); live != "" {
		options.Settings.Options["live-page"], options.Jobs = live, 1
	}
	return options, nil
}

func parseSweep(text string) (*report.Widths, error) {
	if text == "" {
		return nil, nil
	}
	var widths report.Widths
	if _, err := fmt.Sscanf(text, "%d:%d", &widths.From, &widths.To); err != nil || widths.From < 100 || widths.To <= widths.From || widths.To > 10_000 {
		return nil, fmt.Errorf("--sweep is %q: give two rising widths from 100 to 10000, such as 320:1920", text)
	}
	return &widths, nil
}

// parseEach keeps the order, and drops repeats.
func parseEach[T comparable](texts []string, parse func(string) (T, error)) (values []T, err error) {
	for _, text := range texts {
		value, err := parse(text)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values, nil
}

func parseCategory(text string) (matrix.Category, error) {
	category := matrix.Category(strings.ToUpper(strings.TrimSpace(text)))
	if !slices.Contains(matrix.Categories(), category) {
		return "", fmt.Errorf("unknown category %q: use letters from A to E, such as --category A,E", text)
	}
	return category, nil
}

func parseOrigin(text string) (string, error) {
	origin, err := url.Parse(strings.TrimSpace(text))
	if err != nil || !slices.Contains([]string{"http", "https", "ws", "wss"}, origin.Scheme) || origin.Hostname() == "" ||
		strings.Trim(origin.Path, "/") != "" || strings.ContainsAny(origin.Host, "*;,<") {
		return "", fmt.Errorf("%q is not an origin: give --allow-origin a scheme and one host, such as https://cdn.example.com", text)
	}
	return origin.Scheme + "://" + origin.Host, nil
}

// parseTimeout takes a bare number as seconds.
func parseTimeout(text string) (time.Duration, error) {
	written := strings.ToLower(strings.TrimSpace(text))
	if _, err := strconv.ParseFloat(written, 64); err == nil {
		written += "s"
	}
	timeout, err := time.ParseDuration(written)
	if err != nil || timeout < time.Second {
		return 0, fmt.Errorf("--timeout is %q: give a time of a second or more, such as 45s or 2m", text)
	}
	return timeout, nil
}

func findRenderer(name string) (plugins.Command, error) {
	if !strings.EqualFold(name, builtInRenderer) {
		return plugins.Find(name)
	}
	self, err := os.Executable()
	if err != nil {
		return plugins.Command{}, errors.Join(errors.New("cannot find this program's own file, to start it as the renderer"), err)
	}
	return plugins.Command{Name: builtInRenderer, Path: self, Args: []string{ServeCommand}}, nil
}

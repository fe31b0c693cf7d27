package overflowcli

import (
	"runtime"

	"github.com/spf13/pflag"
)

// flags say what to audit, and how. Each is a key of koder.toml too.
type flags struct {
	config                               string
	viewports, categories, origins       []string
	include, exclude, headers, cookies   []string
	levels, variants                     []string
	renderers, rendererOptions           []string
	browser, root, timeout, wait         string
	offline, strict, explain, fresh      bool
	jobs, maxPages                       int
	browserURL, sweep, snapshots, record string
	storageState, webdriverURL           string
	discover, updateSnapshots, pictures  bool
	crawl, failOnUndecided, wcag         bool
	noSandbox, ignoreHTTPSErrors         bool
	fixBudget                            string
	tolerance                            float64
}

const (
	// Each job is a browser tab, so memory runs out before a large machine's cores do.
	maxDefaultJobs = 8
	maxJobs        = 64
)

func (f *flags) declare(set *pflag.FlagSet) {
	set.SortFlags = false
	set.StringVar(&f.config, "config", "", "read the settings from this `file` (default: koder.toml, if there is one)")
	set.StringSliceVar(&f.viewports, "viewport", nil, "a viewport to audit, by `name` (phone-360) or size (500x800); repeatable (default: all eight)")
	set.StringSliceVar(&f.categories, "category", nil, "the `letters` of the categories to check, such as A,E (default: A to F)")
	set.StringSliceVar(&f.levels, "rule", nil, "set a rule or a category, as `ID=LEVEL`, to error, warning or off, such as F=error; repeatable")
	set.StringSliceVar(&f.variants, "variant", nil, "also audit the variant with this `name`: long-text, rtl, text-spacing, zoom-200 or zoom-400; repeatable")
	set.BoolVar(&f.wcag, "wcag", false, "also check keyboard and touch (G), text-spacing, zoom-200 and zoom-400, and make what they prove an error")
	set.BoolVar(&f.strict, "strict", false, "also report the boxes that cross an edge and would be ignored, unless they are exempt")
	set.BoolVar(&f.explain, "explain", false, "list the boxes that cross an edge and were ignored, by reason")
	set.BoolVar(&f.crawl, "crawl", false, "also audit the pages of its own origin that each page links to, and the routes of an app in a folder")
	set.StringArrayVar(&f.include, "include", nil, "audit only the pages that match this `pattern`, such as 'docs/**'; repeatable")
	set.StringArrayVar(&f.exclude, "exclude", nil, "leave out the pages that match this `pattern`; repeatable")
	set.IntVar(&f.maxPages, "max-pages", 2000, "refuse a target that stands for more pages than this")
	set.StringArrayVar(&f.headers, "header", nil, "send this `header`, as 'Name: value', to each target's origin; repeatable")
	set.StringArrayVar(&f.cookies, "cookie", nil, "give each target's origin this `cookie`, as name=value; repeatable")
	set.StringVar(&f.storageState, "storage-state", "", "log in with the `file` that Playwright's storageState() wrote")
	set.BoolVar(&f.offline, "offline", false, "let each page reach only its own origin")
	set.StringSliceVar(&f.origins, "allow-origin", nil, "another `origin` that pages may reach under --offline; repeatable")
	set.BoolVar(&f.ignoreHTTPSErrors, "ignore-https-errors", false, "accept any https certificate, such as a preview's self-signed one")
	set.StringVar(&f.root, "root", "", "the `folder` that local pages are served from (default: guessed from each page)")
	set.StringVar(&f.timeout, "timeout", "30s", "the `time` allowed for each load of a page, and for each check on it")
	set.StringVar(&f.wait, "wait", "", "the `time` allowed for a page's requests, timers and placeholders to finish (default: 10s)")
	set.StringVar(&f.fixBudget, "fix-budget", "1m", "the `time` allowed to find the cause of each problem and try a fix; 0 turns that off")
	set.BoolVar(&f.failOnUndecided, "fail-on-undecided", false, "exit 2 if any check is undecided")
	set.IntVar(&f.jobs, "jobs", min(runtime.GOMAXPROCS(0), maxDefaultJobs), "how many tabs work at once")
	set.BoolVar(&f.fresh, "fresh", false, "load the page again for every layout; slower, with the same findings")
	set.StringVar(&f.browser, "browser", "", "the `path` of Chrome, Chromium, Edge, Firefox or WebKitWebDriver (default: the first one found)")
	set.BoolVar(&f.noSandbox, "no-sandbox", false, "run Chromium without its sandbox, as containers may need; only for pages that you trust")
	set.StringVar(&f.browserURL, "browser-url", "", "the DevTools `URL` of a browser that is already running")
	set.StringVar(&f.webdriverURL, "webdriver-url", "", "the `URL` of a Selenium Grid or another WebDriver server, for firefox and webkit")
	set.BoolVar(&f.discover, "discover", false, "open each menu, popover, disclosure and tab that a page offers, and audit it as a state")
	set.StringVar(&f.sweep, "sweep", "", "search this `range` of widths, such as 320:1920, for viewport overflow (A) and content (F) findings")
	set.StringVar(&f.snapshots, "snapshots", "", "compare the layout with the snapshots in this `folder`")
	set.BoolVar(&f.updateSnapshots, "update-snapshots", false, "rewrite the snapshots")
	set.Float64Var(&f.tolerance, "tolerance", 2, "how many `px` a box may differ from its snapshot")
	set.BoolVar(&f.pictures, "pictures", false, "put each finding's picture in the JSON report, so that merge can write HTML")
	set.StringArrayVar(&f.renderers, "renderer", []string{defaultRenderer}, "a renderer's `name`, as plugins lists it, or path; repeat it to compare them")
	set.StringArrayVar(&f.rendererOptions, "renderer-option", nil, "an `option` for the renderers, as key=value, or NAME.key=value for one; repeatable")
}

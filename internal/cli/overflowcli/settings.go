package overflowcli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/cli/config"
	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/engine/login"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins"
	"github.com/koder-dev/koder-audit/plugins/chromium"
	"github.com/koder-dev/koder-audit/plugins/webdriver"
)

// livePageVariable is how the npm package attaches the audit to a test's page.
const livePageVariable = "KODER_LIVE_PAGE"

// liveKeys are the settings that still mean something when a test has opened the page and named its reports.
var liveKeys = []string{"allow", "rules", "rule", "variant", "wcag", "chrome", "viewports", "strict", "tolerance", "wait", "fail-on-undecided", "safe-area-spec"}

// settings are the flags and koder.toml together.
type settings struct {
	engine.Options
	config config.Config
	finder targets.Finder
	names  []string
	// dash is how many of the names stand before "--", or -1.
	dash      int
	renderers []plugins.Command
}

func (f *flags) settle(set *pflag.FlagSet, args []string) (s settings, err error) {
	live := os.Getenv(livePageVariable)
	file, err := config.Open(f.config)
	if err != nil {
		return s, err
	}
	file.Drop(func(key string) bool {
		return key == "targets" && len(args) > 0 || live != "" && !slices.Contains(liveKeys, key)
	})
	if s.config, err = file.Decode(set); err != nil {
		return s, err
	}
	s.dash = set.ArgsLenAtDash()
	if s.names = slices.Concat(args, s.config.Targets); len(s.names) == 0 {
		return s, errors.New("no target: give a URL, an HTML file or a site's folder, or see --help")
	}
	if err := cmp.Or(f.parseInto(&s), f.readLogin(&s)); err != nil {
		return s, err
	}
	s.Audit.Strict, s.Audit.Explain, s.Audit.Allowed = f.strict, f.explain, s.config.Allowed
	s.Audit.SafeAreaSpec, s.Selectors = s.config.SafeAreaSpec, s.config.Selectors
	s.Root, s.Jobs, s.Discover, s.Pictures, s.Record = f.root, f.jobs, f.discover, f.pictures, f.record
	s.Access.Offline, s.Access.Fresh = f.offline, f.fresh
	s.Snapshots = engine.Snapshots{Folder: f.snapshots, Update: f.updateSnapshots, Tolerance: f.tolerance}
	s.Setup, s.Chrome, s.Settings = s.config.Setup, s.config.Chrome, contract.Settings{Options: s.config.RendererOptions}
	for _, state := range s.config.States {
		s.States = append(s.States, state.State)
	}
	for option, value := range map[string]string{chromium.BrowserOption: f.browser, chromium.BrowserURLOption: f.browserURL, chromium.LivePageOption: live, webdriver.URLOption: f.webdriverURL} {
		if value != "" {
			s.Settings.Options[option] = value
		}
	}
	for option, isOn := range map[string]bool{chromium.NoSandboxOption: f.noSandbox, chromium.IgnoreHTTPSErrorsOption: f.ignoreHTTPSErrors} {
		if isOn {
			s.Settings.Options[option] = "true"
		}
	}
	if s.Attached = live != ""; s.Attached {
		s.Jobs = 1
	}
	// A session that a server has no room for would wait in line until it timed out.
	s.ExactJobs = f.webdriverURL != ""
	s.finder.Crawl, s.finder.MaxPages, s.finder.Access = f.crawl, f.maxPages, s.Access
	s.finder.IgnoresHTTPSErrors = f.ignoreHTTPSErrors
	return s, nil
}

// parseInto reads the flags that can be wrong. A mistake in koder.toml is reported with its line.
func (f *flags) parseInto(s *settings) (first error) {
	check := func(flag string, err error) {
		if place := s.config.Places[flag]; err != nil && place != "" {
			err = fmt.Errorf("%s: %w", place, err)
		}
		first = cmp.Or(first, err)
	}
	var err error
	s.Viewports, err = parseEach(f.viewports, parseViewport(s.config.Viewports))
	check("viewport", err)
	if s.ViewportsChosen = len(s.Viewports) > 0; !s.ViewportsChosen {
		s.Viewports = s.config.Viewports
	}
	s.Audit.Categories, err = parseEach(f.categories, parseCategory)
	check("category", err)
	s.Audit.Levels, s.Audit.WCAG = s.config.Levels, f.wcag
	check("rule", config.AddLevels(s.Audit.Levels, f.levels...))
	check("category", checkRulesOn(s.Audit))
	s.Audit.Variants, err = parseEach(f.variants, config.ParseVariant)
	check("variant", err)
	// Shards must agree, in whatever order each was given them.
	s.Audit.Variants = s.Audit.VariantsOn()
	s.Access.AllowedOrigins, err = parseEach(f.origins, parseOrigin)
	check("allow-origin", err)
	s.Timeout, err = parseTimeout(f.timeout)
	check("timeout", err)
	s.Access.Wait, s.Timeout, err = parseWait(f.wait, s.Timeout)
	check("wait", err)
	s.FixBudget, err = parseFixBudget(f.fixBudget)
	check("fix-budget", err)
	for _, name := range f.renderers {
		renderer, err := findRenderer(name, s.config.Pins)
		if check("renderer", err); !slices.ContainsFunc(s.renderers, func(known plugins.Command) bool { return known.Name == renderer.Name && known.Path == renderer.Path }) {
			s.renderers = append(s.renderers, renderer)
		}
	}
	if f.browser != "" && len(s.renderers) > 1 {
		check("browser", errors.New("--browser does not say which renderer it is for: write --renderer-option chromium.browser=PATH"))
	}
	check("renderer-option", addOptions(s.config.RendererOptions, f.rendererOptions))
	s.Sweep, err = parseSweep(f.sweep)
	check("sweep", err)
	if on := s.Audit.CategoriesOn(); s.Sweep != nil && !slices.Contains(on, matrix.Overflow) && !slices.Contains(on, matrix.Content) {
		check("sweep", errors.New("--sweep checks viewport overflow (A) and content (F), which --category or --rule leaves out: add one, or drop --sweep"))
	}
	s.finder.Include, err = parseEach(f.include, targets.ParsePattern)
	check("include", err)
	s.finder.Exclude, err = parseEach(f.exclude, targets.ParsePattern)
	check("exclude", err)
	if f.jobs < 1 || f.jobs > maxJobs {
		check("jobs", fmt.Errorf("--jobs is %d: give a number from 1 to %d", f.jobs, maxJobs))
	}
	if f.maxPages < 1 {
		check("max-pages", fmt.Errorf("--max-pages is %d: give a number from 1", f.maxPages))
	}
	// NaN is not at least 0, and would let every change pass.
	if usable := f.tolerance >= 0 && f.tolerance <= maxTolerance; !usable {
		check("tolerance", fmt.Errorf("--tolerance is %v: give a number of px from 0 to %d", f.tolerance, maxTolerance))
	}
	if f.updateSnapshots && f.snapshots == "" {
		check("update-snapshots", errors.New("--update-snapshots has no folder to write to: add --snapshots DIR"))
	}
	return first
}

const maxTolerance = 1000

func (f *flags) readLogin(s *settings) (err error) {
	given := &s.config.Login
	for _, header := range f.headers {
		err = cmp.Or(err, given.AddHeader(header))
	}
	for _, cookie := range f.cookies {
		err = cmp.Or(err, given.AddCookies(cookie))
	}
	if f.storageState != "" {
		err = cmp.Or(err, given.ReadStorageState(f.storageState))
	}
	var origins []string
	for _, name := range s.names {
		if origin := targets.Origin(name); origin != "" && !slices.Contains(origins, origin) {
			origins = append(origins, origin)
		}
	}
	s.Login = login.Method{For: given.For, URL: given.URL, Steps: given.Steps}
	s.Secrets = s.config.Hidden(s.names)
	if err = cmp.Or(err, given.CheckStorageState(origins)); err != nil {
		return errors.New(s.config.Conceal(err.Error()))
	}
	return nil
}

package baseline_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/baseline"
)

const tool = "koder-overflow-audit"

func finding(text string, amount float64, edits ...func(*report.Finding)) report.Finding {
	f := report.Finding{
		Target: "index.html", Rule: "viewport-overflow", Category: "A", Severity: report.Error, Message: fmt.Sprint("crosses by ", amount),
		Element: report.Element{Selector: "main > div:nth-of-type(2)", Kind: "div.." + strings.ToLower(text) + "<main.", Text: text},
		Source:  &report.Source{File: "app.css", Line: 4, Declaration: "width: 400px"},
		Cells:   []report.Cell{{Viewport: "phone-360", Chrome: "none", State: "default", Amount: amount, Unit: "px"}},
	}
	for _, edit := range edits {
		edit(&f)
	}
	return f
}

func runWith(findings ...report.Finding) *report.Report {
	return &report.Report{Targets: []report.Target{{Target: "index.html", Viewports: []string{"phone-360", "phone-390"}}}, Findings: findings}
}

func apply(t *testing.T, flags baseline.Options, r *report.Report) string {
	t.Helper()
	b, err := baseline.Open(tool, flags)
	if err != nil {
		t.Fatal(err)
	}
	b.Apply(r)
	worse := 0
	for _, f := range r.Findings {
		if f.Worse != "" {
			worse++
		}
	}
	return fmt.Sprintf("new %d, worse %d, known %d, fixed %d", len(r.Findings)-worse, worse, len(r.Baseline.Known), len(r.Baseline.Fixed))
}

func TestWhatFailsAgainstAStoredVersion1(t *testing.T) {
	const known, added, worse, fixed, unchecked = "new 0, worse 0, known 1, fixed 0", "new 1, worse 0, known 1, fixed 0",
		"new 0, worse 1, known 0, fixed 0", "new 0, worse 0, known 0, fixed 1", "new 0, worse 0, known 0, fixed 0"
	changed := func(edit func(*report.Finding)) *report.Report { return runWith(finding("Prices", 40, edit)) }
	without := func(edit func(*report.Report)) *report.Report {
		r := runWith()
		edit(r)
		return r
	}
	for name, c := range map[string]struct {
		run  *report.Report
		want string
	}{
		"the same":              {runWith(finding("Prices", 40)), known},
		"font noise":            {runWith(finding("Prices", 42)), known},
		"a sibling before":      {changed(func(f *report.Finding) { f.Element.Selector, f.Source.Line = "main > div:nth-of-type(3)", 90 }), known},
		"new words":             {changed(func(f *report.Finding) { f.Element.Text = "Tariffs" }), known},
		"a wrapper":             {changed(func(f *report.Finding) { f.Element.Selector, f.Element.Kind = "section > div", "div..prices<section." }), known},
		"another path":          {changed(func(f *report.Finding) { f.Target = "./index.html" }), known},
		"a second finding":      {runWith(finding("Prices", 40), finding("Banner", 40)), added},
		"a duplicate":           {runWith(finding("Prices", 40), finding("Prices", 40)), added},
		"one for another":       {runWith(finding("Banner", 40)), "new 1, worse 0, known 0, fixed 1"},
		"grown":                 {runWith(finding("Prices", 43)), worse},
		"in another viewport":   {changed(func(f *report.Finding) { f.Cells = append(f.Cells, report.Cell{Viewport: "phone-390", Amount: 10}) }), worse},
		"with another":          {changed(func(f *report.Finding) { f.Related = []report.Element{f.Element} }), worse},
		"gone":                  {runWith(), fixed},
		"its viewport left out": {without(func(r *report.Report) { r.Targets[0].Viewports = []string{"phone-390"} }), unchecked},
		"its category out":      {without(func(r *report.Report) { r.Scope.Categories = []string{"E"} }), unchecked},
		"its rule off":          {without(func(r *report.Report) { r.Scope.Off = []string{"viewport-overflow"} }), unchecked},
		"its page failed":       {without(func(r *report.Report) { r.Failures = []report.Failure{{Target: "index.html"}} }), unchecked},
		"its page left out":     {without(func(r *report.Report) { r.Targets[0].Target = "other.html" }), unchecked},
		"its category not in the recording": {without(func(r *report.Report) {
			r.Skipped = []report.Skip{{Target: "index.html", Scope: report.InCategories, Categories: []string{"A"}}}
		}), unchecked},
		"other states skipped": {without(func(r *report.Report) { r.Skipped = []report.Skip{{Target: "index.html", Scope: report.InStates}} }), fixed},
		"its rule skipped":     {without(func(r *report.Report) { r.Skipped = []report.Skip{{Target: "index.html", Rule: "viewport-overflow"}} }), unchecked},
	} {
		if name == "another path" {
			c.run.Targets[0].Target = "./index.html"
		}
		if got := apply(t, baseline.Options{File: "testdata/version-1.json"}, c.run); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestAnUpdateKeepsOldReferencesAndWhatItDidNotCheck(t *testing.T) {
	file := filepath.Join(t.TempDir(), "known findings.json")
	update := func(reference string, r *report.Report) string {
		apply(t, baseline.Options{File: file, Update: true, AllowedBy: reference}, r)
		text, _ := os.ReadFile(file)
		return string(text)
	}
	elsewhere := func(f *report.Finding) { f.Target = "other.html" }
	first := update("UI-1", runWith(finding("Prices", 40), finding("Gone", 5), finding("Far", 9, elsewhere)))
	failed := runWith()
	failed.Failures = []report.Failure{{Target: "index.html", Message: "it did not load"}}
	if update("UI-2", failed) != first || len(failed.Failures) != 2 {
		t.Error("a run that failed changed the baseline, or did not say that it had not")
	}
	second := update("UI-2", runWith(finding("Prices", 41), finding("Banner", 7)))
	if strings.Count(second, "UI-1") != 2 || strings.Count(second, "UI-2") != 1 || strings.Contains(second, "Gone") || strings.Contains(second, "41") {
		t.Error(second)
	}
	if third := update("UI-3", runWith(finding("Prices", 40), finding("Banner", 90))); !strings.Contains(third, "UI-3") {
		t.Errorf("a finding that grew does not get the reference that allowed it:\n%s", third)
	}
}

func TestAnErrorThatMayHideFindingsNeverBecomesUsual(t *testing.T) {
	warning := report.Finding{Target: "index.html", Rule: "script-error", Severity: report.Warning, Message: "a script threw"}
	logging := func(r *report.Report, errors ...string) *report.Report {
		r.Targets[0].Errors = errors
		return r
	}
	elsewhere := func(r *report.Report) *report.Report {
		r.Targets[0].Viewports = []string{"desktop-1280"}
		return r
	}
	prices := finding("Prices", 40)
	for name, c := range map[string]struct {
		runs []*report.Report
		kept bool
	}{
		"a crash, twice":                  {[]*report.Report{runWith(prices), runWith(warning), runWith(warning)}, true},
		"a crash that is only logged":     {[]*report.Report{runWith(prices), logging(runWith(), "a"), logging(runWith(), "a")}, true},
		"a crash beside a usual error":    {[]*report.Report{logging(runWith(prices), "a"), logging(runWith(), "a", "b")}, true},
		"a crash that a partial run saw":  {[]*report.Report{runWith(prices), elsewhere(runWith(warning)), runWith(warning)}, true},
		"a fix after the crash is mended": {[]*report.Report{runWith(prices), runWith(warning), runWith()}, false},
		"a fix beside a usual warning":    {[]*report.Report{runWith(prices, warning), runWith(warning)}, false},
		"a fix beside a usual error":      {[]*report.Report{logging(runWith(prices), "a"), logging(runWith(), "a")}, false},
		"an error that proved harmless":   {[]*report.Report{runWith(prices), logging(runWith(prices), "a"), logging(runWith(), "a")}, false},
	} {
		file := filepath.Join(t.TempDir(), "baseline.json")
		for _, run := range c.runs {
			apply(t, baseline.Options{File: file, Update: true, AllowedBy: "UI-1"}, run)
		}
		text, _ := os.ReadFile(file)
		told := len(c.runs[len(c.runs)-1].Baseline.NewErrors) > 0
		if strings.Contains(string(text), "Prices") != c.kept || told != c.kept {
			t.Errorf("%s: want kept and told to be %t; told is %t, and the file is\n%s", name, c.kept, told, text)
		}
	}
}

func TestUpdatesAtOnceAreAllKept(t *testing.T) {
	file := filepath.Join(t.TempDir(), "baseline.json")
	const runs = 16
	var opened []*baseline.Baseline
	for range runs {
		b, err := baseline.Open(tool, baseline.Options{File: file, Update: true, AllowedBy: "UI-1"})
		if err != nil {
			t.Fatal(err)
		}
		opened = append(opened, b)
	}
	var all sync.WaitGroup
	for i, b := range opened {
		all.Go(func() {
			r := runWith(finding("Prices", 40, func(f *report.Finding) { f.Target = fmt.Sprint(i, ".html") }))
			if b.Apply(r); !r.Baseline.Updated {
				t.Error(r.Failures)
			}
		})
	}
	all.Wait()
	text, _ := os.ReadFile(file)
	if left, _ := os.ReadDir(filepath.Dir(file)); strings.Count(string(text), "UI-1") != runs || len(left) != 1 {
		t.Errorf("the folder has %v, and the file is\n%s", left, text)
	}
}

func TestNamesThatAreNotUTF8MatchTheirOwnEntries(t *testing.T) {
	run := func(names ...string) *report.Report {
		r := &report.Report{}
		for i, name := range names {
			r.Targets = append(r.Targets, report.Target{Target: name, Viewports: []string{"phone-360"}})
			r.Findings = append(r.Findings, finding("Caf\xe9", float64(10+40*i), func(f *report.Finding) { f.Target = name }),
				report.Finding{Target: name, Rule: "resource-failed", Severity: report.Warning, Message: "caf\xe9.css did not load"})
		}
		return r
	}
	for _, names := range [][]string{{"caf\xe9.html"}, {"caf\xe9.html", "caf\xe8.html"}} {
		file := filepath.Join(t.TempDir(), "baseline.json")
		apply(t, baseline.Options{File: file, Update: true, AllowedBy: "UI-1"}, run(names...))
		for count := 1; count <= len(names); count++ {
			if got := apply(t, baseline.Options{File: file}, run(names[:count]...)); got != fmt.Sprintf("new 0, worse 0, known %d, fixed 0", 2*count) {
				t.Errorf("%d of %q: %s", count, names, got)
			}
		}
	}
}

func TestBadBaselinesNameTheCause(t *testing.T) {
	clean, _ := os.ReadFile("testdata/version-1.json")
	file := filepath.Join(t.TempDir(), "baseline.json")
	open := func(text string) error {
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		_, err := baseline.Open(tool, baseline.Options{File: file, Update: true, AllowedBy: "UI-2"})
		return err
	}
	if err := open("\ufeff" + strings.ReplaceAll(string(clean), "\n", "\r\n")); err != nil {
		t.Error(err)
	}
	for text, want := range map[string]string{
		string(clean[:80]): "cut short", `{"version": 2}`: "version 2", `{"version": 1, "tool": "koder-css-audit"}`: "a baseline of its own",
		strings.Replace(string(clean), "UI-1", " ", 1): `no "allowedBy"`, "<<<<<<< HEAD\n" + string(clean): "line 1 is not JSON",
	} {
		if err := open(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for flags, want := range map[baseline.Options]string{
		{File: file, Update: true}: "add --allowed-by", {File: file + "x"}: "there is no baseline", {Update: true, AllowedBy: "a"}: "add --baseline",
	} {
		if _, err := baseline.Open(tool, flags); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestACorrectedFigureIsNotWorse(t *testing.T) {
	of := func(rule, message string, amount float64) *report.Report {
		return runWith(finding("Hero", amount, func(f *report.Finding) { f.Rule, f.Message = rule, message }))
	}
	const floor, known, worse = "the floor of 100 px wins", "new 0, worse 0, known 1, fixed 0", "new 0, worse 1, known 0, fixed 0"
	for name, c := range map[string]struct {
		stored, now *report.Report
		want        string
	}{
		"static-vh had no figure":     {of("static-vh", "100vh", 0), of("static-vh", "100vh", 56), known},
		"clamp-floor had another's":   {of("clamp-floor", floor, 20), of("clamp-floor", floor, 29), known},
		"clamp-floor has been raised": {of("clamp-floor", floor, 20), of("clamp-floor", "the floor of 109 px wins", 29), worse},
	} {
		file := filepath.Join(t.TempDir(), "baseline.json")
		apply(t, baseline.Options{File: file, Update: true, AllowedBy: "UI-1"}, c.stored)
		if got := apply(t, baseline.Options{File: file}, c.now); got != c.want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

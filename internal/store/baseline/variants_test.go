package baseline_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/baseline"
	"github.com/koder-dev/koder-audit/matrix"
)

// stored makes a baseline of a run.
func stored(t *testing.T, r *report.Report) baseline.Options {
	t.Helper()
	file := filepath.Join(t.TempDir(), "baseline.json")
	apply(t, baseline.Options{File: file, Update: true, AllowedBy: "UI-1"}, r)
	return baseline.Options{File: file}
}

func TestVariantsAreToldApartAndKeptWhenNotChecked(t *testing.T) {
	in := func(name matrix.VariantName) report.Finding {
		return finding("Prices", 40, func(f *report.Finding) { f.Cells[0].Name = name })
	}
	with := func(name matrix.VariantName, viewport string, findings ...report.Finding) *report.Report {
		r := runWith(findings...)
		r.Targets[0].AddVariant(name, viewport)
		return r
	}
	options := stored(t, with(matrix.LongText, "phone-360", in(matrix.LongText)))
	for name, c := range map[string]struct {
		run  *report.Report
		want string
	}{
		"the same":            {with(matrix.LongText, "phone-360", in(matrix.LongText)), "new 0, worse 0, known 1, fixed 0"},
		"on the plain page":   {runWith(in("")), "new 0, worse 1, known 0, fixed 0"},
		"in another variant":  {with(matrix.RightToLeft, "phone-360", in(matrix.RightToLeft)), "new 0, worse 1, known 0, fixed 0"},
		"gone":                {with(matrix.LongText, "phone-360"), "new 0, worse 0, known 0, fixed 1"},
		"the variant off":     {runWith(), "new 0, worse 0, known 0, fixed 0"},
		"at another viewport": {with(matrix.LongText, "phone-390"), "new 0, worse 0, known 0, fixed 0"},
	} {
		if got := apply(t, options, c.run); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
	before, _ := os.ReadFile(options.File)
	apply(t, baseline.Options{File: options.File, Update: true, AllowedBy: "UI-2"}, runWith())
	if after, _ := os.ReadFile(options.File); string(after) != string(before) {
		t.Errorf("an update without the variant left:\n%s", after)
	}
}

func TestKeyboardAndTouchIsFixedOnlyWhereItWasChecked(t *testing.T) {
	options := stored(t, runWith(finding("Dot", 14, func(f *report.Finding) { f.Rule, f.Category, f.Cells[0].Viewport = "target-size", "G", "phone-390" })))
	for scope, fixed := range map[*report.Scope]int{{}: 0, {Categories: []string{"G"}}: 0, {Categories: []string{"G"}, InputEverywhere: true}: 1} {
		r := runWith()
		r.Scope = *scope
		if got := apply(t, options, r); len(r.Baseline.Fixed) != fixed {
			t.Errorf("%+v: %s", scope, got)
		}
	}
}

func TestABreakpointGapIsFixedUnlessItsRuleWasSkipped(t *testing.T) {
	options := stored(t, runWith(finding("Menu", 0, func(f *report.Finding) { f.Rule, f.Category, f.Cells[0].Viewport = "breakpoint-gap", "F", "768x800" })))
	for skip, fixed := range map[*report.Skip]int{
		{Rule: "no-scroll"}: 1, {Rule: "breakpoint-gap"}: 0, {Scope: report.InCategories, Categories: []string{"F"}}: 0,
	} {
		r := runWith()
		skip.Target = "index.html"
		r.Skipped = []report.Skip{*skip}
		if got := apply(t, options, r); len(r.Baseline.Fixed) != fixed {
			t.Errorf("%+v: %s", skip, got)
		}
	}
}

func TestAWarningThatIsProvedIsWorseUnlessOnlyItsLevelChanged(t *testing.T) {
	for warningOnly, want := range map[bool]string{true: "new 0, worse 0, known 1, fixed 0", false: "new 0, worse 1, known 0, fixed 0"} {
		options := stored(t, runWith(finding("Prices", 40, func(f *report.Finding) { f.Severity, f.WarningOnly = report.Warning, warningOnly })))
		if got := apply(t, options, runWith(finding("Prices", 40))); got != want {
			t.Errorf("warningOnly %t: got %s, want %s", warningOnly, got, want)
		}
	}
}

func TestLoweringARuleFixesNothing(t *testing.T) {
	doubted := finding("Prices", 9, func(f *report.Finding) { f.Severity, f.Cells[0].Viewport = report.Warning, "phone-390" })
	options := stored(t, runWith(finding("Prices", 40), doubted))
	lowered := finding("Prices", 40, func(f *report.Finding) {
		f.Severity, f.WarningOnly, f.Cells = report.Warning, true, append(f.Cells, doubted.Cells...)
	})
	if got := apply(t, options, runWith(lowered)); got != "new 0, worse 0, known 1, fixed 0" {
		t.Error(got)
	}
}

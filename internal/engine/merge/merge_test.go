package merge_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/secret"
	"github.com/koder-dev/koder-audit/internal/engine/judging"
	"github.com/koder-dev/koder-audit/internal/engine/location"
	"github.com/koder-dev/koder-audit/internal/engine/merge"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/growthtest"
	"github.com/koder-dev/koder-audit/matrix"
)

// in is a result at phone-360, whose picture holds the variant's name.
func in(variant matrix.VariantName, verdict audits.Verdict) *judging.Result {
	verdict.Judged = true
	draw := func() *report.Picture { return &report.Picture{PNG: []byte(variant)} }
	cell := matrix.NewCell(matrix.Viewports()[0]).With(matrix.Variant{Name: variant})
	return &judging.Result{Cell: cell, Verdict: verdict, Pictures: map[int]func() *report.Picture{0: draw}}
}

func page(results ...*judging.Result) report.Report {
	return merge.Page(location.Location{Target: "index.html", Secrets: &secret.Set{}}, results, nil, true)
}

// warningAndErrors has one element break a rule in four cells, of which the middle two prove it.
func warningAndErrors(rule string) []report.Finding {
	found := func(variant matrix.VariantName, severity audits.Severity, wcag ...string) *judging.Result {
		f := audits.Finding{Rule: rule, Severity: severity, Message: "in " + string(variant), Element: contract.Detail{Selector: "#price"}, WCAG: wcag}
		return in(variant, audits.Verdict{Findings: []audits.Finding{f}})
	}
	return page(
		found("", audits.Warning), found(matrix.TextSpacing, audits.Error, "1.4.12"),
		found(matrix.Zoom200, audits.Error, "1.4.4"), found(matrix.Zoom400, audits.Warning, "1.4.10"),
	).Findings
}

func TestAContentBugIsOneErrorIfAnyCellProvesIt(t *testing.T) {
	findings := warningAndErrors("text-clipped")
	if len(findings) != 1 {
		t.Fatalf("got %+v", findings)
	}
	f := findings[0]
	var warnings []bool
	for _, cell := range f.Cells {
		warnings = append(warnings, cell.Warning)
	}
	want := []any{report.Error, "in text-spacing", "text-spacing", []string{"1.4.4", "1.4.10", "1.4.12"}, []bool{true, false, false, true}, 0}
	if diff := cmp.Diff(want, []any{f.Severity, f.Message, string(f.Picture.PNG), f.WCAG, warnings, len(f.Related)}); diff != "" {
		t.Error(diff)
	}
}

func TestOtherCategoriesKeepErrorsAndWarningsApart(t *testing.T) {
	findings := warningAndErrors("viewport-overflow")
	if len(findings) != 2 || !cmp.Equal(findings[0].WCAG, []string{"1.4.4", "1.4.12"}) || findings[1].Cells[0].Warning {
		t.Errorf("got %+v", findings)
	}
}

func TestAnUndecidedCheckFailsARunOnlyIfItCouldHaveBeenAnError(t *testing.T) {
	undecided := func(variant matrix.VariantName, warningOnly bool) *judging.Result {
		return in(variant, audits.Verdict{Gaps: []audits.Gap{{Rule: "text-clipped", Reason: "too many", WarningOnly: warningOnly}}})
	}
	for warningOnly, want := range map[bool]int{true: report.ExitClean, false: report.ExitTrouble} {
		r := page(undecided("", true), undecided(matrix.Zoom400, warningOnly))
		if r.FailIfUndecided(); r.ExitCode() != want || r.Summary().Undecided != 1 {
			t.Errorf("exit %d, want %d: %+v", r.ExitCode(), want, r.Skipped)
		}
	}
}

func BenchmarkMerging5000Findings(b *testing.B) {
	growthtest.Benchmark(b, 5000, func(size int) func() {
		var verdict audits.Verdict
		for i := range size {
			element := contract.Detail{Selector: fmt.Sprint("#b", i)}
			verdict.Findings = append(verdict.Findings,
				audits.Finding{Rule: "viewport-overflow", Element: element}, audits.Finding{Rule: "text-clipped", Element: element, Cause: "one box"})
			verdict.Gaps = append(verdict.Gaps, audits.Gap{Reason: "it was not tried", Element: &element})
			verdict.Exemptions = append(verdict.Exemptions, audits.Exemption{Rule: "viewport-overflow", Element: element})
		}
		return func() { page(in("", verdict), in(matrix.Zoom200, verdict)) }
	})
}

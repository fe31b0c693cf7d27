package audits_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/matrix"
)

type levels = map[string]audits.Level

func TestWhatALevelMakesOfARule(t *testing.T) {
	rules := []audits.Rule{
		{ID: "edge", Category: matrix.Overflow, Severity: audits.Error},
		{ID: "inside", Category: matrix.Content, Severity: audits.Warning},
		{ID: "advice", Category: matrix.Content, Severity: audits.Warning, Advisory: true},
		{ID: "touch", Category: matrix.Input, Severity: audits.Error, WCAG: "2.5.8"},
		{ID: "notice", Severity: audits.Warning},
	}
	// Each want has a letter for each rule: e for error, w for warning, and - for off.
	for _, c := range []struct {
		options audits.Options
		variant matrix.VariantName
		want    string
	}{
		{audits.Options{}, "", "eww-w"},
		{audits.Options{}, matrix.Zoom400, "eww-w"},
		{audits.Options{Levels: levels{"F": "error"}}, "", "eew-w"},
		{audits.Options{Levels: levels{"F": "off", "advice": "error", "notice": "off"}}, "", "e-e--"},
		{audits.Options{Levels: levels{"A": "warning", "G": "warning", "notice": "error"}}, "", "wwwwe"},
		{audits.Options{Levels: levels{"G": "error"}, Categories: []matrix.Category{matrix.Content}}, "", "-ww-w"},
		{audits.Options{WCAG: true}, "", "ewwew"},
		{audits.Options{WCAG: true}, matrix.LongText, "ewwew"},
		{audits.Options{WCAG: true}, matrix.Zoom400, "eewew"},
		{audits.Options{WCAG: true, Levels: levels{"F": "warning", "touch": "off"}}, matrix.Zoom400, "eww-w"},
	} {
		got := ""
		for _, rule := range rules {
			if c.options.IsOn(rule) {
				got += string(c.options.SeverityOf(rule, matrix.Cell{VariantName: c.variant}))[:1]
			} else {
				got += "-"
			}
		}
		if got != c.want {
			t.Errorf("%+v in %q: got %s, want %s", c.options, c.variant, got, c.want)
		}
	}
}

func TestOnlyALevelThatLoosensARuleIsListed(t *testing.T) {
	options := audits.Options{Levels: levels{"D": "warning", "E": "error", "F": "warning", "no-scroll": "off", "redirected": "warning"}}
	want := []audits.Loosening{
		{ID: "D", Level: audits.LevelWarning, Rules: []string{"decorative-collision"}},
		{ID: "no-scroll", Level: audits.LevelOff, Rules: []string{"no-scroll"}},
	}
	if diff := cmp.Diff(want, options.Loosened()); diff != "" {
		t.Error(diff)
	}
}

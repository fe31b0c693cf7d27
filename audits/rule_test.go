package audits_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/matrix"
)

func TestEachRuleHasAFileOfItsOwn(t *testing.T) {
	var want []string
	for _, rule := range audits.Rules() {
		want = append(want, "rule_"+strings.ReplaceAll(rule.ID, "-", "_")+".go")
	}
	files, _ := filepath.Glob("rule_*.go")
	files = slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), files); diff != "" {
		t.Errorf("(-rules +files):\n%s", diff)
	}
}

// Programs that were written before audits.Plan give a Judge the cells of matrix.Plan.
func TestTheRulesChooseEveryCellOfTheirCategorysUsualPlan(t *testing.T) {
	narrowTablet := matrix.Viewport{ID: "narrow", Width: 500, Height: 900, Device: matrix.Tablet}
	for _, viewport := range slices.Concat(matrix.Viewports(), matrix.Terminals(), []matrix.Viewport{narrowTablet}) {
		for _, category := range matrix.Categories() {
			chosen := audits.Plan(viewport, audits.Options{Categories: []matrix.Category{category}}, matrix.ChromeStates(viewport))
			if diff := cmp.Diff(matrix.Plan(viewport, []matrix.Category{category}), chosen); diff != "" {
				t.Errorf("%s on %s (-usual +chosen):\n%s", category, viewport.ID, diff)
			}
		}
	}
}

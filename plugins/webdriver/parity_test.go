package webdriver_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// difference is a known way in which an engine's findings on one page are not Chromium's.
type difference struct {
	page, viewport, reason string
	// findings have a "-" if only Chromium has them, and a "+" if only the engine does.
	findings []string
}

var noFinger = difference{
	"input/springs-back.html", "phone-360", "with no finger to drag the strip, the errors are only warnings",
	[]string{
		"-error no-scroll #last", "-error unreachable-control #last", "-error viewport-overflow #last",
		"+warning no-scroll #last", "+warning unreachable-control #last", "+warning viewport-overflow #last",
	},
}

var firefoxDifferences = []difference{noFinger}

// result is a finding or a skip in one cell. It leaves out the distances, which follow each browser's fonts.
type result struct {
	target string
	cell   report.Cell
	// kind is the severity of a finding, or the kind of a skip.
	kind, rule, selector string
	source               report.Source
}

func inCells(r result, cells []report.Cell) (results []result) {
	if len(cells) == 0 {
		return []result{r}
	}
	for _, cell := range cells {
		r.cell = report.CellOf(cell.ID())
		results = append(results, r)
	}
	return results
}

func valueOf[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

func categoryOf(rule string) matrix.Category {
	for _, each := range audits.Rules() {
		if each.ID == rule {
			return each.Category
		}
	}
	return ""
}

// covers reports whether a skip tells the reader that another result may be missing. A report names only one rule of
// the category.
func (r result) covers(other result) bool {
	return r.target == other.target && r.cell == other.cell && (r.rule == "" || categoryOf(r.rule) == categoryOf(other.rule))
}

// run is one renderer's audit of the pages.
type run struct {
	findings, skips []result
	// cells counts, for each page, those that were judged and those that were skipped as a whole.
	cells map[string]int
}

func auditWith(t *testing.T, renderer string, pages []string, viewports ...string) run {
	t.Helper()
	args := []string{"--renderer", renderer, "--offline", "--timeout", "5m"}
	for _, viewport := range viewports {
		args = append(args, "--viewport", viewport)
	}
	audit := clitest.Audit(append(args, pages...)...)
	if len(audit.Failures) > 0 || len(audit.Targets) != len(pages) {
		t.Fatalf("%s audited %d of %d pages:\n%s", renderer, len(audit.Targets), len(pages), audit.Stderr)
	}
	r := run{cells: map[string]int{}}
	for _, f := range audit.Findings {
		r.findings = append(r.findings, inCells(result{target: f.Target, kind: string(f.Severity), rule: f.Rule, selector: f.Element.Selector, source: valueOf(f.Source)}, f.Cells)...)
	}
	for _, s := range audit.Skipped {
		r.skips = append(r.skips, inCells(result{target: s.Target, kind: string(s.Kind), rule: s.Rule, selector: valueOf(s.Element).Selector}, s.Cells)...)
		if s.Kind == report.Skipped && s.Rule == "" {
			r.cells[s.Target] += len(s.Cells)
		}
	}
	for _, target := range audit.Targets {
		r.cells[target.Target] += target.Cells
	}
	return r
}

func without(all, others []result) []result {
	return slices.DeleteFunc(slices.Clone(all), func(r result) bool { return slices.Contains(others, r) })
}

// expectParity lets an engine lack one of Chromium's results only if it says that it did not check, or the difference is known.
func expectParity(t *testing.T, chromium, engine run, known []difference) {
	t.Helper()
	if diff := cmp.Diff(chromium.cells, engine.cells); diff != "" {
		t.Errorf("each cell should be judged or skipped (-chromium +engine):\n%s", diff)
	}
	var got []string
	note := func(sign string, r result) {
		page := filepath.Base(filepath.Dir(r.target)) + "/" + filepath.Base(r.target)
		got = append(got, strings.TrimSpace(fmt.Sprintf("%s at %s: %s%s %s %s", page, r.cell.Viewport, sign, r.kind, r.rule, r.selector)))
	}
	ownSkips := without(engine.skips, chromium.skips)
	for _, missing := range slices.Concat(without(chromium.findings, engine.findings), without(chromium.skips, engine.skips)) {
		if !slices.ContainsFunc(ownSkips, func(skip result) bool { return skip.covers(missing) }) {
			note("-", missing)
		}
	}
	for _, extra := range without(engine.findings, chromium.findings) {
		note("+", extra)
	}
	for _, skip := range ownSkips {
		// What the engines lack belongs to phones and tablets.
		if viewport, err := matrix.ParseViewport(skip.cell.Viewport); err != nil || !viewport.Mobile() {
			note("+", skip)
		}
	}
	got = slices.Compact(slices.Sorted(slices.Values(got)))
	for _, each := range known {
		for _, finding := range each.findings {
			line := fmt.Sprintf("%s at %s: %s", each.page, each.viewport, finding)
			if at := slices.Index(got, line); at >= 0 {
				got = slices.Delete(got, at, at+1)
			} else {
				t.Errorf("a known difference has gone, so take it off the list: %s (%s)", line, each.reason)
			}
		}
	}
	if len(got) > 0 {
		t.Errorf("new differences from Chromium:\n%s", strings.Join(got, "\n"))
	}
}

func TestTheFindingsOnEveryFixtureAreChromiums(t *testing.T) {
	t.Parallel()
	pages, _ := filepath.Glob("../../audits/testdata/*/*.html")
	chromium := auditWith(t, "chromium", pages, "phone-360", "desktop-1280")
	withFindings := map[string]bool{}
	for _, finding := range chromium.findings {
		withFindings[finding.target] = true
	}
	if len(withFindings) <= len(pages)/2 {
		t.Fatalf("only %d of %d fixtures have a finding to compare", len(withFindings), len(pages))
	}
	inEachEngine(t, func(t *testing.T, e *engine) {
		expectParity(t, chromium, auditWith(t, e.name, pages, "phone-360", "desktop-1280"), e.differences)
	})
}

func TestTheFindingsInLandscapeAndOnATabletAreChromiums(t *testing.T) {
	t.Parallel()
	pages := []string{"testdata/findings.html"}
	chromium := auditWith(t, "chromium", pages, "phone-360l", "tablet-768")
	if len(chromium.findings) == 0 {
		t.Fatal("there is no finding to compare")
	}
	inEachEngine(t, func(t *testing.T, e *engine) {
		expectParity(t, chromium, auditWith(t, e.name, pages, "phone-360l", "tablet-768"), nil)
	})
}

func TestItPassesVerify(t *testing.T) {
	t.Parallel()
	inEachEngine(t, func(t *testing.T, e *engine) {
		if result := clitest.Command("plugins", "verify", e.name).Finish(); result.Code != 0 || !strings.Contains(result.Stdout, " 0 failed, 0 not checked") {
			t.Error(result.Stdout, result.Stderr)
		}
	})
}

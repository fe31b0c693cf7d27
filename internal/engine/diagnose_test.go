package engine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

func diagnose(t *testing.T, options engine.Options, files ...string) *report.Report {
	t.Helper()
	runner := engine.New(options)
	defer runner.Close()
	result := runner.Audit(t.Context(), pagesAt(files), nil)
	var done atomic.Int64
	runner.Diagnose(t.Context(), result, func() { done.Add(1) })
	if int(done.Load()) != len(result.Findings) {
		t.Errorf("the progress counted %d of %d findings", done.Load(), len(result.Findings))
	}
	wantFailures(t, result)
	return result
}

func fixOptions(t *testing.T, viewports ...string) engine.Options {
	options := optionsFor(t, viewports...)
	options.Audit.Categories, options.FixBudget = []matrix.Category{matrix.Overflow, matrix.Reach}, 5*time.Minute
	return options
}

// problemsOf writes each problem of a page as its rules, its cause and its fix.
func problemsOf(result *report.Report, file string) (problems []string) {
	for _, problem := range result.Problems() {
		var rules []string
		for _, at := range problem.Findings {
			if f := result.Findings[at]; f.Target == file {
				rules = append(rules, f.Rule)
			}
		}
		if f := result.Findings[problem.Lead]; len(rules) > 0 {
			problems = append(problems, fmt.Sprintf("%s | %s | %s", strings.Join(rules, " "), causeOf(f), fixOf(f)))
		}
	}
	return problems
}

func causeOf(f report.Finding) string {
	if f.Source == nil || f.Source.Cause == report.Guessed {
		return "guess"
	}
	text := fmt.Sprintf("%s %s:%d %s", f.Source.Cause, filepath.Base(f.Source.File), f.Source.Line, f.Source.Declaration)
	if f.Origin != nil && f.Origin.Class != "" {
		text += fmt.Sprintf(", class %s on line %d", f.Origin.Class, f.Origin.Line)
	}
	return text
}

func fixOf(f report.Finding) string {
	if f.Fix == nil {
		return f.NoFix
	}
	text := fmt.Sprintf("%s { %s }", f.Fix.Selector, strings.Join(f.Fix.Declarations, "; "))
	if f.Fix.Media != "" {
		text = "@media " + f.Fix.Media + " " + text
	}
	if f.Fix.NewRule {
		text = "new " + text
	}
	if len(f.Fix.Replaces) > 0 {
		text += " for " + strings.Join(f.Fix.Replaces, "; ")
	}
	if f.Fix.Within != "" {
		text += " within " + f.Fix.Within
	}
	if !f.Fix.Verified {
		text += " untried"
	}
	return fmt.Sprintf("%s in %s", text, filepath.Base(f.Fix.File))
}

// Each page says in a comment what its problem is.
func TestCausesAreFoundAndFixesTried(t *testing.T) {
	files, _ := filepath.Glob("testdata/fixes/*.html")
	result := diagnose(t, fixOptions(t, "phone-360"), files...)
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		_, want, _ := strings.Cut(string(text), "<!-- want: ")
		want, _, _ = strings.Cut(want, " -->")
		if diff := cmp.Diff([]string{want}, problemsOf(result, file)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", file, diff)
		}
	}
}

func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// A resize closes this menu, which must not be taken for its being repaired.
func TestAFixMustHoldWhereAResizeWouldHideTheFinding(t *testing.T) {
	file := filepath.Join(writeFiles(t, map[string]string{"index.html": head + `<style>#menu { width: 500px }</style>
		<button id="open">Open</button><div id="menu" hidden>Choices</div>
		<script>
			document.getElementById("open").onclick = () => {
				menu.hidden = false;
				if (screen.width > 380) menu.style.setProperty("min-width", "500px", "important");
			};
			matchMedia("(min-width: 380px)").onchange = () => { menu.hidden = true; };
		</script>`}), "index.html")
	options := fixOptions(t, "phone-360", "phone-412")
	options.Audit.Categories, options.Setup = []matrix.Category{matrix.Overflow}, []contract.Step{{Action: contract.Click, Selector: "#open"}}
	result := diagnose(t, options, file)
	if len(result.Findings) != 1 || result.Findings[0].Fix != nil || !strings.Contains(result.Findings[0].NoFix, "leaves it in another layout") {
		t.Errorf("got %q, want one problem with no fix", problemsOf(result, file))
	}
}

func TestAProblemOfManyPagesIsTriedOnAFew(t *testing.T) {
	files := map[string]string{"site.css": "\n.banner { width: 500px }"}
	for i := range 5 {
		files[fmt.Sprint(i, ".html")] = head + `<link rel="stylesheet" href="site.css"><p class="banner">Sale</p>`
	}
	pages, _ := filepath.Glob(filepath.Join(writeFiles(t, files), "*.html"))
	options := optionsFor(t, "phone-360")
	options.FixBudget = 5 * time.Minute
	result := diagnose(t, options, pages...)
	var got []string
	for _, f := range result.Findings {
		got = append(got, causeOf(f)+" | "+fixOf(f))
	}
	const cause = "declaration site.css:2 width: 500px | .banner { max-width: 100% }"
	want := slices.Concat(slices.Repeat([]string{cause + " in site.css"}, 3), slices.Repeat([]string{cause + " untried in site.css"}, 2))
	if diff := cmp.Diff(want, got); diff != "" || len(result.Problems()) != 1 {
		t.Errorf("%d problems; findings (-want +got):\n%s", len(result.Problems()), diff)
	}
}

func TestASearchEndsWithItsBudget(t *testing.T) {
	const file = "testdata/fixes/sibling.html"
	for budget, want := range map[time.Duration]string{0: "", time.Nanosecond: "the search ran out of time; raise --fix-budget to go on"} {
		options := optionsFor(t, "phone-360")
		options.FixBudget = budget
		f := diagnose(t, options, file).Findings[0]
		if causeOf(f) != "guess" || fixOf(f) != want || f.Element.Locator == "" {
			t.Errorf("with a budget of %s, got %s | %s for %+v", budget, causeOf(f), fixOf(f), f.Element)
		}
	}
}

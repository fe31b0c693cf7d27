package audits_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/matrix"
)

// Some examples name these files.
var exampleFiles = map[string]string{"sign-in.html": "<h1>Sign in</h1>", "orders.json": "[]", "site.css": "h1 { color: teal }"}

func writeExample(t *testing.T, path, content string) {
	t.Helper()
	if filepath.Ext(path) == ".html" {
		if !strings.Contains(content, `name="viewport"`) {
			content = `<meta name="viewport" content="width=device-width">` + "\n" + content
		}
		content = "<!doctype html>\n" + content
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func rulesFound(t *testing.T, result clitest.Result, target string) (rules []string) {
	t.Helper()
	if len(result.Failures)+len(result.Skipped) > 0 || len(result.Targets) == 0 {
		t.Errorf("not all was checked: %+v\n%s", result.Skipped, result.Stderr)
	}
	for _, f := range result.Findings {
		if rule, _ := audits.Lookup(f.Rule); target == "" || f.Target == target {
			rules = append(rules, f.Rule+map[bool]string{false: "?"}[string(f.Severity) == string(rule.Severity)])
		}
	}
	return rules
}

func TestEachRulesFailingExampleBreaksItAndItsPassingOneBreaksNone(t *testing.T) {
	folder := t.TempDir()
	for name, content := range exampleFiles {
		writeExample(t, filepath.Join(folder, name), content)
	}
	page := func(rule audits.Rule, outcome string) string {
		return filepath.Join(folder, rule.ID+"."+outcome+".html")
	}
	args := []string{"--offline", "--timeout", "3m", "--viewport", "phone-360,desktop-1280"}
	var pages, inputPages []string
	for _, rule := range audits.Rules() {
		if rule.AppliesOn(matrix.Phone) {
			writeExample(t, page(rule, "failing"), rule.Example.Failing)
			writeExample(t, page(rule, "passing"), rule.Example.Passing)
			if rule.Category == matrix.Input {
				inputPages = append(inputPages, page(rule, "failing"), page(rule, "passing"))
			} else {
				pages = append(pages, page(rule, "failing"), page(rule, "passing"))
			}
		}
	}
	usual, withInput := clitest.Audit(slices.Concat(args, pages)...), clitest.Audit(slices.Concat(args, []string{"--rule", "G=error"}, inputPages)...)
	for _, rule := range audits.Rules() {
		result := usual
		if rule.Category == matrix.Input {
			result = withInput
		}
		failing, passing := rulesFound(t, result, page(rule, "failing")), rulesFound(t, result, page(rule, "passing"))
		switch {
		case !rule.AppliesOn(matrix.Phone):
			run := func(command string) clitest.Result {
				return clitest.Command("--format", "json", "--renderer", "terminal", "--", "sh", "-c", command).Finish()
			}
			failing, passing = rulesFound(t, run(rule.Example.Failing), ""), rulesFound(t, run(rule.Example.Passing), "")
		case rule.ID == "snapshot-changed":
			compare := slices.Concat(args, []string{"--snapshots", t.TempDir(), page(rule, "passing")})
			rulesFound(t, clitest.Audit(slices.Concat(compare, []string{"--update-snapshots"})...), "")
			passing = rulesFound(t, clitest.Audit(compare...), "")
			writeExample(t, page(rule, "passing"), rule.Example.Failing)
			failing = rulesFound(t, clitest.Audit(compare...), "")
		}
		if !slices.Contains(failing, rule.ID) || len(passing) > 0 {
			t.Errorf("%s: the failing example has %v, and the passing one %v", rule.ID, failing, passing)
		}
	}
}

package audits_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
)

// inputFixtures lie below the other fixtures, which are audited with keyboard and touch (G) off.
var inputFixtures, _ = filepath.Glob("testdata/input/wcag/*.html")

func auditInput(args ...string) clitest.Result {
	return clitest.Audit(append(args, "--offline", "--timeout", "3m", "--category", "G")...)
}

func expectInputClaims(t *testing.T, result clitest.Result) {
	t.Helper()
	if len(result.Failures)+len(result.Skipped) > 0 || len(result.Targets) != len(inputFixtures) {
		t.Fatalf("not all was checked: %+v\n%s", result.Skipped, result.Stderr)
	}
	for _, fixture := range inputFixtures {
		var found, messages []string
		for _, f := range result.Findings {
			if f.Target == fixture {
				found = append(found, "#"+f.Element.ID+" "+f.Rule+map[report.Severity]string{report.Warning: "?"}[f.Severity])
				messages = append(messages, f.Element.Selector+": "+f.Message)
			}
		}
		if diff := cmp.Diff(claimsOf(t, fixture), slices.Sorted(slices.Values(found))); diff != "" {
			t.Errorf("%s (-want +got):\n%s%s", fixture, diff, strings.Join(messages, "\n"))
		}
	}
}

func TestKeyboardAndTouchFixturesHaveTheirFindingsLiveAndFromARecording(t *testing.T) {
	folder := t.TempDir()
	live := auditInput(append([]string{"record", "--to", folder, "--viewport", "phone-360"}, inputFixtures...)...)
	expectInputClaims(t, live)
	replayed := clitest.Audit("--browser", "no-such-browser", "--category", "G", "--viewport", "phone-360", folder)
	if diff := cmp.Diff(live.Findings, replayed.Findings); diff != "" || len(replayed.Skipped) > 0 {
		t.Errorf("(-live +replayed):\n%s%+v%s", diff, replayed.Skipped, replayed.Stderr)
	}
}

func TestKeyboardAndTouchFixturesHaveTheirFindingsInFirefox(t *testing.T) {
	expectInputClaims(t, auditInput(append([]string{"--renderer", "firefox", "--jobs", "1", "--viewport", "desktop-1280"}, inputFixtures...)...))
}

func TestWhatKeyboardAndTouchDidNotReachIsUndecided(t *testing.T) {
	const small = `<style>a { float: left; width: 16px; height: 16px; background: teal }</style><h1>Seats</h1>`
	pages := map[string]struct {
		markup string
		want   []string
	}{
		"thousands.html": {small + strings.Repeat(`<a href="#"></a>`, 3000), []string{"focus-obscured: only the first 500 stops", "target-size: the page has too many"}},
		"trap.html": {
			`<p><button id="a">One</button> <button onkeydown="event.preventDefault(); a.focus()">Two</button> <a href="#">Three</a></p>`,
			[]string{"focus-obscured: the page keeps the focus in one part"},
		},
	}
	folder := t.TempDir()
	for name, page := range pages {
		path := filepath.Join(folder, name)
		writeExample(t, path, page.markup)
		result := auditInput("--viewport", "desktop-1280", path)
		var got []string
		for _, skip := range result.Skipped {
			got = append(got, fmt.Sprintf("%s %s: %s", skip.Kind, skip.Rule, skip.Reason))
		}
		slices.Sort(got)
		if !slices.EqualFunc(got, page.want, func(got, want string) bool { return strings.HasPrefix(got, "undecided "+want) }) {
			t.Errorf("%s: got %q, want %q\n%s", name, got, page.want, result.Stderr)
		}
	}
}

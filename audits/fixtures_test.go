package audits_test

import (
	stdcmp "cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/net/html"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
)

func TestMain(m *testing.M) { clitest.Main(m) }

var fixtures, _ = filepath.Glob("testdata/*/*.html")

func auditFixtures(flags ...string) clitest.Result {
	return clitest.Audit(slices.Concat(flags, []string{"--offline", "--timeout", "3m"}, fixtures)...)
}

// usualRun records the fixtures, and has the recordings judged while they exist.
var usualRun = sync.OnceValues(func() (live, replayed clitest.Result) {
	folder, err := os.MkdirTemp("", "recordings")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	return auditFixtures("record", "--to", folder), clitest.Audit("--browser", "no-such-browser", folder)
})

// claimsIn reads the data-want attributes, which list the rules that an element breaks; "?" marks a warning.
// "undecided" stands for a check that is left so.
func claimsIn(source string) (claims []string) {
	for tokens := html.NewTokenizer(strings.NewReader(source)); tokens.Next() != html.ErrorToken; {
		attributes := map[string]string{}
		for _, attribute := range tokens.Token().Attr {
			attributes[attribute.Key] = attribute.Val
		}
		for rule := range strings.FieldsSeq(attributes["data-want"]) {
			claims = append(claims, "#"+attributes["id"]+" "+rule)
		}
		if frame := attributes["srcdoc"]; frame != "" {
			claims = append(claims, claimsIn(frame)...)
		}
	}
	return claims
}

func claimsOf(t *testing.T, fixture string) []string {
	t.Helper()
	source, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	return slices.Sorted(slices.Values(claimsIn(string(source))))
}

func TestEachFixtureHasTheFindingsThatItClaimsAndNoOthers(t *testing.T) {
	result, _ := usualRun()
	if len(result.Failures) > 0 || len(result.Targets) != len(fixtures) {
		t.Fatalf("%d of %d fixtures were audited:\n%s", len(result.Targets), len(fixtures), result.Stderr)
	}
	for _, fixture := range fixtures {
		var found, messages []string
		for _, finding := range result.Findings {
			if finding.Target == fixture {
				found = append(found, "#"+finding.Element.ID+" "+finding.Rule+map[report.Severity]string{report.Warning: "?"}[finding.Severity])
				messages = append(messages, finding.Element.Selector+" at "+strings.Join(clitest.Cells(finding), " ")+": "+finding.Message)
			}
		}
		for _, skip := range result.Skipped {
			if claim := "#" + stdcmp.Or(skip.Element, &report.Element{}).ID + " " + string(skip.Kind); skip.Target == fixture && !slices.Contains(found, claim) {
				found, messages = append(found, claim), append(messages, skip.Rule+": "+skip.Reason)
			}
		}
		slices.Sort(found)
		if diff := cmp.Diff(claimsOf(t, fixture), found); diff != "" {
			t.Errorf("%s (-want +got):\n%s%s", fixture, diff, strings.Join(messages, "\n"))
		}
	}
}

func TestNoShortcutChangesAResult(t *testing.T) {
	usual, _ := usualRun()
	if diff := cmp.Diff(auditFixtures("--fresh", "--jobs", "4").Report, usual.Report); diff != "" {
		t.Errorf("(-fresh +usual):\n%s", diff)
	}
}

func TestRecordingsGiveTheLiveReportWithNoBrowser(t *testing.T) {
	live, replayed := usualRun()
	if diff := cmp.Diff(live.Report, replayed.Report); diff != "" || replayed.Code != report.ExitFindings {
		t.Errorf("exit %d (-live +replayed):\n%s%s", replayed.Code, diff, replayed.Stderr)
	}
}

func TestEveryRuleHasAManualAndAFixture(t *testing.T) {
	var claims []string
	for _, fixture := range slices.Concat(fixtures, inputFixtures) {
		claims = append(claims, claimsOf(t, fixture)...)
	}
	for _, rule := range audits.Rules() {
		if rule.Summary == "" || rule.Doc == "" || rule.Hint == "" {
			t.Errorf("%s lacks a summary, a doc or a hint", rule.ID)
		}
		// A page alone cannot break snapshot-changed or column-overflow.
		if rule.ID != "snapshot-changed" && rule.ID != "column-overflow" && !slices.ContainsFunc(claims, func(claim string) bool { return strings.HasSuffix(strings.TrimSuffix(claim, "?"), " "+rule.ID) }) {
			t.Errorf("no fixture claims %s", rule.ID)
		}
	}
}

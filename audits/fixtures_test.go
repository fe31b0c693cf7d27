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
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/net/html"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
)

func TestMain(m *testing.M) { clitest.Main(m) }

var fixtures, _ = filepath.Glob("testdata/*/*.html")

// contentAsErrors tells what the rules of content prove from what they only suspect.
var contentAsErrors = []string{"--rule", "F=error", "--rule", "lone-wrap=error", "--rule", "row-misaligned=error"}

// freshViewports are reached only by shortcuts in a usual run. Under --fresh every layout is a load, which is too slow for all eight.
var freshViewports = []string{"--viewport", "phone-412,phone-360l,desktop-1920"}

func auditFixtures(flags ...string) clitest.Result {
	return clitest.Audit(slices.Concat(flags, contentAsErrors, []string{"--offline", "--timeout", "3m"}, fixtures)...)
}

// replays are the recordings of usualRun, judged again with other flags.
var replays struct{ atFreshViewports, atDefaultLevels clitest.Result }

// usualRun records the fixtures, and has the recordings judged while they exist.
var usualRun = sync.OnceValues(func() (live, replayed clitest.Result) {
	folder, err := os.MkdirTemp("", "recordings")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	replay := func(flags ...string) clitest.Result {
		return clitest.Audit(append(flags, "--browser", "no-such-browser", folder)...)
	}
	live = auditFixtures("record", "--to", folder)
	replays.atFreshViewports, replays.atDefaultLevels = replay(slices.Concat(contentAsErrors, freshViewports)...), replay()
	return live, replay(contentAsErrors...)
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
	usualRun()
	liveOnly := []cmp.Option{cmpopts.IgnoreFields(report.Element{}, "Locator"), cmpopts.IgnoreFields(report.Finding{}, "Origin")}
	if diff := cmp.Diff(auditFixtures(append(freshViewports, "--fresh", "--jobs", "4")...).Report, replays.atFreshViewports.Report, liveOnly...); diff != "" {
		t.Errorf("(-fresh +usual):\n%s", diff)
	}
}

func TestContentFailsNoRunUnlessItIsRaised(t *testing.T) {
	usualRun()
	found := map[string]bool{}
	for _, f := range replays.atDefaultLevels.Findings {
		if f.Category == "F" {
			found[f.Rule] = true
			if f.Severity != report.Warning {
				t.Errorf("%s: %s is an error", f.Target, f.Rule)
			}
		}
	}
	if len(found) != 8 {
		t.Errorf("only these rules have a warning: %v", found)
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

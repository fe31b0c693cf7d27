package format_test

import (
	"encoding/json"
	"encoding/xml"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/format"
	"github.com/koder-dev/koder-audit/matrix"
)

func writeAs(t *testing.T, r *report.Report, name string) string {
	t.Helper()
	as, err := format.Parse(name)
	if err != nil {
		t.Fatal(err)
	}
	return write(t, r, as, false)
}

const markup = "</script></textarea>\"'><img src=x onerror=alert(1)>]]>\x00\n::error file=x::[a](b),%0A{0}"

func TestPageTextStaysTextInHTML(t *testing.T) {
	outline := func(text string) (tags string) {
		document, err := html.Parse(strings.NewReader(writeAs(t, filledWith(text), "html")))
		if err != nil {
			t.Fatal(err)
		}
		for node := range document.Descendants() {
			if node.Type == html.ElementNode {
				tags += " " + node.Data + strings.Repeat("@", len(node.Attr))
			}
		}
		return tags
	}
	if got, want := outline(markup), outline("a/tame/b"); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestPageTextMakesNoWorkflowCommand(t *testing.T) {
	got, tame := writeAs(t, filledWith(markup), "github"), writeAs(t, filledWith("tame"), "github")
	if strings.Count(got, "\n") != strings.Count(tame, "\n") || strings.Contains(got, ",%0A") {
		t.Error(got)
	}
	t.Setenv("GITHUB_WORKSPACE", ".")
	if got := writeAs(t, overflowing(), "github"); !strings.Contains(got, "\n::error file=app.css,line=41,col=3,title=") {
		t.Error(got)
	}
}

func TestJUnitLetsNothingUnmeasuredPass(t *testing.T) {
	var run struct {
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
		Suite    struct {
			Skipped int `xml:"skipped,attr"`
		} `xml:"testsuite"`
	}
	text := writeAs(t, filledWith(markup), "junit")
	if err := xml.Unmarshal([]byte(text), &run); err != nil || run.Failures != 1 || run.Errors != 1 || run.Suite.Skipped != 2 {
		t.Error(err, text)
	}
}

type sarifResult struct {
	RuleID, Level       string
	Message             struct{ Text string }
	PartialFingerprints map[string]string
}

func sarifResults(t *testing.T, r *report.Report) []sarifResult {
	t.Helper()
	var log struct {
		Version string
		Runs    []struct{ Results []sarifResult }
	}
	if err := json.Unmarshal([]byte(writeAs(t, r, "sarif")), &log); err != nil || log.Version != "2.1.0" {
		t.Fatal(err, log.Version)
	}
	return log.Runs[0].Results
}

func TestSARIF(t *testing.T) {
	if got := sarifResults(t, filledWith(markup))[0].Message.Text; !strings.Contains(got, `\[a\](b)`) || !strings.Contains(got, "{{0}}") {
		t.Errorf("page text makes a link or a placeholder: %s", got)
	}
	fingerprint := func(edit func(*report.Finding)) string {
		r := overflowing()
		edit(&r.Findings[0])
		return sarifResults(t, r)[0].PartialFingerprints["koderFault/v1"]
	}
	// Teams' code scanning holds these values, so they must not change.
	const stored = "8a9187883675f171"
	if got := fingerprint(func(f *report.Finding) { f.Source.Line, f.Message, f.Cells = 90, "crosses by 20 px", f.Cells[:1] }); got != stored {
		t.Errorf("the fingerprint is now %s", got)
	}
	if fingerprint(func(f *report.Finding) { f.Element.Selector = "#other" }) == stored {
		t.Error("two elements share a fingerprint")
	}
}

func TestEveryFormatShowsVariantsCriteriaAndLevels(t *testing.T) {
	r := overflowing()
	r.Scope.WCAG = true
	r.Targets[0].AddVariant(matrix.Zoom400, "desktop-320")
	r.Findings[0].WCAG, r.Findings[0].Cells = []string{"1.4.10"}, []report.Cell{{Viewport: "desktop-320", Variant: matrix.Variant{Name: matrix.Zoom400}}}
	r.Exemptions = []report.Exemption{{Rule: "no-scroll", Level: "off", Note: "this rule is turned off"}}
	for _, name := range format.Names() {
		got, wanted := writeAs(t, r, name), []string{"zoom-400", "rule is turned off", "1.4.10 Reflow", "cannot show that a page meets WCAG"}
		switch name {
		case "json":
			wanted = []string{`"variant": "zoom-400"`, `"level": "off"`, `"wcag": [`}
		case "sarif":
			wanted = append(wanted, `"wcag1410"`)
		case "html":
			wanted = append(wanted, `data-variant="zoom-400" title="zoom-400: 1 error`, `<option value="1.4.10">`)
		}
		for _, want := range wanted {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q", name, want)
			}
		}
	}
}

func TestEveryFormatListsEachReference(t *testing.T) {
	r := overflowing()
	r.Baseline = &report.Baseline{File: "debt.json", Entries: 1, Known: []report.Known{{Finding: r.Findings[0], AllowedBy: "UI-12"}}}
	r.Findings = nil
	for _, name := range format.Names() {
		if got := writeAs(t, r, name); !strings.Contains(got, "UI-12") || !strings.Contains(got, "ticker.kmd") || !strings.Contains(got, "a canvas hides it") {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

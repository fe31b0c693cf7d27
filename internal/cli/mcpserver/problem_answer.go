package mcpserver

import (
	"cmp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

const (
	maxDiffLines = 20
	maxFindings  = 10
)

func (a *answer) headline(problem display.Entry, mark string) {
	a.line("%s %s [%s]%s: %s", problem.Kind, problem.ID, strings.Join(problem.Rules(), ", "), mark, problem.First().Message)
}

// problem gives what is needed to make the edit, and no more.
func (a *answer) problem(problem display.Entry, namePages, isNew bool) {
	mark := ""
	if isNew {
		mark = " (new)"
	}
	a.headline(problem, mark)
	if namePages {
		a.detail("on", firstFew(problem.Targets(), 3, ", "))
	}
	f := problem.First()
	a.element(f.Element)
	a.detail("at", layoutsInBrief(problem))
	a.causeAndFix(f)
}

func (a *answer) problemInFull(problem display.Entry) {
	a.headline(problem, "")
	a.detail("on", firstFew(problem.Targets(), maxListed, ", "))
	a.element(problem.First().Element)
	a.detail("wcag", display.Criteria(problem.WCAG()))
	a.causeAndFix(problem.First())
	a.picturesOf(problem, true)
	for _, f := range problem.Findings[:min(len(problem.Findings), maxFindings)] {
		a.gap()
		a.line("%s[%s] on %s: %s", f.Severity, f.Rule, f.Target, f.Message)
		if f.Element != problem.First().Element {
			a.element(f.Element)
		}
		var places []string
		for _, place := range display.Places(f.Cells) {
			places = append(places, strings.TrimSuffix(strings.Join(place.Viewports, ", ")+": "+place.How, ": "))
		}
		a.detail("at", firstFew(places, maxListed, " | "))
		a.detail("related", strings.Join(display.Labels(f.Related[:min(len(f.Related), 3)], len(f.Related)), ", "))
	}
	if more := len(problem.Findings) - maxFindings; more > 0 {
		a.line("left out: %s of this problem", display.Count(more, "more finding"))
	}
}

func (a *answer) element(e report.Element) {
	a.detail("locator", e.Locator)
	a.detail("selector", e.Selector)
	if e.Locator == "" || !strings.Contains(e.Locator, e.Text) {
		a.detail("text", e.Text)
	}
}

// layoutsInBrief is such as "phone-360, phone-390; with notch, url-bar; up to 61 px (notch)".
func layoutsInBrief(problem display.Entry) string {
	var viewports, conditions []string
	for _, f := range problem.Findings {
		for _, cell := range f.Cells {
			viewports = addNew(viewports, display.Viewport(cell))
		}
	}
	// The rest goes with the message, which is that of the leading finding.
	cells := problem.First().Cells
	for _, cell := range cells {
		conditions = addNew(conditions, display.Conditions(cell))
	}
	text := firstFew(viewports, maxListed, ", ")
	if len(conditions) > 0 && !slices.Contains(conditions, "") {
		text += "; with " + firstFew(conditions, 3, ", ")
	}
	byAmount := func(a, b report.Cell) int { return cmp.Compare(a.Amount, b.Amount) }
	if len(cells) > 0 && slices.MaxFunc(cells, byAmount).Amount > slices.MinFunc(cells, byAmount).Amount {
		worst := slices.MaxFunc(cells, byAmount)
		text += strings.TrimSuffix("; up to "+display.Amount(worst)+" ("+display.Conditions(worst)+")", " ()")
	}
	return text
}

func (a *answer) causeAndFix(f report.Finding) {
	if s := f.Source; s != nil {
		declaration := s.Declaration
		if s.Selector != "" {
			declaration += ", on " + s.Selector
		}
		a.detail("source ("+display.CauseNote(s)+")", strings.TrimSpace(s.Position()+" "+declaration))
	}
	a.detail("blocked", firstFew(display.BlockedScripts(f), maxListed, ", "))
	a.detail("origin", display.DescribeOrigin(f.Origin))
	if f.Fix == nil {
		a.detail("hint ("+display.UntriedNote(f)+")", f.Hint)
		return
	}
	a.line("  %s:", strings.TrimSpace("fix ("+display.FixNote(f.Fix)+") "+display.FixPlace(f.Fix)))
	diff := display.Diff(f.Fix)
	for _, line := range diff[:min(len(diff), maxDiffLines)] {
		a.line("    %s", line)
	}
	if len(diff) > maxDiffLines {
		a.line("    left out: %s", display.Count(len(diff)-maxDiffLines, "more line"))
	}
}

// picturesOf attaches the fault, and if it is asked for, the same place after the fix.
func (a *answer) picturesOf(problem display.Entry, afterFixToo bool) {
	at := slices.IndexFunc(problem.Findings, func(f report.Finding) bool { return f.Picture != nil })
	if at < 0 {
		a.detail("picture", "this problem has none")
		return
	}
	f := problem.Findings[at]
	a.attach(crop(f.Picture.PNG, f.Picture.Focus), "the fault at "+display.DescribeCell(f.Picture.Cell)+"; the element is outlined in pink, and what breaks the rule is red")
	if afterFixToo && f.Fix != nil && f.Fix.Picture != nil {
		a.attach(crop(f.Fix.Picture.PNG, f.Picture.Focus), "the same place after the fix")
	}
}

package csscli

import (
	"math"
	"regexp"

	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/internal/report"
)

// record adds each finding of a result to the matching list of the report.
func (r *run) record(result cssaudit.Result) {
	out, target := &r.report, result.File
	judged := report.Target{Target: target}
	if result.Judged > 0 {
		for _, viewport := range r.viewports {
			judged.Viewports = append(judged.Viewports, viewport.Name)
		}
	}
	out.Targets = append(out.Targets, judged)
	for _, f := range result.Findings {
		source := &report.Source{File: target, Line: f.Line, Column: f.Column, Declaration: f.Declaration}
		element := report.Element{Selector: f.Selector, ID: idIn(f.Selector)}
		switch f.Kind {
		case cssaudit.Fault, cssaudit.Warning:
			finding := report.Finding{
				Target: target, Rule: f.Rule, Severity: report.Warning, Message: f.Message, Hint: f.Hint, Element: element, Source: source,
			}
			if f.Kind == cssaudit.Fault || f.Class != "" {
				finding.Category, finding.Cells = r.category, cells(f)
			}
			if f.Kind == cssaudit.Fault || f.Class != "" && r.failOnClasses {
				finding.Severity = report.Error
			}
			if f.Class != "" {
				finding.Origin = &report.Origin{File: target, Line: f.Line, Column: f.Column, Class: f.Class}
			}
			out.Findings = append(out.Findings, finding)
		case cssaudit.Exempt:
			out.Exemptions = append(out.Exemptions, report.Exemption{
				Target: target, Rule: f.Rule, Element: element, Reference: f.Reference, Source: source,
			})
		case cssaudit.Undecided:
			skip := report.Skip{Target: target, Kind: report.Undecided, Scope: report.InDeclaration, Rule: f.Rule, Reason: f.Message, Source: source}
			if f.Selector != "" {
				skip.Element, skip.Cells = &element, cells(f)
			}
			out.Skipped = append(out.Skipped, skip)
		}
	}
}

func cells(f cssaudit.Finding) []report.Cell {
	list := make([]report.Cell, len(f.Viewports))
	for i, viewport := range f.Viewports {
		list[i] = report.Cell{Viewport: viewport, Chrome: "none", State: "default"}
		if f.Floor != nil {
			list[i].Amount, list[i].Unit = math.Round((f.Floor.Min-f.Floor.Preferred)*1e4)/1e4, "px"
		}
	}
	return list
}

// subjectID matches a lone selector whose last compound has an id.
var subjectID = regexp.MustCompile(`^[^,(\[]*#([\w-]+)(?:[.:][\w-]+)*(?:\[style\])?$`)

func idIn(selector string) string {
	if found := subjectID.FindStringSubmatch(selector); found != nil {
		return found[1]
	}
	return ""
}

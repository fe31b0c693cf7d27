// Package merge folds the verdicts of one page's cells into its part of the report.
package merge

import (
	"cmp"
	"math"
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/judging"
	"github.com/koder-dev/koder-audit/internal/engine/location"
	"github.com/koder-dev/koder-audit/internal/engine/sweep"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

type merger struct {
	where location.Location
	part  report.Report
	// findingOf leads from each element that has a problem to its finding.
	findingOf  map[findingKey]int
	exemptions []audits.Exemption
	// exemptionOf and skipOf give positions in their lists, and anySkipOf that of the first skip for any element.
	exemptionOf       map[exemptionKey]int
	skipOf, anySkipOf map[skipKey]int
	// named holds the selectors of each finding's elements.
	named    map[int]map[string]bool
	harmless map[string]map[uint64]bool
}

type exemptionKey struct{ rule, selector, reference, note string }

// skipKey has no selector for a skip of the whole page.
type skipKey struct {
	rule, reason, selector string
	hasElement             bool
}

type findingKey struct {
	rule     string
	severity audits.Severity
	subject  string
}

// Page takes the results in the order of the plan, so the first cell in which a finding shows gives it its message.
// A finding that is an error in some cells takes it from the first of those.
// Swept may be nil. Only a page whose audit is complete can have an unused exemption.
func Page(where location.Location, results []*judging.Result, swept *sweep.Sweep, complete bool) report.Report {
	m := merger{
		where: where, findingOf: map[findingKey]int{}, exemptionOf: map[exemptionKey]int{}, skipOf: map[skipKey]int{}, anySkipOf: map[skipKey]int{},
		named: map[int]map[string]bool{}, harmless: map[string]map[uint64]bool{},
	}
	judged := report.Target{Target: m.where.Target}
	for _, result := range results {
		if result.Verdict.Judged {
			judged.Cells++
			judged.Viewports, judged.States = addNew(judged.Viewports, result.Cell.Viewport.ID), addNew(judged.States, result.Cell.State)
			if name := result.Cell.VariantName; name != "" {
				judged.AddVariant(name, result.Cell.Viewport.ID)
			}
		}
		for i := range result.Verdict.Findings {
			m.addCell(m.addPictured(result, i), result, i)
		}
		m.addRest(result.Verdict, report.CellOf(result.Cell.ID()))
	}
	judged.Sweep = m.addSweep(swept, results)
	if judged.Cells > 0 {
		m.part.Targets = []report.Target{judged}
	}
	for _, e := range m.exemptions {
		m.part.Exemptions = append(m.part.Exemptions, report.Exemption{
			Target: m.where.Target, Rule: e.Rule, Element: m.where.Element(e.Element), Reference: e.Reference, Note: e.Note, Source: m.where.Source(e.Declaration),
		})
		if e.Idle && complete {
			m.addFinding(e.Unused())
		}
	}
	for _, f := range m.part.Findings {
		for i := range f.Cells {
			f.Cells[i].Warning = f.Cells[i].Warning && f.Severity == report.Error
		}
	}
	slices.SortStableFunc(m.part.Findings, func(a, b report.Finding) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Category, b.Category), cmp.Compare(a.Rule, b.Rule))
	})
	return m.part
}

func addNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// addRest adds all of a verdict but its findings.
func (m *merger) addRest(verdict audits.Verdict, cell report.Cell) {
	m.addExemptions(verdict.Exemptions)
	m.addSkips(verdict.Gaps, cell)
	m.addIgnored(verdict.Harmless)
	for _, allowance := range verdict.Allowed {
		m.part.Exemptions = addNew(m.part.Exemptions, Exemption(allowance, m.where.Target, "exempts a finding here"))
	}
}

// Exemption lists an allowance, for one target or for the whole run.
func Exemption(allowance audits.Allowance, target, note string) report.Exemption {
	return report.Exemption{Target: target, Rule: allowance.Rule, Element: report.Element{Selector: allowance.Selector}, Reference: allowance.Reference, Note: note}
}

// addPictured adds one of a cell's findings, and returns its position in the report.
func (m *merger) addPictured(result *judging.Result, finding int) int {
	f := result.Verdict.Findings[finding]
	at := m.addFinding(f)
	if merged, draw := &m.part.Findings[at], result.Pictures[finding]; merged.Picture == nil && draw != nil && merged.Severity == report.Severity(f.Severity) {
		if merged.Picture = draw(); merged.Picture != nil {
			merged.Picture.Cell = figuresOf(result, finding)
		}
	}
	return at
}

func (m *merger) addCell(at int, result *judging.Result, finding int) {
	merged, cell := &m.part.Findings[at], figuresOf(result, finding)
	cell.Warning = result.Verdict.Findings[finding].Severity == audits.Warning
	if known := slices.IndexFunc(merged.Cells, func(known report.Cell) bool { return known.ID() == cell.ID() }); known < 0 {
		merged.Cells = append(merged.Cells, cell)
	} else if merged.Cells[known].Warning && !cell.Warning {
		merged.Cells[known] = cell
	}
}

func figuresOf(result *judging.Result, finding int) report.Cell {
	cell, f := report.CellOf(result.Cell.ID()), result.Verdict.Findings[finding]
	cell.Sample, cell.Amount, cell.Unit = f.Sample, math.Round(f.Amount*10)/10, f.Unit
	return cell
}

// addFinding joins a finding to an earlier one when they share an element that has the problem: the first card of a
// row to be clipped is not the same card at every width.
func (m *merger) addFinding(f audits.Finding) int {
	keys := keysOf(f)
	at := len(m.part.Findings)
	for _, key := range keys {
		if earlier, known := m.findingOf[key]; known {
			at = min(at, earlier)
		}
	}
	if at == len(m.part.Findings) {
		m.part.Findings, m.named[at] = append(m.part.Findings, m.reported(f)), map[string]bool{}
	} else if f.Severity == audits.Error && m.part.Findings[at].Severity == report.Warning {
		m.part.Findings[at] = replacing(m.part.Findings[at], m.reported(f))
	}
	for _, key := range keys {
		if _, known := m.findingOf[key]; !known {
			m.findingOf[key] = at
		}
	}
	merged := &m.part.Findings[at]
	merged.AddWCAG(f.WCAG...)
	merged.MayBeIntentional = merged.MayBeIntentional && f.MayBeIntentional
	if !f.SideScript {
		merged.Blocked = nil
	}
	m.named[at][merged.Element.Selector] = true
	for _, detail := range append([]contract.Detail{f.Element}, f.Related...) {
		if selector := m.where.Secrets.Hide(detail.Selector); !m.named[at][selector] {
			m.named[at][selector], merged.Related = true, append(merged.Related, m.where.Element(detail))
		}
	}
	return at
}

func keysOf(f audits.Finding) []findingKey {
	severity := f.Severity
	// In these categories, one bug is often proved in some cells and in doubt in others.
	if rule, _ := audits.Lookup(f.Rule); rule.Category == matrix.Content || rule.Category == matrix.Input {
		severity = ""
	}
	keys := []findingKey{{f.Rule, severity, cmp.Or(f.Element.Selector, f.Message)}}
	for _, peer := range f.Related[:f.Alike] {
		keys = append(keys, findingKey{f.Rule, severity, peer.Selector})
	}
	if f.Cause != "" {
		keys = append(keys, findingKey{f.Rule, severity, f.Cause})
	}
	return keys
}

func (m *merger) reported(f audits.Finding) report.Finding {
	rule, _ := audits.Lookup(f.Rule)
	reported := report.Finding{
		Target: m.where.Target, Rule: f.Rule, Category: string(rule.Category), Severity: report.Severity(f.Severity),
		Message: m.where.InUsersTerms(f.Message), Hint: m.where.Secrets.Hide(f.Hint), Element: m.where.Element(f.Element), Source: m.where.Source(f.Blame),
		Subject: m.where.InUsersTerms(f.Subject), MayBeIntentional: f.MayBeIntentional,
	}
	if f.SideScript {
		reported.Blocked = report.BlockedOn(reported.Target, reported.Subject)
	}
	return reported
}

// replacing gives an error the cells and elements of the warning whose place it takes.
func replacing(warning, proved report.Finding) report.Finding {
	proved.Cells, proved.Widths, proved.WCAG = warning.Cells, warning.Widths, warning.WCAG
	proved.Related = slices.DeleteFunc(append([]report.Element{warning.Element}, warning.Related...), func(e report.Element) bool {
		return e.Selector == proved.Element.Selector
	})
	return proved
}

func (m *merger) addExemptions(exemptions []audits.Exemption) {
	for _, e := range exemptions {
		key := exemptionKey{e.Rule, e.Element.Selector, e.Reference, e.Note}
		if at, known := m.exemptionOf[key]; !known {
			m.exemptionOf[key], m.exemptions = len(m.exemptions), append(m.exemptions, e)
		} else if !e.Idle {
			m.exemptions[at].Idle = false
		}
	}
}

func (m *merger) addSkips(gaps []audits.Gap, cell report.Cell) {
	for _, gap := range gaps {
		skip := report.Skip{Target: m.where.Target, Kind: report.Undecided, Scope: report.InCells, Rule: gap.Rule, Renderer: gap.Renderer, Reason: m.where.InUsersTerms(gap.Reason)}
		if gap.Skipped {
			skip.Kind = report.Skipped
		} else {
			skip.WarningOnly = gap.WarningOnly
		}
		if gap.Element != nil {
			skip.Element = new(m.where.Element(*gap.Element))
		}
		known := m.addSkip(skip)
		known.WarningOnly = known.WarningOnly && skip.WarningOnly
		if !slices.Contains(known.Cells, cell) {
			known.Cells = append(known.Cells, cell)
		}
	}
}

// addSkip gives the first skip with the same rule and reason, unless the two name different elements.
func (m *merger) addSkip(skip report.Skip) *report.Skip {
	ofPage := skipKey{rule: skip.Rule, reason: skip.Reason}
	own := ofPage
	at, known := m.anySkipOf[ofPage]
	if !known {
		m.anySkipOf[ofPage] = len(m.part.Skipped)
	}
	if skip.Element != nil {
		own.selector, own.hasElement = skip.Element.Selector, true
		if at, known = m.skipOf[ofPage]; !known {
			at, known = m.skipOf[own]
		}
	}
	if !known {
		at, m.part.Skipped = len(m.part.Skipped), append(m.part.Skipped, skip)
		m.skipOf[own] = at
	}
	return &m.part.Skipped[at]
}

// addIgnored counts each box once, in however many cells it crosses an edge.
func (m *merger) addIgnored(lists []audits.Harmless) {
	for _, list := range lists {
		at := slices.IndexFunc(m.part.Harmless, func(known report.Harmless) bool { return known.Reason == list.Reason })
		if at < 0 {
			first := report.Harmless{Target: m.where.Target, Reason: list.Reason}
			for _, detail := range list.Examples {
				first.Examples = append(first.Examples, m.where.Element(detail))
			}
			at, m.part.Harmless = len(m.part.Harmless), append(m.part.Harmless, first)
			m.harmless[list.Reason] = map[uint64]bool{}
		}
		for _, key := range list.Keys {
			m.harmless[list.Reason][key] = true
		}
		m.part.Harmless[at].Count = len(m.harmless[list.Reason])
	}
}

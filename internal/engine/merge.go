package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// merger folds the verdicts of one target's cells into its part of the report.
type merger struct {
	location
	part report.Report
	// findingOf leads from each element that has a fault to the finding for that fault.
	findingOf  map[faultKey]int
	exemptions []audits.Exemption
	harmless   map[string]map[uint64]bool
}

type faultKey struct {
	rule     string
	severity audits.Severity
	subject  string
}

// merge takes the cells in the order of the plan, so the first in which a fault shows gives it its message.
func merge(where location, cells []judgedCell, swept sweep, complete bool) report.Report {
	m := merger{location: where, findingOf: map[faultKey]int{}, harmless: map[string]map[uint64]bool{}}
	judged := report.Target{Target: m.target}
	for _, c := range cells {
		if c.verdict.Judged {
			judged.Cells++
			judged.Viewports, judged.States = addNew(judged.Viewports, c.cell.Viewport.ID), addNew(judged.States, c.cell.State)
		}
		for i := range c.verdict.Findings {
			m.addCell(m.addPictured(c, i), c, i)
		}
		m.addRest(c.verdict, cellOf(c.cell))
	}
	judged.Sweep = m.addSweep(swept)
	if judged.Cells > 0 {
		m.part.Targets = []report.Target{judged}
	}
	for _, e := range m.exemptions {
		m.part.Exemptions = append(m.part.Exemptions, report.Exemption{
			Target: m.target, Rule: e.Rule, Element: m.element(e.Element), Reference: e.Reference, Note: e.Note, Source: m.source(e.Declaration),
		})
		if e.Idle && complete {
			m.addFinding(e.Unused())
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
	m.addGaps(verdict.Gaps, cell)
	m.addHarmless(verdict.Harmless)
	for _, allowance := range verdict.Allowed {
		m.part.Exemptions = addNew(m.part.Exemptions, exemptionFor(allowance, m.target, "spares a finding here"))
	}
}

func exemptionFor(allowance audits.Allowance, target, note string) report.Exemption {
	return report.Exemption{Target: target, Rule: allowance.Rule, Element: report.Element{Selector: allowance.Selector}, Reference: allowance.Reference, Note: note}
}

// addPictured adds one of a cell's findings, and returns its position in the report.
func (m *merger) addPictured(c judgedCell, finding int) int {
	at := m.addFinding(c.verdict.Findings[finding])
	if merged, draw := &m.part.Findings[at], c.pictures[finding]; merged.Picture == nil && draw != nil {
		if merged.Picture = draw(); merged.Picture != nil {
			merged.Picture.Cell = figuresOf(c, finding)
		}
	}
	return at
}

func (m *merger) addCell(at int, c judgedCell, finding int) {
	merged, cell := &m.part.Findings[at], figuresOf(c, finding)
	if !slices.ContainsFunc(merged.Cells, func(known report.Cell) bool { return sameCell(known, cell) }) {
		merged.Cells = append(merged.Cells, cell)
	}
}

func figuresOf(c judgedCell, finding int) report.Cell {
	cell, f := cellOf(c.cell), c.verdict.Findings[finding]
	cell.Sample, cell.Amount, cell.Unit = f.Sample, math.Round(f.Amount*10)/10, f.Unit
	return cell
}

func cellOf(cell matrix.Cell) report.Cell {
	reported := report.Cell{Viewport: cell.Viewport.ID, Chrome: cell.Chrome.ID, State: cell.State}
	if cell.TextScale != 1 {
		reported.TextScale = cell.TextScale
	}
	return reported
}

func (l location) element(detail contract.Detail) report.Element {
	hide := l.secrets.hide
	return report.Element{Selector: hide(detail.Selector), ID: hide(detail.ID), Text: hide(detail.Text), Kind: hide(detail.Kind)}
}

// addFinding joins a finding to an earlier one when they share an element that has the fault: the first card of a
// row to be cut is not the same card at every width.
func (m *merger) addFinding(f audits.Finding) int {
	keys := []faultKey{{f.Rule, f.Severity, cmp.Or(f.Element.Selector, f.Message)}}
	for _, peer := range f.Related[:f.Alike] {
		keys = append(keys, faultKey{f.Rule, f.Severity, peer.Selector})
	}
	if f.Cause != "" {
		keys = append(keys, faultKey{f.Rule, f.Severity, f.Cause})
	}
	at := len(m.part.Findings)
	for _, key := range keys {
		if earlier, known := m.findingOf[key]; known {
			at = min(at, earlier)
		}
	}
	if at == len(m.part.Findings) {
		rule, _ := audits.Lookup(f.Rule)
		m.part.Findings = append(m.part.Findings, report.Finding{
			Target: m.target, Rule: f.Rule, Category: string(rule.Category), Severity: report.Severity(f.Severity),
			Message: m.inUsersTerms(f.Message), Hint: f.Hint, Element: m.element(f.Element), Source: m.source(f.Blame),
		})
	}
	for _, key := range keys {
		if _, known := m.findingOf[key]; !known {
			m.findingOf[key] = at
		}
	}
	merged := &m.part.Findings[at]
	for _, detail := range append([]contract.Detail{f.Element}, f.Related...) {
		named := func(e report.Element) bool { return e.Selector == m.secrets.hide(detail.Selector) }
		if !named(merged.Element) && !slices.ContainsFunc(merged.Related, named) {
			merged.Related = append(merged.Related, m.element(detail))
		}
	}
	return at
}

func sameCell(a, b report.Cell) bool {
	return a.Viewport == b.Viewport && a.Chrome == b.Chrome && a.State == b.State && a.TextScale == b.TextScale
}

func (m *merger) addExemptions(exemptions []audits.Exemption) {
	for _, e := range exemptions {
		at := slices.IndexFunc(m.exemptions, func(known audits.Exemption) bool {
			return known.Rule == e.Rule && known.Element.Selector == e.Element.Selector && known.Reference == e.Reference && known.Note == e.Note
		})
		if at < 0 {
			m.exemptions = append(m.exemptions, e)
		} else if !e.Idle {
			m.exemptions[at].Idle = false
		}
	}
}

func (m *merger) addGaps(gaps []audits.Gap, cell report.Cell) {
	for _, gap := range gaps {
		skip := report.Skip{Target: m.target, Kind: report.Undecided, Rule: gap.Rule, Reason: m.inUsersTerms(gap.Reason)}
		if gap.Skipped {
			skip.Kind = report.Skipped
		}
		if gap.Element != nil {
			skip.Element = new(m.element(*gap.Element))
		}
		at := slices.IndexFunc(m.part.Skipped, func(known report.Skip) bool {
			return known.Rule == skip.Rule && known.Reason == skip.Reason && (known.Element == nil || skip.Element == nil || known.Element.Selector == skip.Element.Selector)
		})
		if at < 0 {
			at, m.part.Skipped = len(m.part.Skipped), append(m.part.Skipped, skip)
		}
		if known := &m.part.Skipped[at]; !slices.Contains(known.Cells, cell) {
			known.Cells = append(known.Cells, cell)
		}
	}
}

// addHarmless counts each box once, in however many cells it crosses an edge.
func (m *merger) addHarmless(lists []audits.Harmless) {
	for _, list := range lists {
		at := slices.IndexFunc(m.part.Harmless, func(known report.Harmless) bool { return known.Reason == list.Reason })
		if at < 0 {
			first := report.Harmless{Target: m.target, Reason: list.Reason}
			for _, detail := range list.Examples {
				first.Examples = append(first.Examples, m.element(detail))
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

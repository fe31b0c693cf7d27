package repair

import (
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// reported is a finding of the report, with the layouts in which the audit saw it.
type reported struct {
	*report.Finding
	// sightings start with the one in which it is easiest to experiment.
	sightings []sighting
}

type sighting struct {
	cell matrix.Cell
	audits.Finding
}

// sight leaves out the findings that concern no element.
func (p *Page) sight(findings []*report.Finding) (all []*reported) {
	firsts := make([]map[ruleAnd]*audits.Finding, len(p.Layouts))
	for i, layout := range p.Layouts {
		firsts[i] = map[ruleAnd]*audits.Finding{}
		for at, seen := range slices.Backward(layout.Verdict.Findings) {
			if seen.Evidence != nil {
				firsts[i][ruleAnd{seen.Rule, p.Where.Element(seen.Element).Selector}] = &layout.Verdict.Findings[at]
			}
		}
	}
	for _, f := range findings {
		each := &reported{Finding: f}
		for i, layout := range p.Layouts {
			if seen, found := findIn(layout, firsts[i], f); found {
				each.sightings = append(each.sightings, sighting{layout.Cell, seen})
			}
		}
		slices.SortStableFunc(each.sightings, func(a, b sighting) int { return a.rank() - b.rank() })
		if len(each.sightings) > 0 {
			all = append(all, each)
		}
	}
	return all
}

// findIn takes the layout's first finding for each rule and selector. It allows for another of the finding's elements
// being the first to have it in this layout.
func findIn(layout Layout, firsts map[ruleAnd]*audits.Finding, f *report.Finding) (audits.Finding, bool) {
	isHere := func(cell report.Cell) bool { return cell.ID() == layout.Cell.ID() }
	isSwept := func(widths report.Widths) bool {
		return layout.Cell.Plain() && widths.From <= layout.Cell.Viewport.Width && layout.Cell.Viewport.Width <= widths.To
	}
	if !slices.ContainsFunc(f.Cells, isHere) && !slices.ContainsFunc(f.Widths, isSwept) {
		return audits.Finding{}, false
	}
	for _, element := range append([]report.Element{f.Element}, f.Related...) {
		if seen := firsts[ruleAnd{f.Rule, element.Selector}]; seen != nil {
			return *seen, true
		}
	}
	return audits.Finding{}, false
}

// rank puts errors first, and then the layouts that take the least to reach.
func (s sighting) rank() (rank int) {
	for _, isLater := range []bool{s.Severity != audits.Error, s.cell.State != matrix.DefaultState, !s.cell.Plain()} {
		if rank *= 2; isLater {
			rank++
		}
	}
	return rank
}

func (f *reported) rank() int { return f.sightings[0].rank() }

// isSearchable is false for the rules whose cause is markup or a media query, which no declaration changes.
func (f *reported) isSearchable() bool {
	return f.Category != "" && !slices.Contains([]string{"no-viewport-meta", "breakpoint-gap", "bad-exemption", "unreferenced-exemption", "safe-area-without-cover"}, f.Rule)
}

// meantToBeExempt holds the selectors of the elements whose exemption is not valid.
func meantToBeExempt(all []*reported) map[string]bool {
	selectors := map[string]bool{}
	for _, f := range all {
		if f.Rule == "bad-exemption" {
			selectors[f.Element.Selector] = true
		}
	}
	return selectors
}

func (f *reported) seenIn(cell matrix.Cell) (audits.Finding, bool) {
	at := slices.IndexFunc(f.sightings, func(s sighting) bool { return s.cell == cell })
	if at < 0 {
		return audits.Finding{}, false
	}
	return f.sightings[at].Finding, true
}

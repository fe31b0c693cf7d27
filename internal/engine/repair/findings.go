package repair

import (
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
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
	for _, f := range findings {
		each := &reported{Finding: f}
		for _, layout := range p.Layouts {
			if seen, found := p.find(f, layout); found {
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

// find allows for another of the finding's elements being the first to have it in this layout.
func (p *Page) find(f *report.Finding, layout Layout) (audits.Finding, bool) {
	isHere := func(cell report.Cell) bool { return cell.ID() == layout.Cell.ID() }
	isSwept := func(widths report.Widths) bool {
		return layout.Cell.Plain() && widths.From <= layout.Cell.Viewport.Width && layout.Cell.Viewport.Width <= widths.To
	}
	if !slices.ContainsFunc(f.Cells, isHere) && !slices.ContainsFunc(f.Widths, isSwept) {
		return audits.Finding{}, false
	}
	for _, element := range append([]report.Element{f.Element}, f.Related...) {
		for _, seen := range layout.Verdict.Findings {
			if seen.Rule == f.Rule && seen.Evidence != nil && p.Where.Element(seen.Element).Selector == element.Selector {
				return seen, true
			}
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

// wasMeantToBeExempt is true if its element has an exemption that is not valid.
func (f *reported) wasMeantToBeExempt(all []*reported) bool {
	return slices.ContainsFunc(all, func(other *reported) bool {
		return other.Rule == "bad-exemption" && other.Element.Selector == f.Element.Selector
	})
}

func (f *reported) seenIn(cell matrix.Cell) (audits.Finding, bool) {
	at := slices.IndexFunc(f.sightings, func(s sighting) bool { return s.cell == cell })
	if at < 0 {
		return audits.Finding{}, false
	}
	return f.sightings[at].Finding, true
}

// concerns lists all that keeps a layout from being clean: findings, candidates for one, and checks that could not decide.
func concerns(verdict audits.Verdict) []audits.Finding {
	all := slices.Concat(verdict.Findings, verdict.Candidates)
	for _, gap := range verdict.Gaps {
		if !gap.Skipped {
			undecided := audits.Finding{Rule: gap.Rule, Severity: audits.Warning}
			if gap.Element != nil {
				undecided.Element = *gap.Element
			}
			all = append(all, undecided)
		}
	}
	return all
}

// affected lists the elements that have the finding.
func affected(f audits.Finding) []contract.Detail {
	return append([]contract.Detail{f.Element}, f.Related[:f.Alike]...)
}

func shareAny(a, b []contract.Detail) bool {
	return slices.ContainsFunc(a, func(one contract.Detail) bool {
		return slices.ContainsFunc(b, func(other contract.Detail) bool { return one.Selector == other.Selector })
	})
}

func isSame(a, b audits.Finding) bool { return a.Rule == b.Rule && shareAny(affected(a), affected(b)) }

func has(list []audits.Finding, f audits.Finding) bool {
	return slices.ContainsFunc(list, func(other audits.Finding) bool { return isSame(f, other) })
}

// touches reports whether two findings, of any rules, name a common element.
func touches(a, b audits.Finding) bool {
	return shareAny(append([]contract.Detail{a.Element}, a.Related...), append([]contract.Detail{b.Element}, b.Related...))
}

// added lists the findings that are new, or have grown.
func added(before, after []audits.Finding) []audits.Finding {
	return slices.DeleteFunc(slices.Clone(after), func(f audits.Finding) bool {
		return slices.ContainsFunc(before, func(old audits.Finding) bool {
			// A warning about a list of like things names those that happen to be in view.
			if f.MayBeIntentional && old.MayBeIntentional && old.Rule == f.Rule && (touches(old, f) || old.Element.Kind == f.Element.Kind) {
				return true
			}
			return isSame(old, f) && f.Amount <= 1.1*old.Amount+2 && (f.Severity == audits.Warning || old.Severity == audits.Error)
		})
	})
}

package baseline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

// Fonts differ a little from machine to machine, and so do the amounts.
const (
	tolerancePx      = 2
	tolerancePercent = 1
)

func (e *entry) tolerance() float64 {
	if e.Unit == "%" {
		return tolerancePercent
	}
	return tolerancePx
}

// worsening says how a finding has grown past its entry, and is empty if it has not.
func worsening(old, seen *entry) string {
	var ways []string
	if old.Severity != report.Error && seen.Severity == report.Error && !old.WarningOnly {
		ways = append(ways, "it was a warning")
	}
	if seen.Alike > old.Alike {
		ways = append(ways, fmt.Sprintf("%d elements have it, up from %d", seen.Alike+1, old.Alike+1))
	}
	var fresh []string
	before, now := old.amounts(), seen.amounts()
	growth, grown := seen.tolerance(), ""
	for _, c := range inOrder(now) {
		was, known := before[c]
		if here := seen.reported(c, now[c]); !known && !c.Swept {
			fresh = append(fresh, display.DescribeCell(here))
		} else if known && now[c]-was > growth && !onlyCorrected(old, seen, was) {
			growth, grown = now[c]-was, fmt.Sprintf("%s at %s, up from %s", display.Amount(here), display.DescribeCell(here), display.Amount(old.reported(c, was)))
		}
	}
	if grown != "" {
		ways = append(ways, grown)
	}
	if len(fresh) > 0 {
		ways = append(ways, "now also at "+firstFew(fresh))
	}
	if wider := uncovered(seen.Widths, old.Widths); len(wider) > 0 {
		ways = append(ways, "now also at "+display.DescribeWidths(wider))
	}
	return strings.Join(ways, "; ")
}

// onlyCorrected reports whether an amount differs only because earlier releases stored another. They stored none for
// static-vh, and for clamp-floor that of 360 px at every viewport. The message of clamp-floor gives its sizes at 360 px.
func onlyCorrected(old, seen *entry, was float64) bool {
	return old.Rule == "static-vh" && was == 0 || old.Rule == "clamp-floor" && old.Message == seen.Message
}

// hasShrunk looks only at the cells that both have, since the run may have had fewer viewports.
func hasShrunk(old, seen *entry) bool {
	before := old.amounts()
	for c, amount := range seen.amounts() {
		if before[c]-amount > seen.tolerance() && !onlyCorrected(old, seen, before[c]) {
			return true
		}
	}
	return false
}

func firstFew(names []string) string {
	const maxListed = 3
	if len(names) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:maxListed], ", "), len(names)-maxListed)
	}
	return strings.Join(names, ", ")
}

// uncovered gives the parts of the ranges that lie more than the tolerance outside the known ones.
func uncovered(ranges, known []report.Widths) []report.Widths {
	var rest []report.Widths
	for _, each := range ranges {
		beyond, exact := []report.Widths{each}, []report.Widths{each}
		for _, cover := range known {
			beyond = without(beyond, report.Widths{From: cover.From - tolerancePx, To: cover.To + tolerancePx})
			exact = without(exact, cover)
		}
		if len(beyond) > 0 {
			rest = slices.Concat(rest, exact)
		}
	}
	return rest
}

func without(ranges []report.Widths, removed report.Widths) (rest []report.Widths) {
	for _, each := range ranges {
		if each.From < removed.From {
			rest = append(rest, report.Widths{From: each.From, To: min(each.To, removed.From-1)})
		}
		if each.To > removed.To {
			rest = append(rest, report.Widths{From: max(each.From, removed.To+1), To: each.To})
		}
	}
	return rest
}

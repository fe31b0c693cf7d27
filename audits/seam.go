package audits

import (
	"context"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/content"
	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

const seamHeight = 800

// Seam is one or two widths at which the page's media queries answer as they do at neither neighbour.
type Seam struct{ From, To int }

// Cell is that in which a gap at the seam is reported.
func (s Seam) Cell() matrix.Cell { return s.cellAt(s.From) }

// cellAt keeps one kind of device for all the widths, so that nothing but the width differs.
func (s Seam) cellAt(width int) matrix.Cell {
	viewport, _ := matrix.ParseViewport(fmt.Sprintf("%dx%d", s.From, seamHeight))
	viewport.ID, viewport.Width = fmt.Sprintf("%dx%d", width, seamHeight), width
	return matrix.NewCell(viewport)
}

// The positions of a seam's sides. The seam itself is measured last, so that a picture can be taken of it.
const (
	below = iota
	above
	atSeam
)

// Seam looks for a breakpoint-gap. If it finds one, the session shows the seam's cell afterwards, as it is in the measurement.
func (j *Judge) Seam(ctx context.Context, seam Seam) (Verdict, *contract.Measurement, error) {
	first, measured, err := j.measureSides(ctx, seam, func(int, content.Side) error { return nil })
	if !measured {
		return j.undecidedSeam(seam), nil, err
	}
	gap, found := content.GapAt(first[below], first[atSeam], first[above])
	if !found {
		return Verdict{}, nil, nil
	}
	// The second round names the elements where they show, and proves that the gap is no accident of timing.
	var named [2][]contract.Detail
	second, measured, err := j.measureSides(ctx, seam, func(at int, side content.Side) error {
		prober := probe.New(ctx, j.renderer, side.Tree)
		for owner, keys := range [2][]uint64{gap.Below, gap.Above} {
			if gap.Missing && at == owner {
				named[owner] = prober.Describe(namesakes(side, keys, first[atSeam])...)
			} else if !gap.Missing && at == atSeam {
				named[owner] = prober.Describe(namesakes(side, keys, first[1-owner])...)
			}
		}
		return prober.Err()
	})
	if !measured {
		return j.undecidedSeam(seam), nil, err
	}
	if again, found := content.GapAt(second[below], second[atSeam], second[above]); !found || again.Missing != gap.Missing || len(named[below]) == 0 || len(named[above]) == 0 {
		return Verdict{}, nil, nil
	}
	return j.seamVerdict(seam, gap, second, named), second[atSeam].Measurement, nil
}

func (j *Judge) measureSides(ctx context.Context, seam Seam, visit func(int, content.Side) error) (sides [3]content.Side, measured bool, err error) {
	for at, width := range [3]int{below: seam.From - 1, above: seam.To + 1, atSeam: seam.From} {
		view, err := j.measureForComparison(ctx, seam.cellAt(width))
		if view == nil {
			return sides, false, err
		}
		sides[at] = content.NewSide(view)
		if err := visit(at, sides[at]); err != nil {
			return sides, false, err
		}
	}
	return sides, true, nil
}

// namesakes gives the first few boxes that hold the nodes with these keys, and that the other side does not show.
func namesakes(side content.Side, keys []uint64, other content.Side) (nodes []geometry.NodeID) {
	const few = 5
	for _, key := range keys {
		if id, isShown := side.NodeOf[key]; isShown && len(nodes) < few && !slices.Contains(nodes, side.Outermost(id, other)) {
			nodes = append(nodes, side.Outermost(id, other))
		}
	}
	return nodes
}

func (j *Judge) undecidedSeam(seam Seam) Verdict {
	return j.SeamUndecided(seam, fmt.Sprintf("the page could not be measured around %d px, where its media queries meet", seam.From))
}

// SeamUndecided is the verdict on a seam that was not checked.
func (j *Judge) SeamUndecided(seam Seam, reason string) Verdict {
	return Verdict{Gaps: []Gap{{Rule: breakpointGap.ID, WarningOnly: j.options.SeverityOf(*breakpointGap, seam.Cell()) == Warning, Reason: reason}}}
}

func (j *Judge) seamVerdict(seam Seam, gap content.Gap, sides [3]content.Side, named [2][]contract.Detail) (verdict Verdict) {
	all := slices.Concat(named[below], named[above])
	for _, allowance := range j.options.Allowed {
		if allowance.Covers(breakpointGap.ID, named[below][0]) || allowance.Covers(breakpointGap.ID, named[above][0]) {
			return Verdict{Allowed: []Allowance{allowance}}
		}
	}
	widths, other := fmt.Sprintf("exactly %d px", seam.From), named[above][0].Selector
	if seam.To > seam.From {
		widths = fmt.Sprintf("%d and %d px", seam.From, seam.To)
	}
	f := Finding{
		Rule: breakpointGap.ID, Severity: j.options.SeverityOf(*breakpointGap, seam.Cell()), Hint: breakpointGap.Hint, Element: all[0],
		Related: slices.DeleteFunc(all[1:], func(detail contract.Detail) bool { return detail.Selector == all[0].Selector }),
		Amount:  float64(seam.To - seam.From + 1), Unit: "px", Evidence: seamEvidence(gap, sides),
	}
	switch isOne := other == f.Element.Selector; {
	case isOne && gap.Missing:
		f.Message = fmt.Sprintf("at %s wide this is hidden, though it shows just below and just above", widths)
	case isOne:
		f.Message = fmt.Sprintf("at %s wide this shows, though it is hidden just below and just above", widths)
	case gap.Missing:
		f.Message = fmt.Sprintf("at %s wide, both this and %s are hidden; one shows just below, and the other just above", widths, other)
	default:
		f.Message = fmt.Sprintf("at %s wide, both this and %s show; only one does just below and just above", widths, other)
	}
	return Verdict{Findings: []Finding{f}}
}

// seamEvidence points at what shows twice, or else at the box from which something is missing.
func seamEvidence(gap content.Gap, sides [3]content.Side) *Evidence {
	seam := sides[atSeam]
	if !gap.Missing {
		one, other := seam.Outermost(seam.NodeOf[gap.Below[0]], sides[above]), seam.Outermost(seam.NodeOf[gap.Above[0]], sides[below])
		return &Evidence{Culprit: one, Victim: other}
	}
	for id := range sides[below].Lineage(sides[below].NodeOf[gap.Below[0]], geometry.Root) {
		if holder, isShown := seam.NodeOf[sides[below].KeyOf(id)]; isShown {
			return &Evidence{Culprit: holder, Victim: holder}
		}
	}
	return &Evidence{}
}

package engine

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

const (
	sweepHeight = 800
	// A sweep tries widths this share apart, and closes in wherever two neighbours differ. A fault that no
	// breakpoint bounds, and that spans less, can be missed.
	sweepStride = 0.04
	// firstDesktop is where a bare size stops being a phone.
	firstDesktop = 600
)

// sweep is the widths that were laid out, and what was found at each.
type sweep struct {
	report.Widths
	tried map[int]*sweptWidth
}

type sweptWidth struct {
	judgedCell
	// likeness is equal for widths that have the same faults under the same conditions.
	likeness string
}

func (v *visit) sweepWidths(ctx context.Context) error {
	found, err := withRetry(ctx, v.Runner, 0, func(ctx context.Context, process *renderer) (sweep, error) {
		session, closeSession, err := v.open(ctx, process, nil)
		if err != nil {
			return sweep{}, err
		}
		defer closeSession()
		options := v.Options.Audit
		options.Categories = []matrix.Category{matrix.Overflow}
		l := &lane{visit: v, info: process.info, session: session, noted: session, judge: audits.NewJudge(process.info, session, options)}
		return search(*v.Sweep, func(width int) (*sweptWidth, []float64, error) { return l.tryWidth(ctx, width) })
	})
	if err != nil {
		return fmt.Errorf("in the sweep: %w", err)
	}
	v.swept = found
	return nil
}

func (l *lane) tryWidth(ctx context.Context, width int) (tried *sweptWidth, breakpoints []float64, err error) {
	row, err := matrix.ParseViewport(fmt.Sprintf("%dx%d", width, sweepHeight))
	if err != nil {
		return nil, nil, err
	}
	tried = &sweptWidth{judgedCell: judgedCell{cell: plainCell(row), rank: len(l.cells) + width}}
	var offers contract.Survey
	if err = l.judgeCell(ctx, &tried.judgedCell); err == nil && l.info.Can(contract.Surveys) {
		limited, cancel := l.limit(ctx)
		defer cancel()
		offers, err = survey(limited, l.session)
	}
	traits := []string{offers.Regime}
	for _, f := range tried.verdict.Findings {
		traits = append(traits, fmt.Sprint(f.Rule, f.Severity, f.Element.Selector))
	}
	tried.likeness = strings.Join(traits, "\n")
	return tried, offers.Breakpoints, err
}

// search tries the ends, both sides of each breakpoint, and a stride between, and then halves each gap whose ends
// differ until they are neighbours.
func search(widths report.Widths, try func(width int) (*sweptWidth, []float64, error)) (sweep, error) {
	s := sweep{widths, map[int]*sweptWidth{}}
	queue := []int{widths.From, widths.To, firstDesktop - 1, firstDesktop}
	for len(queue) > 0 {
		width := queue[0]
		if queue = queue[1:]; width >= widths.From && width <= widths.To && s.tried[width] == nil {
			tried, breakpoints, err := try(width)
			if err != nil {
				return s, err
			}
			s.tried[width] = tried
			for _, at := range breakpoints {
				queue = append(queue, int(math.Ceil(at))-1, int(math.Floor(at)), int(math.Floor(at))+1)
			}
		}
		if len(queue) == 0 {
			queue = s.gaps()
		}
	}
	return s, nil
}

func (s sweep) gaps() (middles []int) {
	widths := slices.Sorted(maps.Keys(s.tried))
	for i, high := range widths[1:] {
		low := widths[i]
		stride := max(1, int(sweepStride*float64(low)))
		if high-low > stride {
			middles = append(middles, low+stride)
		} else if high-low > 1 && s.tried[low].likeness != s.tried[high].likeness {
			middles = append(middles, (low+high)/2)
		}
	}
	return middles
}

// addSweep gives each finding of category A its ranges, and the cell at which each starts.
func (m *merger) addSweep(s sweep) *report.Sweep {
	if s.tried == nil {
		return nil
	}
	widths, last := slices.Sorted(maps.Keys(s.tried)), map[int]int{}
	for i, width := range widths {
		c := s.tried[width].judgedCell
		for j, f := range c.verdict.Findings {
			if rule, _ := audits.Lookup(f.Rule); rule.Category == "" {
				continue
			}
			at := m.addPictured(c, j)
			merged := &m.part.Findings[at]
			if before, seen := last[at]; seen && before >= widths[max(0, i-1)] {
				merged.Widths[len(merged.Widths)-1].To = width
			} else {
				merged.Widths = append(merged.Widths, report.Widths{From: width, To: width})
				m.addCell(at, c, j)
			}
			last[at] = width
		}
		m.addRest(c.verdict, report.Cell{Viewport: fmt.Sprintf("%d:%d", s.From, s.To), Chrome: c.cell.Chrome.ID, State: c.cell.State})
	}
	return &report.Sweep{Widths: s.Widths, Layouts: len(widths)}
}

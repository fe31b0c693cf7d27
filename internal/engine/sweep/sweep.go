// Package sweep searches a range of viewport widths for those at which a page overflows, or has a fault in its content.
package sweep

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/judging"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

const (
	height = 800
	// A sweep tries widths this share apart, and closes in wherever two neighbours differ. A problem that no
	// breakpoint bounds, and that spans less, can be missed.
	stride = 0.04
	// firstDesktop is where a bare size stops being a phone.
	firstDesktop = 600
)

// Sweep is the widths that were laid out, and what was found at each.
type Sweep struct {
	report.Widths
	Results map[int]*judging.Result
	// signatures are equal for widths that have the same findings under the same conditions.
	signatures map[int]string
}

// Run tries the ends, both sides of each breakpoint, and a stride between, and then halves each gap whose ends
// differ until they are neighbours. The results' ranks come after firstRank.
func Run(ctx context.Context, session judging.Session, widths report.Widths, firstRank int) (*Sweep, error) {
	s := &Sweep{widths, map[int]*judging.Result{}, map[int]string{}}
	categories := []matrix.Category{matrix.Overflow}
	if slices.Contains(session.Rules.CategoriesOn(), matrix.Content) {
		categories = append(categories, matrix.Content)
	}
	var offers contract.Survey
	session.Rules.Categories = categories
	session.Collectors = append(slices.Clone(session.Collectors), func(ctx context.Context, _ *judging.Result, _ *contract.Measurement) (err error) {
		if session.Info.Can(contract.Surveys) {
			offers, err = session.Target.(contract.Surveyor).Survey(ctx)
		}
		return err
	})
	err := judging.Cells(ctx, session, func(judge func(*judging.Result) bool) {
		for queue := []int{widths.From, widths.To, firstDesktop - 1, firstDesktop}; len(queue) > 0; {
			width := queue[0]
			if queue = queue[1:]; width >= widths.From && width <= widths.To && s.Results[width] == nil {
				result := &judging.Result{Cell: cellAt(width), Rank: firstRank + width}
				if !judge(result) {
					return
				}
				s.Results[width], s.signatures[width] = result, signature(result, offers.Regime)
				for _, at := range offers.Breakpoints {
					queue = append(queue, int(math.Ceil(at))-1, int(math.Floor(at)), int(math.Floor(at))+1)
				}
			}
			if len(queue) == 0 {
				queue = s.nextWidths()
			}
		}
	})
	return s, err
}

// cellAt needs a width that --sweep accepts.
func cellAt(width int) matrix.Cell {
	viewport, _ := matrix.ParseViewport(fmt.Sprintf("%dx%d", width, height))
	return matrix.NewCell(viewport)
}

func signature(result *judging.Result, regime string) string {
	traits := []string{regime}
	for _, f := range result.Verdict.Findings {
		traits = append(traits, fmt.Sprint(f.Rule, f.Severity, f.Element.Selector))
	}
	return strings.Join(traits, "\n")
}

// Tried lists, in order, the widths that were laid out.
func (s *Sweep) Tried() []int { return slices.Sorted(maps.Keys(s.Results)) }

// nextWidths has one for each gap that is still too wide, or whose ends differ.
func (s *Sweep) nextWidths() (next []int) {
	widths := s.Tried()
	for i, high := range widths[1:] {
		low := widths[i]
		step := max(1, int(stride*float64(low)))
		if high-low > step {
			next = append(next, low+step)
		} else if high-low > 1 && s.signatures[low] != s.signatures[high] {
			next = append(next, (low+high)/2)
		}
	}
	return next
}

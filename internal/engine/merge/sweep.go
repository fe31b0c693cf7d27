package merge

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/engine/judging"
	"github.com/koder-dev/koder-audit/internal/engine/sweep"
	"github.com/koder-dev/koder-audit/internal/report"
)

// addSweep gives each finding of categories A and F its ranges, and the cell at which each starts.
func (m *merger) addSweep(s *sweep.Sweep, results []*judging.Result) *report.Sweep {
	if s == nil {
		return nil
	}
	for _, result := range results {
		if seam := result.Seam; seam != nil && len(result.Verdict.Findings) > 0 {
			merged := &m.part.Findings[m.addFinding(result.Verdict.Findings[0])]
			merged.Widths = append(merged.Widths, report.Widths{From: seam.From, To: seam.To})
		}
	}
	widths, last := s.Tried(), map[int]int{}
	for i, width := range widths {
		result := s.Results[width]
		for j, f := range result.Verdict.Findings {
			if rule, _ := audits.Lookup(f.Rule); rule.Category == "" {
				continue
			}
			at := m.addPictured(result, j)
			merged := &m.part.Findings[at]
			if before, seen := last[at]; seen && before >= widths[max(0, i-1)] {
				merged.Widths[len(merged.Widths)-1].To = width
			} else {
				merged.Widths = append(merged.Widths, report.Widths{From: width, To: width})
				m.addCell(at, result, j)
			}
			last[at] = width
		}
		wholeRange := report.CellOf(result.Cell.ID())
		wholeRange.Viewport = fmt.Sprintf("%d:%d", s.From, s.To)
		m.addRest(result.Verdict, wholeRange)
	}
	return &report.Sweep{Widths: s.Widths, Layouts: len(widths)}
}

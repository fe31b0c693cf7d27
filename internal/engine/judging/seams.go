package judging

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
)

// maxSeams bounds those of one page, since each costs three layouts.
const maxSeams = 16

// SeamsIn lists, in order, the widths at which the results say that media queries meet.
func SeamsIn(results []*Result) (seams []audits.Seam) {
	for _, result := range results {
		seams = append(seams, result.Verdict.Seams...)
	}
	slices.SortFunc(seams, func(a, b audits.Seam) int { return cmp.Or(a.From-b.From, a.To-b.To) })
	return slices.Compact(seams)
}

// Seams judges each of them. The results' ranks start at first.
func Seams(ctx context.Context, s Session, seams []audits.Seam, first int) (results []*Result, err error) {
	judge := audits.NewJudge(s.Info, s.Target, s.Rules)
	for i, seam := range seams {
		result := &Result{Cell: seam.Cell(), Rank: first + i, Seam: &seam}
		if results = append(results, result); i == maxSeams {
			result.Verdict = judge.SeamUndecided(seam, fmt.Sprintf("only the first %d widths at which media queries meet are checked", maxSeams))
			break
		}
		verdict, measurement, err := judge.Seam(ctx, seam)
		if result.Verdict = verdict; err == nil && measurement != nil {
			collecting, cancel := supervisor.Limit(ctx, s.Rules.Timeout)
			err = s.collect(collecting, result, measurement)
			cancel()
		}
		if err != nil {
			return nil, err
		}
		result.placePictures()
	}
	return results, nil
}

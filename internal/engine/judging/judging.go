// Package judging has the one function that measures cells on a session and applies the rules to them. Audits, replays,
// sweeps and conformance runs all go through it.
package judging

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/discover"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/snapshot"
	"github.com/koder-dev/koder-audit/matrix"
)

// Result is one cell and what was made of it. All but Cell and Rank is empty until it has been judged.
type Result struct {
	Cell matrix.Cell
	// Rank is its place in the order of the page's report.
	Rank    int
	Verdict audits.Verdict
	// Pictures draw the verdict's findings, by position. Few are ever called.
	Pictures map[int]func() *report.Picture
	Snapshot *snapshot.Cell
	Openers  []discover.Set
	// Shape tells its tree from another, if it has been collected.
	Shape uint64
	// Scripted is set if the page runs code of its own.
	Scripted bool
	Notices  []contract.Notice
	// Seam is set if the cell was judged only for the media queries that meet at its width.
	Seam *audits.Seam

	// taken holds the pictures until the candidates are decided.
	taken map[*audits.Evidence]func() *report.Picture
}

func (r *Result) placePictures() {
	r.Pictures = map[int]func() *report.Picture{}
	for i, f := range r.Verdict.Findings {
		if draw := r.taken[f.Evidence]; draw != nil {
			r.Pictures[i] = draw
		}
	}
	r.taken = nil
}

// Pending gives a Result for each cell, with ranks that start at first.
func Pending(cells []matrix.Cell, first int) []*Result {
	results := make([]*Result, len(cells))
	for i, cell := range cells {
		results[i] = &Result{Cell: cell, Rank: first + i}
	}
	return results
}

// Collector takes from the page something that the run wants beside a verdict, while the page still shows the cell.
type Collector func(context.Context, *Result, *contract.Measurement) error

// Session is an open target, and how to judge it.
type Session struct {
	Info   contract.Info
	Target contract.Session
	// Rules.Timeout bounds each call on the target.
	Rules audits.Options
	// Prepare, if it is set, sees each measurement before the rules do. It may change or refuse it.
	Prepare    func(*contract.Measurement) error
	Collectors []Collector
	// Undecidable, if it is set, is an error that leaves a cell undecided and does not end the work.
	Undecidable error
}

// Cells fills in each result before it asks for the next. A viewport's plain cell must come before its chrome states.
// It stops at the first error, unless that is Undecidable: the first of those is returned at the end.
func Cells(ctx context.Context, s Session, results iter.Seq[*Result]) error {
	judge := audits.NewJudge(s.Info, s.Target, s.Rules)
	var firstUndecided, plainErr error
	for result := range results {
		if result.Cell.Plain() {
			plainErr = nil
		}
		wanted, gap := judge.Wants(result.Cell)
		if gap != nil {
			result.Verdict.Gaps = []audits.Gap{*gap}
		}
		if !wanted {
			continue
		}
		// The other cells are judged against the plain one, so without it they are undecided too.
		err := plainErr
		if err == nil {
			err = s.judgeCell(ctx, judge, result)
		}
		if err == nil {
			continue
		} else if !errors.Is(err, s.Undecidable) {
			return err
		}
		result.Verdict = audits.Verdict{Gaps: []audits.Gap{{Reason: err.Error()}}}
		firstUndecided = cmp.Or(firstUndecided, fmt.Errorf("at %s, %w", result.Cell, err))
		if result.Cell.Plain() {
			plainErr = err
		}
	}
	return firstUndecided
}

func (s Session) judgeCell(ctx context.Context, judge *audits.Judge, result *Result) error {
	measuring, cancel := supervisor.Limit(ctx, s.Rules.Timeout)
	defer cancel()
	measurement, err := s.Target.Measure(measuring, result.Cell)
	if err == nil && s.Prepare != nil {
		err = s.Prepare(measurement)
	}
	if err != nil {
		return err
	}
	result.Scripted, result.Notices = measurement.Scripted, measurement.Notices
	verdict, err := judge.Cell(ctx, result.Cell, measurement)
	if err != nil {
		return err
	}
	if result.Verdict = verdict; verdict.Failure != "" {
		return fmt.Errorf("at %s, %s", result.Cell, verdict.Failure)
	}
	collecting, cancel := supervisor.Limit(ctx, s.Rules.Timeout)
	defer cancel()
	if err := s.collect(collecting, result, measurement); err != nil {
		return err
	}
	defer result.placePictures()
	// It loads the page again, so it comes after all that needs this tree.
	return judge.Confirm(ctx, result.Cell, &result.Verdict)
}

func (s Session) collect(ctx context.Context, result *Result, measurement *contract.Measurement) error {
	for _, collect := range s.Collectors {
		if err := collect(ctx, result, measurement); err != nil {
			return err
		}
	}
	return nil
}

package engine

import (
	"context"
	"fmt"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/snapshot"
	"github.com/koder-dev/koder-audit/matrix"
)

// judgedCell is one cell and what was made of it. The verdict is empty until it has been judged.
type judgedCell struct {
	cell matrix.Cell
	// rank is its place in the order of the page's report.
	rank    int
	verdict audits.Verdict
	// pictures draw the verdict's findings, by position. Few are ever called for.
	pictures map[int]func() *report.Picture
	snapshot *snapshot.Cell
	openers  []openerSet
}

// lane is one session, and the judge that follows it.
type lane struct {
	*visit
	info contract.Info
	// noted is the session as the recorder hears it, if there is one.
	session, noted contract.Session
	judge          *audits.Judge
	// The plain cells of a lane may be kept as snapshots, and searched for controls that open something.
	keeps, explores bool
}

func (v *visit) newLane(info contract.Info, session contract.Session, p pass) *lane {
	l := &lane{
		visit: v, info: info, session: session, noted: session,
		keeps: v.Snapshots.Folder != "", explores: v.Discover && p.state == matrix.DefaultState && info.Can(contract.Surveys) && !v.page.Recorded,
	}
	if v.recorder != nil {
		l.noted = v.recorder.Wrap(session)
	}
	l.judge = audits.NewJudge(info, l.noted, v.Options.Audit)
	return l
}

func (l *lane) judgeCell(ctx context.Context, c *judgedCell) error {
	wanted, gap := l.judge.Wants(c.cell)
	if gap != nil {
		c.verdict.Gaps = []audits.Gap{*gap}
	}
	if !wanted {
		return nil
	}
	return l.examine(ctx, c)
}

func (l *lane) examine(ctx context.Context, c *judgedCell) error {
	limited, cancel := l.limit(ctx)
	defer cancel()
	measurement, err := l.noted.Measure(limited, c.cell)
	if err == nil {
		err = l.checkStillLoggedIn(measurement.Notices)
	}
	if err != nil {
		return err
	}
	for i, notice := range measurement.Notices {
		// A message may cut an address short, in mid-secret.
		measurement.Notices[i].Subject, measurement.Notices[i].Detail = l.secrets.hide(notice.Subject), l.secrets.hide(notice.Detail)
	}
	verdict, err := l.judge.Cell(ctx, c.cell, measurement)
	if err != nil {
		return err
	}
	if c.verdict = verdict; verdict.Failure != "" {
		return fmt.Errorf("at %s, %s", c.cell, verdict.Failure)
	}
	if err := l.takeExtras(ctx, c, measurement); err != nil {
		return err
	}
	// It loads the page again, so it comes after all that needs this tree.
	return l.judge.Confirm(ctx, c.cell, &c.verdict)
}

// takeExtras gets from the page what the run wants beside a verdict.
func (l *lane) takeExtras(ctx context.Context, c *judgedCell, measurement *contract.Measurement) (err error) {
	ctx, cancel := l.limit(ctx)
	defer cancel()
	if l.keeps && c.cell.Plain() {
		taken, err := snapshot.Take(ctx, l.info, l.noted, c.cell, measurement)
		if err != nil {
			return err
		}
		c.snapshot = &taken
	}
	if l.explores && c.cell.Plain() {
		if c.openers, err = l.findOpeners(ctx, measurement.Tree, c.verdict.Covered); err != nil {
			return err
		}
	}
	return l.takePictures(ctx, c, measurement)
}

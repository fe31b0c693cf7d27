package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/recording"
	"github.com/koder-dev/koder-audit/matrix"
)

// replay judges recorded trees in the name of the page that they were recorded from.
func (v *visit) replay(ctx context.Context) []error {
	recorded, err := recording.Load(v.page.Location)
	if err != nil {
		return []error{err}
	}
	v.where.target = recorded.Target
	cells := slices.DeleteFunc(recorded.Cells(), func(cell matrix.Cell) bool { return v.RowsChosen && !slices.Contains(v.Rows, cell.Viewport) })
	var rows []matrix.Viewport
	for _, cell := range cells {
		rows = addNew(rows, cell.Viewport)
	}
	options := v.Options.Audit
	var errs []error
	options.Categories, errs = v.recordedShare(recorded, rows)
	v.noteUnrecordedSettings(recorded, cells)
	if len(options.Categories) == 0 {
		return errs
	}
	// One error says enough: the report lists each cell that was left undecided.
	var unanswered error
	for _, p := range recordedPasses(cells) {
		p.ownScreens = recorded.Info.Can(contract.OwnScreens)
		l := v.newLane(recorded.Info, recorded.Session(), p)
		l.judge = audits.NewJudge(l.info, l.session, options)
		for _, row := range p.rows {
			if err := l.replayRow(ctx, p.state, p.cells(row, options.Categories)); errors.Is(err, recording.ErrUnanswered) {
				unanswered = cmp.Or(unanswered, err)
			} else if err != nil {
				return []error{err}
			}
		}
	}
	return append(errs, unanswered)
}

// replayRow leaves undecided each cell that asks what the recording cannot answer, and returns the first such
// question. The other cells are judged against the plain one, so without it they are undecided too.
func (l *lane) replayRow(ctx context.Context, state string, plan []matrix.Cell) (unanswered error) {
	var lacking error
	for _, cell := range plan {
		cell.State = state
		c := judgedCell{cell: cell, rank: len(l.cells)}
		err := lacking
		if wanted, _ := l.judge.Wants(cell); !wanted || lacking == nil {
			err = l.judgeCell(ctx, &c)
		}
		if errors.Is(err, recording.ErrUnanswered) {
			c.verdict = audits.Verdict{Gaps: []audits.Gap{{Reason: err.Error()}}}
			if unanswered == nil {
				unanswered = fmt.Errorf("at %s, %w", cell, err)
			}
			if cell.Plain() {
				lacking = err
			}
		} else if err != nil {
			return err
		}
		l.cells = append(l.cells, c)
	}
	return unanswered
}

// recordedShare gives the categories that can be judged. A row or category that the recording lacks is an error if
// it was asked for by name, and is otherwise listed as skipped.
func (v *visit) recordedShare(recorded *recording.Recording, rows []matrix.Viewport) (categories []matrix.Category, errs []error) {
	lack := func(what string, names []string, chosen bool) {
		message := fmt.Sprintf("the recording lacks %s %s", what, strings.Join(names, ", "))
		if len(names) > 0 && chosen {
			errs = append(errs, errors.New(message+": record it again with them, or leave them out"))
		} else if len(names) > 0 {
			v.note(report.Skipped, message)
		}
	}
	var lackedRows, lackedCategories []string
	asked := v.Options.Audit.Categories
	if len(asked) == 0 {
		asked = matrix.Categories()
	}
	for _, category := range asked {
		if slices.Contains(recorded.Categories, category) {
			categories = append(categories, category)
		} else {
			lackedCategories = append(lackedCategories, string(category))
		}
	}
	standardRowsApply := v.RowsChosen || !recorded.Info.Can(contract.OwnScreens)
	for _, row := range v.Rows {
		if standardRowsApply && !slices.Contains(rows, row) && len(matrix.Plan(row, categories)) > 0 {
			lackedRows = append(lackedRows, row.ID)
		}
	}
	lack("the viewports", lackedRows, v.RowsChosen)
	lack("the categories", lackedCategories, len(v.Options.Audit.Categories) > 0)
	if len(errs) == 0 {
		for _, failure := range v.unjudgedCategories(recorded.Info, rows) {
			errs = append(errs, errors.New(failure.Message))
		}
	}
	return categories, errs
}

// noteUnrecordedSettings lists what the run's settings ask of a page, and the recording cannot give.
func (v *visit) noteUnrecordedSettings(recorded *recording.Recording, cells []matrix.Cell) {
	if v.Discover || v.Sweep != nil {
		v.note(report.Skipped, "--discover and --sweep need the live page")
	}
	for _, state := range v.States {
		applies := state.Applies == nil || state.Applies(targets.Named(recorded.Target))
		if applies && !slices.ContainsFunc(cells, func(c matrix.Cell) bool { return c.State == state.Name }) {
			v.note(report.Skipped, "the recording lacks the state "+state.Name)
		}
	}
	for _, own := range v.Chrome {
		has := func(c matrix.Cell) bool {
			return c.Chrome.ID == own.ID && slices.Contains(v.ownChrome(c.Viewport), c.Chrome)
		}
		if slices.ContainsFunc(cells, func(c matrix.Cell) bool { return c.Viewport.Device == matrix.Phone }) && !slices.ContainsFunc(cells, has) {
			v.note(report.Skipped, fmt.Sprintf("the recording lacks the chrome state %s as it is now set", own.ID))
		}
	}
	for _, allowance := range v.Options.Audit.Allowed {
		// Without declarations there is no CSS, and an allowance names its element exactly.
		if recorded.Info.Can(contract.Declarations) && !slices.Contains(recorded.Selectors, allowance.Selector) {
			v.note(report.Skipped, fmt.Sprintf("the recording does not know what %s finds, so that allowance may spare too little: record it again", allowance.Selector))
		}
	}
}

// recordedPasses takes the states, rows and chrome from a recording's cells.
func recordedPasses(cells []matrix.Cell) (passes []pass) {
	chrome := map[matrix.Viewport][]matrix.Chrome{}
	for _, cell := range cells {
		if len(passes) == 0 || passes[len(passes)-1].state != cell.State {
			passes = append(passes, pass{state: cell.State, chrome: func(row matrix.Viewport) []matrix.Chrome { return chrome[row] }})
		}
		last := &passes[len(passes)-1]
		last.rows, chrome[cell.Viewport] = addNew(last.rows, cell.Viewport), addNew(chrome[cell.Viewport], cell.Chrome)
	}
	return passes
}

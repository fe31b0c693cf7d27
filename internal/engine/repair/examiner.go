package repair

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// outcome is one layout as the rules see it.
type outcome struct {
	*contract.Measurement
	concerns concerns
}

// find gives a finding as it is in this outcome.
func (o outcome) find(f audits.Finding) (audits.Finding, bool) {
	for _, same := range o.concerns.same(f) {
		if same.Evidence != nil {
			return same, true
		}
	}
	return f, false
}

// examiner judges the layouts of the page with one change.
type examiner struct {
	*lab
	change contract.StyleChange
	rules  audits.Options

	judge *audits.Judge
	// of is the session that judge asks, and plain the last plain cell that it saw.
	of    contract.Session
	plain matrix.Cell
}

// examine uses every rule of A to F, since a fix must not add a finding that this run happens not to look for. The slow
// rules of keyboard and touch (G) are used only when withInput is set.
func (l *lab) examine(change contract.StyleChange, withInput bool) *examiner {
	rules := l.Rules
	rules.Categories, rules.Explain, rules.Levels = matrix.Categories(), false, maps.Clone(rules.Levels)
	maps.DeleteFunc(rules.Levels, func(id string, level audits.Level) bool {
		rule, _ := audits.Lookup(id)
		return level == audits.LevelOff && rule.Category != matrix.Input
	})
	if withInput {
		rules.Categories = matrix.AllCategories()
	}
	rules.BlameOnlyToGroup = true
	// Candidates then stay candidates, and no other viewport is measured for them.
	rules.CompareAt = []matrix.Viewport{{}}
	return &examiner{lab: l, change: change, rules: rules}
}

func plainOf(cell matrix.Cell) matrix.Cell {
	plain := matrix.NewCell(cell.Viewport)
	plain.State = cell.State
	return plain
}

// at judges a cell, after the plain one if the rules compare the two.
func (e *examiner) at(ctx context.Context, cell matrix.Cell) (outcome, error) {
	if plain := plainOf(cell); cell.Chrome.Kind != matrix.NoChrome && (e.plain != plain || e.of != e.session) {
		if _, err := e.at(ctx, plain); err != nil {
			return outcome{}, err
		}
	}
	measurement, err := e.measure(ctx, cell, e.change)
	if err != nil {
		return outcome{}, err
	}
	if e.of != e.session {
		e.judge, e.of = audits.NewJudge(e.Info, e.session, e.rules), e.session
	}
	if cell.Plain() {
		e.plain = cell
	}
	verdict, err := e.judge.Cell(ctx, cell, measurement)
	if err == nil && verdict.Failure != "" {
		err = fmt.Errorf("at %s, %s", cell, verdict.Failure)
	}
	if err == nil && len(verdict.Covered) > 0 && e.change != unchanged {
		err = e.acceptModal(ctx, &verdict)
	}
	return outcome{measurement, concernsOf(verdict)}, err
}

// acceptModal allows for a repaired dialog blocking the page, so that what lies behind it is no longer checked. The
// subject itself must not be behind it.
func (e *examiner) acceptModal(ctx context.Context, verdict *audits.Verdict) error {
	nodes, err := ask(ctx, e.lab, contract.FindNodes, []string{e.subject})
	if len(nodes) == 1 && nodes[0] != geometry.Screen && !slices.Contains(verdict.Covered, nodes[0]) {
		verdict.Gaps = slices.DeleteFunc(verdict.Gaps, func(gap audits.Gap) bool { return gap.Rule == "" && gap.Element != nil })
	}
	return err
}

// audited gives what the audit found in a cell. It is false for a cell that the audit did not have.
func (l *lab) audited(cell matrix.Cell) (concerns, bool) {
	layout, found := l.layoutOf(cell)
	return concernsOf(layout.Verdict), found
}

// control judges the unchanged page just as a changed one is judged.
func (l *lab) control(ctx context.Context, cell matrix.Cell, withInput bool) (concerns, error) {
	if known, found := l.controls[cell]; found {
		return known, nil
	}
	before, err := l.examine(unchanged, withInput).at(ctx, cell)
	if err == nil {
		l.controls[cell] = before.concerns
	}
	return before.concerns, err
}

// adds reports whether a changed page has a finding that the page did not have. The audit's word is enough for most. It
// may have had fewer rules, and it has dropped the candidates that other viewports cleared.
func (e *examiner) adds(ctx context.Context, cell matrix.Cell, after []audits.Finding) (bool, error) {
	before, _ := e.audited(cell)
	if after = before.added(after); len(after) == 0 {
		return false, nil
	}
	before, err := e.control(ctx, cell, slices.Contains(e.rules.Categories, matrix.Input))
	return len(before.added(after)) > 0, err
}

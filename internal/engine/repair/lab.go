package repair

import (
	"context"
	"slices"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
	"github.com/koder-dev/koder-audit/matrix"
)

// lab measures a page, with and without a change of style. It has one session open at a time.
type lab struct {
	*Page
	// deadline is that of the current search. It is checked before each measurement, so that none is broken off.
	deadline time.Time

	session      contract.Session
	closeSession func()
	// cell and order are the last that the session was given.
	cell  matrix.Cell
	order order
	// scripted is set once the page has been seen to run scripts.
	scripted bool
	// misses counts, for each state, the resized pages in a row that differed from the audited one.
	misses map[string]int
	// home is the state of the current search. Only there is the changed page compared with the unchanged one.
	home string
	// subject is the selector of the element whose finding is being searched.
	subject string

	// trees and controls are those of the unchanged page.
	trees    map[matrix.Cell]*geometry.Tree
	controls map[matrix.Cell]concerns
}

type order struct {
	change contract.StyleChange
	resize bool
}

// unchanged is the change that leaves the page as it is.
var unchanged contract.StyleChange

func newLab(p *Page) *lab {
	return &lab{Page: p, closeSession: func() {}, misses: map[string]int{}, trees: map[matrix.Cell]*geometry.Tree{}, controls: map[matrix.Cell]concerns{}}
}

func (l *lab) close() {
	l.closeSession()
	l.session, l.closeSession, l.order = nil, func() {}, order{}
}

// ask puts a question about the last measurement.
func ask[Q, A any](ctx context.Context, l *lab, probe contract.Probe[Q, A], question Q) (A, error) {
	ctx, cancel := supervisor.Limit(ctx, l.Rules.Timeout)
	defer cancel()
	return probe.Ask(ctx, l.session, question)
}

func (l *lab) measure(ctx context.Context, cell matrix.Cell, change contract.StyleChange) (*contract.Measurement, error) {
	if !l.deadline.IsZero() && time.Now().After(l.deadline) {
		return nil, errOutOfTime
	}
	if l.session == nil || l.cell.State != cell.State {
		l.close()
		session, closeSession, err := l.Open(ctx, cell.State)
		if err != nil {
			return nil, err
		}
		l.session, l.closeSession = session, closeSession
	} else if l.resizes() && cell != l.cell {
		if err := l.resizeTo(ctx, cell); err != nil {
			return nil, err
		}
	}
	measurement, err := l.show(ctx, cell, change)
	if err == nil && change == unchanged && cell.Chrome.Kind == matrix.NoChrome {
		l.trees[cell] = measurement.Tree
	}
	return measurement, err
}

func (l *lab) show(ctx context.Context, cell matrix.Cell, change contract.StyleChange) (*contract.Measurement, error) {
	l.cell = cell
	if wanted := (order{change, l.resizes()}); wanted != l.order {
		changes := slices.DeleteFunc([]contract.StyleChange{change}, func(each contract.StyleChange) bool { return each == unchanged })
		if _, err := ask(ctx, l, contract.Restyle, contract.RestyleOrder{Changes: changes, Resize: wanted.resize}); err != nil {
			return nil, err
		}
		l.order = wanted
	}
	ctx, cancel := supervisor.Limit(ctx, l.Rules.Timeout)
	defer cancel()
	measurement, err := l.session.Measure(ctx, cell)
	l.scripted = l.scripted || err == nil && measurement.Scripted && l.Info.Can(contract.Experiments)
	return measurement, err
}

// maxMisses is how often in a row a resized page may differ from the audited one, before its state is always loaded.
const maxMisses = 3

// resizes is true for an app, which may take seconds to load, and must otherwise be loaded for every layout.
func (l *lab) resizes() bool {
	return l.scripted && l.cell.State == l.home && l.misses[l.cell.State] < maxMisses
}

// resizeTo brings the unchanged page to a cell. If its layout is then not the audited one, as when a menu has closed, the
// page is loaded again. A cell that the audit did not have is taken as it comes, and compared only with itself.
func (l *lab) resizeTo(ctx context.Context, cell matrix.Cell) error {
	measurement, err := l.show(ctx, cell, unchanged)
	if err != nil {
		return err
	}
	if layout, wasAudited := l.layoutOf(cell); !wasAudited || layout.Shape == ShapeOf(measurement.Tree) {
		l.misses[cell.State] = 0
		return nil
	}
	l.misses[cell.State]++
	return l.reload(ctx)
}

// reload has the next measurement load the page again.
func (l *lab) reload(ctx context.Context) error {
	ctx, cancel := supervisor.Limit(ctx, l.Rules.Timeout)
	defer cancel()
	return l.session.(contract.Experimenter).Reset(ctx)
}

// tree is that of the unchanged page.
func (l *lab) tree(ctx context.Context, cell matrix.Cell) (*geometry.Tree, error) {
	if l.trees[cell] == nil {
		if _, err := l.measure(ctx, cell, unchanged); err != nil {
			return nil, err
		}
	}
	return l.trees[cell], nil
}

package audits

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// pendingComparison decides one of a verdict's candidates.
type pendingComparison struct {
	finding.Comparison
	keys []uint64
}

// otherLayout is the plain page at another viewport. Its View is nil if it could not be measured.
type otherLayout struct {
	*visibility.View
	// byKey lists the nodes in the order of their keys, in far less memory than a map would take.
	byKey []geometry.NodeID
}

// comparisonMeasurer is a session that keeps what is only compared with apart from what is judged, as a recording does.
type comparisonMeasurer interface {
	MeasureForComparison(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error)
}

// compare turns the candidates into findings, or drops them. It measures another viewport only when one needs it.
func (j *Judge) compare(ctx context.Context, cell matrix.Cell, verdict *Verdict) error {
	candidates, pending := verdict.Candidates, j.pending
	verdict.Candidates, j.pending = nil, nil
	for i, f := range candidates {
		isRight, compared, err := j.isRightElsewhere(ctx, cell, pending[i])
		switch {
		case err != nil:
			return err
		case isRight:
		case pending[i].Required && compared:
			continue
		case pending[i].Required:
			verdict.Gaps = append(verdict.Gaps, Gap{Rule: f.Rule, Element: &f.Element, WarningOnly: f.Severity == Warning, Reason: "no other viewport could be compared with this one"})
			continue
		case compared:
			f.doubt("it is like this at every size, so it may be intentional")
		default:
			f.doubt("it may be intentional, and no other viewport could be compared")
		}
		verdict.Findings = append(verdict.Findings, f)
	}
	return nil
}

func (j *Judge) isRightElsewhere(ctx context.Context, cell matrix.Cell, c pendingComparison) (isRight, compared bool, err error) {
	for _, viewport := range j.options.CompareAt {
		if cell.Plain() && viewport == cell.Viewport {
			continue
		} else if c.Wider && viewport.Width <= cell.Viewport.Width && viewport != cell.Viewport {
			compared = true
			continue
		}
		plain := matrix.NewCell(viewport)
		plain.State = cell.State
		other, err := j.otherLayout(ctx, plain)
		if err != nil {
			return false, false, err
		} else if other.View == nil {
			continue
		}
		compared = true
		if nodes, found := other.find(c.keys); found && c.IsRight(other.View, nodes) {
			return true, true, nil
		}
	}
	return false, compared, nil
}

func (j *Judge) otherLayout(ctx context.Context, cell matrix.Cell) (*otherLayout, error) {
	if j.others[cell] == nil {
		view, err := j.measureForComparison(ctx, cell)
		if err != nil {
			return nil, err
		}
		j.others[cell] = &otherLayout{View: view}
	}
	return j.others[cell], nil
}

// measureForComparison gives no view and no error for a cell that the page cannot be brought to. Nobody asked for that
// cell, so its failure is not the page's.
func (j *Judge) measureForComparison(ctx context.Context, cell matrix.Cell) (*visibility.View, error) {
	limited, cancel := j.renderer.Limit(ctx)
	defer cancel()
	measure := j.renderer.Session.Measure
	if measurer, tellsApart := j.renderer.Session.(comparisonMeasurer); tellsApart {
		measure = measurer.MeasureForComparison
	}
	measurement, err := measure(limited, cell)
	if err == nil {
		return visibility.New(cell, measurement), nil
	} else if errors.Is(err, contract.ErrCrashed) {
		return nil, err
	}
	return nil, ctx.Err()
}

// keepForComparison spares a later cell the measuring of this one.
func (j *Judge) keepForComparison(view *visibility.View) {
	if view.Cell.Plain() && slices.Contains(j.options.CompareAt, view.Cell.Viewport) {
		j.others[view.Cell] = &otherLayout{View: view}
	}
}

func (o *otherLayout) find(keys []uint64) (nodes []geometry.NodeID, found bool) {
	if o.byKey == nil {
		o.byKey = make([]geometry.NodeID, len(o.Nodes))
		for id := range o.byKey {
			o.byKey[id] = geometry.NodeID(id)
		}
		slices.SortFunc(o.byKey, func(a, b geometry.NodeID) int { return cmp.Or(cmp.Compare(o.KeyOf(a), o.KeyOf(b)), cmp.Compare(b, a)) })
	}
	for _, key := range keys {
		at, found := slices.BinarySearchFunc(o.byKey, key, func(id geometry.NodeID, key uint64) int { return cmp.Compare(o.KeyOf(id), key) })
		if !found || !o.IsDrawn(o.byKey[at]) {
			return nil, false
		}
		nodes = append(nodes, o.byKey[at])
	}
	return nodes, true
}

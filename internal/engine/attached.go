package engine

import (
	"context"
	"errors"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// glanceWidth is a width at which no layout has a reason to leave anything out.
const glanceWidth = 1280

// Attached judges the app that a conformance driver has mounted. The renderer belongs to the caller, so it is
// never restarted, and it has one session at a time.
type Attached struct {
	runner   *Runner
	renderer *renderer
	chosen   []matrix.Viewport

	// These are settled on first use, since only a session can name a renderer's own screens.
	opening pass
	glanced matrix.Viewport
	gaps    []report.Skip
}

// Judged is one screen of the app, taken through the matrix.
type Judged struct {
	// State is what reports call it.
	State string
	cells []judgedCell
}

// Attach takes a surface that has been started. It is judged at those of the rows that are of its kind, terminal
// or not. If there are none, it is judged at its usual ones.
func Attach(surface contract.Surface, info contract.Info, rows []matrix.Viewport) *Attached {
	options := Options{Rows: matrix.Viewports(), Jobs: 1, Access: contract.Target{Location: contract.MountedApp}}
	return &Attached{runner: New(options), renderer: &renderer{Surface: surface, info: info}, chosen: rows}
}

func (a *Attached) visit(ctx context.Context) (*visit, error) {
	v := &visit{Runner: a.runner, where: location{secrets: a.runner.secrets}, access: a.runner.Access}
	if len(a.opening.rows) > 0 {
		return v, nil
	}
	p, err := v.passOn(a.renderer.info, func() ([]contract.Screen, error) { return v.askForScreens(ctx, a.renderer) })
	if err != nil {
		return nil, err
	} else if len(p.rows) == 0 {
		return nil, errors.New("the renderer names no screens")
	}
	a.glanced = p.rows[0]
	for _, row := range p.rows {
		if row.Width > a.glanced.Width && row.Width <= glanceWidth {
			a.glanced = row
		}
	}
	foreign := func(row matrix.Viewport) bool {
		return (row.Device == matrix.Terminal) != (a.glanced.Device == matrix.Terminal)
	}
	if chosen := slices.DeleteFunc(slices.Clone(a.chosen), foreign); len(chosen) > 0 {
		p.rows = chosen
	}
	a.opening, a.gaps = p, v.gaps
	return v, nil
}

// Glance measures the present screen once, and judges nothing.
func (a *Attached) Glance(ctx context.Context) (*geometry.Tree, error) {
	v, err := a.visit(ctx)
	if err != nil {
		return nil, err
	}
	session, closeSession, err := v.open(ctx, a.renderer, nil)
	if err != nil {
		return nil, err
	}
	defer closeSession()
	measurement, err := session.Measure(ctx, plainCell(a.glanced))
	if err != nil {
		return nil, err
	} else if measurement == nil || measurement.Tree == nil {
		return nil, errors.New("the renderer returned neither a tree nor an error")
	}
	return measurement.Tree, measurement.Tree.Validate()
}

// Judge takes the present screen through the matrix.
func (a *Attached) Judge(ctx context.Context) (Judged, error) {
	v, err := a.visit(ctx)
	if err != nil {
		return Judged{}, err
	}
	cells := v.plan(a.opening)
	batches := batch(cells)
	queue := make(chan []*judgedCell, len(batches))
	for _, each := range batches {
		queue <- each
	}
	close(queue)
	return Judged{cells: cells}, v.runLane(ctx, a.renderer, a.opening, queue)
}

// Report merges screens as the layout states of one target.
func (a *Attached) Report(target string, screens []Judged) report.Report {
	var cells []judgedCell
	for _, screen := range screens {
		for _, each := range screen.cells {
			each.cell.State = screen.State
			cells = append(cells, each)
		}
	}
	part := merge(location{target: target, secrets: a.runner.secrets}, cells, sweep{}, false)
	for _, gap := range a.gaps {
		gap.Target = target
		part.Skipped = append(part.Skipped, gap)
	}
	return part
}

package engine

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/secret"
	"github.com/koder-dev/koder-audit/internal/engine/judging"
	"github.com/koder-dev/koder-audit/internal/engine/location"
	"github.com/koder-dev/koder-audit/internal/engine/merge"
	"github.com/koder-dev/koder-audit/internal/engine/pace"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// fullWidth is a width at which no layout has a reason to leave anything out.
const fullWidth = 1280

// MountedApp judges the app that a conformance driver has mounted. The renderer belongs to the caller, so it is
// never restarted, and it has one session at a time.
type MountedApp struct {
	renderer *supervisor.Renderer
	chosen   []matrix.Viewport

	// These are settled on first use, since only a session can name a renderer's own screens.
	screens plan.Screens
	widest  matrix.Viewport
	skipped []report.Skip
}

// Judged is one screen of the app, judged in all its cells.
type Judged struct {
	// State is what reports call it.
	State   string
	results []*judging.Result
}

var mountedTarget = contract.Target{Location: contract.MountedApp}

// NewMountedApp takes a surface that has been started. It is judged at those of the viewports that are of its kind,
// terminal or not. If there are none, it is judged at its usual ones.
func NewMountedApp(surface contract.Surface, info contract.Info, viewports []matrix.Viewport) *MountedApp {
	return &MountedApp{renderer: &supervisor.Renderer{Surface: surface, Info: info}, chosen: viewports}
}

func (m *MountedApp) open(ctx context.Context) (contract.Session, func(), error) {
	if m.screens == nil {
		if err := m.settleScreens(ctx); err != nil {
			return nil, nil, err
		}
	}
	return m.renderer.Open(ctx, mountedTarget)
}

func (m *MountedApp) settleScreens(ctx context.Context) error {
	screens, skipped, err := chooseScreens(&Options{Viewports: matrix.Viewports()}, m.renderer.Info, func() (plan.Screens, error) {
		return askForScreens(ctx, m.renderer, mountedTarget)
	})
	if err != nil {
		return err
	} else if len(screens) == 0 {
		return errors.New("the renderer names no screens")
	}
	m.widest = screens[0].Viewport
	for _, viewport := range screens.Viewports() {
		if viewport.Width > m.widest.Width && viewport.Width <= fullWidth {
			m.widest = viewport
		}
	}
	chosen := slices.DeleteFunc(slices.Clone(m.chosen), func(viewport matrix.Viewport) bool {
		return (viewport.Device == matrix.Terminal) != (m.widest.Device == matrix.Terminal)
	})
	if len(chosen) > 0 && m.renderer.Info.Can(contract.OwnScreens) {
		screens = screens.At(chosen)
	} else if len(chosen) > 0 {
		screens = plan.Standard(chosen, nil)
	}
	m.screens, m.skipped = screens, skipped
	return nil
}

// Measure reads the present screen once, at a wide viewport, and judges nothing.
func (m *MountedApp) Measure(ctx context.Context) (*geometry.Tree, error) {
	session, closeSession, err := m.open(ctx)
	if err != nil {
		return nil, err
	}
	defer closeSession()
	measurement, err := session.Measure(ctx, matrix.NewCell(m.widest))
	if err != nil {
		return nil, err
	} else if measurement == nil || measurement.Tree == nil {
		return nil, errors.New("the renderer returned neither a tree nor an error")
	}
	return measurement.Tree, measurement.Tree.Validate()
}

// Judge applies the rules to the present screen, at every viewport.
func (m *MountedApp) Judge(ctx context.Context) (Judged, error) {
	session, closeSession, err := m.open(ctx)
	if err != nil {
		return Judged{}, err
	}
	defer closeSession()
	results := judging.Pending(m.screens.Cells(matrix.DefaultState, audits.Options{}), 0)
	return Judged{results: results}, judging.Share(ctx, pace.NewSlots(0), results, func(ctx context.Context, part iter.Seq[*judging.Result]) error {
		return judging.Cells(ctx, judging.Session{Info: m.renderer.Info, Target: session, Rules: audits.Options{CompareAt: comparedWith(m.screens.Viewports(), false)}}, part)
	})
}

// Report merges screens as the layout states of one target.
func (m *MountedApp) Report(target string, screens []Judged) report.Report {
	var results []*judging.Result
	for _, judged := range screens {
		for _, result := range judged.results {
			inState := *result
			inState.Cell.State = judged.State
			results = append(results, &inState)
		}
	}
	part := merge.Page(location.Location{Target: target, Secrets: &secret.Set{}}, results, nil, false)
	for _, skip := range m.skipped {
		skip.Target = target
		part.Skipped = append(part.Skipped, skip)
	}
	return part
}

package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/judging"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// references are the viewports that tell a fault from a design, those most likely to do so first.
var references = []string{"desktop-1280", "phone-360", "tablet-768", "desktop-1920", "phone-412"}

// comparedWith gives the viewports with which a layout state's cells are compared. A page that may not suit other sizes is
// compared only with those at which it is audited.
func comparedWith(audited []matrix.Viewport, anySize bool) (viewports []matrix.Viewport) {
	for _, id := range references {
		if viewport, _ := matrix.ParseViewport(id); anySize || slices.Contains(audited, viewport) {
			viewports = append(viewports, viewport)
		}
	}
	for _, viewport := range audited {
		if len(viewports) < len(references) && !slices.Contains(viewports, viewport) && viewport.Zoom() == "" {
			viewports = append(viewports, viewport)
		}
	}
	return viewports
}

// suitsAnySize is false where steps, a test or a device have set the page up for the sizes that the user chose.
func (a *pageAudit) suitsAnySize(info contract.Info, state string) bool {
	return state == matrix.DefaultState && len(a.target(nil).Steps) == 0 && !info.Can(contract.OwnScreens) && !a.options.Attached
}

// auditSeams looks at the widths at which the default state's media queries meet.
func (a *pageAudit) auditSeams(ctx context.Context) error {
	seams := judging.SeamsIn(a.results)
	if a.options.Attached {
		seams = a.withinAuditedWidths(seams)
	}
	if len(seams) == 0 || a.hasOwnViewport {
		return nil
	}
	results, err := supervisor.Retry(ctx, a.renderers, 0, func(ctx context.Context, renderer *supervisor.Renderer) ([]*judging.Result, error) {
		live, closeSession, err := a.open(ctx, renderer, nil)
		if err != nil {
			return nil, err
		}
		defer closeSession()
		return a.judgeSeams(ctx, renderer.Info, live, seams)
	})
	if a.results = append(a.results, results...); err != nil {
		return fmt.Errorf("at its breakpoints: %w", err)
	}
	return nil
}

// withinAuditedWidths keeps a test's page from a width that the test does not expect, at which a menu might close.
func (a *pageAudit) withinAuditedWidths(seams []audits.Seam) []audits.Seam {
	return slices.DeleteFunc(seams, func(seam audits.Seam) bool {
		within := slices.ContainsFunc(a.options.Viewports, func(v matrix.Viewport) bool { return v.Width <= seam.From }) &&
			slices.ContainsFunc(a.options.Viewports, func(v matrix.Viewport) bool { return v.Width >= seam.From })
		if !within {
			a.skip(report.InViewports, fmt.Sprintf("media queries meet at %d px, which lies outside the widths of the chosen viewports", seam.From)).Rule = "breakpoint-gap"
		}
		return !within
	})
}

func (a *pageAudit) judgeSeams(ctx context.Context, info contract.Info, target contract.Session, seams []audits.Seam) ([]*judging.Result, error) {
	session := a.session(info, target)
	if a.recorder != nil {
		session.Target = a.recorder.Wrap(target)
	}
	return judging.Seams(ctx, session, seams, len(a.results))
}

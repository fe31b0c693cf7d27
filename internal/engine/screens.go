package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// chooseScreens settles the viewports and chrome states of a page, with the viewports of the zooms last.
func chooseScreens(options *Options, info contract.Info, own func() (plan.Screens, error)) (plan.Screens, []report.Skip, error) {
	screens, skipped, err := unzoomedScreens(options, info, own)
	return screens.WithZooms(options.Audit.VariantsOn()), skipped, err
}

// unzoomedScreens are the run's, or else the renderer's own.
func unzoomedScreens(options *Options, info contract.Info, own func() (plan.Screens, error)) (screens plan.Screens, skipped []report.Skip, err error) {
	if !info.Can(contract.OwnScreens) {
		if at := slices.IndexFunc(options.Viewports, func(viewport matrix.Viewport) bool { return viewport.Device == matrix.Terminal }); at >= 0 {
			return nil, nil, fmt.Errorf("the renderer %s has no viewport %s: leave it out of --viewport", info.Name, options.Viewports[at].ID)
		}
		return plan.Standard(options.Viewports, options.Chrome), nil, nil
	}
	if screens, err = own(); err != nil {
		return nil, nil, err
	}
	if options.ViewportsChosen {
		screens = screens.At(options.Viewports)
	}
	categories := options.Audit.Categories
	if errs := plan.CheckCategories(categories, info, screens.Viewports()); len(errs) > 0 {
		return nil, nil, errs[0]
	}
	// A device whose bars are not known must not pass category B.
	for _, each := range screens {
		if !each.Viewport.Mobile() || len(each.Chrome) > 0 {
			continue
		}
		reason := fmt.Sprintf("category B (%s) needs the system bars of %s, which the renderer was not given", matrix.Overlap.Name(), each.Viewport.ID)
		if slices.Contains(categories, matrix.Overlap) {
			return nil, nil, errors.New(reason + ": give them, or leave B out of --category")
		} else if len(categories) == 0 {
			skipped = append(skipped, report.Skip{Kind: report.Skipped, Scope: report.InChrome, Reason: reason})
		}
	}
	return screens, skipped, nil
}

func askForScreens(ctx context.Context, renderer *supervisor.Renderer, target contract.Target) (plan.Screens, error) {
	session, closeSession, err := renderer.Open(ctx, target)
	if err != nil {
		return nil, err
	}
	defer closeSession()
	return session.(contract.Screener).Screens(ctx)
}

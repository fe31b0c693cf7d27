package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// openingPass settles the rows and chrome of a page: the run's, or the renderer's own.
func (v *visit) openingPass(ctx context.Context, info contract.Info) (pass, error) {
	return v.passOn(info, func() ([]contract.Screen, error) { return withRetry(ctx, v.Runner, v.Timeout, v.askForScreens) })
}

func (v *visit) passOn(info contract.Info, ownScreens func() ([]contract.Screen, error)) (pass, error) {
	p := pass{state: matrix.DefaultState, rows: v.Rows, chrome: v.ownChrome, ownScreens: info.Can(contract.OwnScreens)}
	if !p.ownScreens {
		if at := slices.IndexFunc(p.rows, func(row matrix.Viewport) bool { return row.Device == matrix.Terminal }); at >= 0 {
			return p, fmt.Errorf("the renderer %s has no row %s: leave it out of --viewport", info.Name, p.rows[at].ID)
		}
		return p, nil
	}
	screens, err := ownScreens()
	if err != nil {
		return p, err
	}
	chrome := map[matrix.Viewport][]matrix.Chrome{}
	var own []matrix.Viewport
	for _, screen := range screens {
		own, chrome[screen.Viewport] = append(own, screen.Viewport), screen.Chrome
	}
	if !v.RowsChosen {
		p.rows = own
	}
	p.chrome = func(row matrix.Viewport) []matrix.Chrome { return chrome[row] }
	if failures := v.unjudgedCategories(info, p.rows); len(failures) > 0 {
		return p, errors.New(failures[0].Message)
	}
	return p, v.noteUnknownChrome(p)
}

func (v *visit) askForScreens(ctx context.Context, process *renderer) ([]contract.Screen, error) {
	session, closeSession, err := v.open(ctx, process, nil)
	if err != nil {
		return nil, err
	}
	defer closeSession()
	return session.(contract.Screener).Screens(ctx)
}

// noteUnknownChrome keeps a device whose bars are not known from passing category B.
func (v *visit) noteUnknownChrome(p pass) error {
	categories := v.Options.Audit.Categories
	for _, row := range p.rows {
		if !row.Mobile() || len(p.chrome(row)) > 0 {
			continue
		}
		reason := fmt.Sprintf("category B needs the system bars of %s, which the renderer was not given", row.ID)
		if slices.Contains(categories, matrix.Overlap) {
			return errors.New(reason + ": give them, or leave B out of --category")
		} else if len(categories) == 0 {
			v.note(report.Skipped, reason)
		}
	}
	return nil
}

func (r *Runner) ownChrome(row matrix.Viewport) (states []matrix.Chrome) {
	for _, own := range r.Chrome {
		chrome := matrix.Chrome{ID: own.ID, Kind: own.Kind, Insets: own.Portrait}
		if row.Landscape() {
			chrome.Insets = own.Landscape
		}
		states = append(states, chrome)
	}
	return states
}

package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/judging"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/recording"
	"github.com/koder-dev/koder-audit/matrix"
)

// replay judges recorded trees in the name of the page that they were recorded from.
func (a *pageAudit) replay(ctx context.Context) []error {
	recorded, err := recording.Load(a.page.Location)
	if err != nil {
		return []error{err}
	}
	a.where.Target = recorded.Target
	a.listSnapshots()
	a.keepToRecorded(recorded.Cells())
	cells := slices.DeleteFunc(recorded.Cells(), func(cell matrix.Cell) bool {
		return a.options.ViewportsChosen && !slices.Contains(a.options.Viewports, cell.Viewport) && cell.Viewport.Zoom() == ""
	})
	states, screens := recordedScreens(cells, recorded.Info)
	categories, errs := a.recordedCategories(recorded, screens.Viewports())
	a.skipUnrecorded(recorded, cells)
	variants := a.options.Audit.VariantsOn()
	if missing := slices.DeleteFunc(variants, func(name matrix.VariantName) bool { return slices.Contains(recorded.Variants, name) }); len(missing) > 0 {
		return append(errs, fmt.Errorf("the recording lacks the variant %s: record it again with that, or leave it out", missing[0]))
	} else if len(categories) == 0 {
		return errs
	}
	// One error says enough: the report lists each cell that was left undecided.
	var unanswered error
	for _, state := range states {
		session := a.stateSession(recorded.Info, recorded.Session(), state.Name)
		session.Rules.Categories, session.Undecidable = categories, recording.ErrUnanswered
		session.Rules.CompareAt = recordedComparisons(recorded, state.Name)
		results := judging.Pending(screens.At(state.Viewports).Cells(state.Name, session.Rules), len(a.results))
		a.results = append(a.results, results...)
		if err := judging.Cells(ctx, session, slices.Values(results)); errors.Is(err, recording.ErrUnanswered) {
			unanswered = cmp.Or(unanswered, err)
		} else if err != nil {
			return []error{err}
		}
	}
	if a.hasOwnViewport {
		return append(errs, unanswered)
	}
	seams, err := a.judgeSeams(ctx, recorded.Info, recorded.Session(), judging.SeamsIn(a.results))
	a.results = append(a.results, seams...)
	return append(errs, unanswered, err)
}

// recordedComparisons has every viewport that the live run may have compared with. Those that it did not are passed over.
func recordedComparisons(recorded *recording.Recording, state string) []matrix.Viewport {
	var audited []matrix.Viewport
	for _, cell := range recorded.Cells() {
		if cell.State == state && cell.Plain() {
			audited = append(audited, cell.Viewport)
		}
	}
	viewports := comparedWith(nil, state == matrix.DefaultState)
	for _, viewport := range comparedWith(audited, false) {
		if !slices.Contains(viewports, viewport) {
			viewports = append(viewports, viewport)
		}
	}
	return viewports
}

type recordedState struct {
	Name      string
	Viewports []matrix.Viewport
}

// recordedScreens takes the states, viewports and chrome from a recording's cells.
func recordedScreens(cells []matrix.Cell, info contract.Info) (states []recordedState, screens plan.Screens) {
	for _, cell := range cells {
		if len(states) == 0 || states[len(states)-1].Name != cell.State {
			states = append(states, recordedState{Name: cell.State})
		}
		if last := &states[len(states)-1]; !slices.Contains(last.Viewports, cell.Viewport) {
			last.Viewports = append(last.Viewports, cell.Viewport)
		}
		at := slices.Index(screens.Viewports(), cell.Viewport)
		if at < 0 {
			at, screens = len(screens), append(screens, contract.Screen{Viewport: cell.Viewport})
		}
		if !slices.Contains(screens[at].Chrome, cell.Chrome) {
			screens[at].Chrome = append(screens[at].Chrome, cell.Chrome)
		}
	}
	if !info.Can(contract.OwnScreens) {
		for i, each := range screens {
			screens[i].Chrome = matrix.ChromeWith(each.Viewport, each.Chrome...)
		}
	}
	return states, screens
}

// recordedCategories gives those that can be judged. A viewport or category that the recording lacks is an error if
// it was asked for by name, and is otherwise listed as skipped.
func (a *pageAudit) recordedCategories(recorded *recording.Recording, viewports []matrix.Viewport) (categories []matrix.Category, errs []error) {
	var missingViewports, missingCategories []string
	chosen := a.options.Audit.Categories
	for _, category := range a.options.Audit.CategoriesOn() {
		if slices.Contains(recorded.Categories, category) {
			categories = append(categories, category)
		} else {
			missingCategories = append(missingCategories, string(category))
		}
	}
	standardViewportsApply := a.options.ViewportsChosen || !recorded.Info.Can(contract.OwnScreens)
	for _, viewport := range a.options.Viewports {
		if standardViewportsApply && !slices.Contains(viewports, viewport) && len(categories) > 0 && plan.HasCells(viewport, categories...) {
			missingViewports = append(missingViewports, viewport.ID)
		}
	}
	lacks := func(scope report.SkipScope, names []string, byName bool) {
		message := fmt.Sprintf("the recording lacks the %s %s", scope, strings.Join(names, ", "))
		if len(names) > 0 && byName {
			errs = append(errs, errors.New(message+": record it again with them, or leave them out"))
		} else if len(names) > 0 {
			if skip := a.skip(scope, message); scope == report.InCategories {
				skip.Categories = names
			}
		}
	}
	lacks(report.InViewports, missingViewports, a.options.ViewportsChosen)
	lacks(report.InCategories, missingCategories, len(chosen) > 0 || slices.Contains(missingCategories, string(matrix.Input)))
	if len(errs) == 0 {
		errs = plan.CheckCategories(chosen, recorded.Info, viewports)
	}
	return categories, errs
}

// skipUnrecorded lists what the run's settings ask of a page, and the recording cannot give.
func (a *pageAudit) skipUnrecorded(recorded *recording.Recording, cells []matrix.Cell) {
	if a.options.Discover || a.options.Sweep != nil {
		a.skip(report.InStates, "--discover and --sweep need the live page")
	}
	for _, state := range a.options.States {
		if state.AppliesTo(targets.Named(recorded.Target)) && !slices.ContainsFunc(cells, func(c matrix.Cell) bool { return c.State == state.Name }) {
			a.skip(report.InStates, "the recording lacks the state "+state.Name)
		}
	}
	hasPhone := slices.ContainsFunc(cells, func(c matrix.Cell) bool { return c.Viewport.Device == matrix.Phone })
	for _, own := range a.options.Chrome {
		if hasPhone && !slices.ContainsFunc(cells, func(c matrix.Cell) bool { return c.Chrome == own.On(c.Viewport) }) {
			a.skip(report.InChrome, fmt.Sprintf("the recording lacks the chrome state %s as it is now set", own.ID))
		}
	}
	for _, selector := range a.options.Access.Selectors {
		// Without declarations there is no CSS, and an allowance names its element exactly.
		if recorded.Info.Can(contract.Declarations) && !slices.Contains(recorded.Selectors, selector) {
			a.skip(report.InExemption, fmt.Sprintf("the recording does not know what %s finds, so that exemption may cover too little: record it again", selector))
		}
	}
}

// Package plan says in which cells a page is audited: its layout states, viewports and chrome states.
package plan

import (
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/matrix"
)

// State is a named layout state.
type State struct {
	Name  string
	Steps []contract.Step
	// Viewports limits it to those with these IDs or of these devices.
	Viewports []string
	// Applies says which pages have it. Nil means all.
	Applies func(targets.Page) bool
}

// AppliesTo reports whether the page has the state.
func (s State) AppliesTo(page targets.Page) bool { return s.Applies == nil || s.Applies(page) }

// ChromeState is a chrome state of the user's own.
type ChromeState struct {
	ID                  string
	Kind                matrix.ChromeKind
	Portrait, Landscape geometry.Insets
}

// On gives the state as it lies on a viewport.
func (s ChromeState) On(viewport matrix.Viewport) matrix.Chrome {
	if viewport.Landscape() {
		return matrix.Chrome{ID: s.ID, Kind: s.Kind, Insets: s.Landscape}
	}
	return matrix.Chrome{ID: s.ID, Kind: s.Kind, Insets: s.Portrait}
}

// Screens are viewports, each with the chrome states in which it can be measured.
type Screens []contract.Screen

// Standard gives the viewports their standard chrome states, and the user's own.
func Standard(viewports []matrix.Viewport, own []ChromeState) (screens Screens) {
	for _, viewport := range viewports {
		var states []matrix.Chrome
		for _, state := range own {
			states = append(states, state.On(viewport))
		}
		screens = append(screens, contract.Screen{Viewport: viewport, Chrome: matrix.ChromeWith(viewport, states...)})
	}
	return screens
}

// Viewports lists those of the screens.
func (s Screens) Viewports() (viewports []matrix.Viewport) {
	for _, screen := range s {
		viewports = append(viewports, screen.Viewport)
	}
	return viewports
}

// At gives a screen for each of the viewports. One that s lacks has no chrome.
func (s Screens) At(viewports []matrix.Viewport) (chosen Screens) {
	for _, viewport := range viewports {
		each := contract.Screen{Viewport: viewport}
		if at := slices.Index(s.Viewports(), viewport); at >= 0 {
			each = s[at]
		}
		chosen = append(chosen, each)
	}
	return chosen
}

// For leaves out the screens that a state is not for.
func (s Screens) For(state State) Screens {
	return slices.DeleteFunc(slices.Clone(s), func(each contract.Screen) bool { return !contract.InRows(state.Viewports, each.Viewport) })
}

// WithZooms adds a screen for each of the variants that has a viewport of its own.
func (s Screens) WithZooms(names []matrix.VariantName) Screens {
	s = slices.Clone(s)
	for _, name := range names {
		if viewport, own := name.Viewport(); own {
			s = append(s, contract.Screen{Viewport: viewport})
		}
	}
	return s
}

// Cells lists those that the rules choose in one layout state, in the order of the report. Text spacing is left to the
// representative viewports, if there is one.
func (s Screens) Cells(state string, rules audits.Options) (cells []matrix.Cell) {
	hasRepresentative := slices.ContainsFunc(s.Viewports(), matrix.Viewport.IsRepresentative)
	for _, each := range s {
		for _, cell := range audits.Plan(each.Viewport, rules, each.Chrome) {
			if cell.VariantName == matrix.TextSpacing && hasRepresentative && !each.Viewport.IsRepresentative() {
				continue
			}
			cell.State = state
			cells = append(cells, cell)
		}
	}
	return cells
}

// HasCells reports whether some rule of the categories applies on a viewport.
func HasCells(viewport matrix.Viewport, categories ...matrix.Category) bool {
	return len(audits.Plan(viewport, audits.Options{Categories: categories}, matrix.ChromeStates(viewport))) > 0
}

// CheckCategories has an error for each category that was asked for by name, and would pass unchecked.
func CheckCategories(categories []matrix.Category, info contract.Info, viewports []matrix.Viewport) (errs []error) {
	for _, category := range categories {
		switch {
		case !slices.ContainsFunc(viewports, func(viewport matrix.Viewport) bool { return HasCells(viewport, category) }):
			errs = append(errs, fmt.Errorf("category %s (%s) applies to none of the chosen viewports: add a phone to --viewport", category, category.Name()))
		case !audits.Supports(info, category):
			errs = append(errs, fmt.Errorf("the renderer %s cannot measure category %s (%s): leave it out of --category", info.Name, category, category.Name()))
		}
	}
	return errs
}

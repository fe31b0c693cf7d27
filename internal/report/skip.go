package report

import (
	"slices"

	"github.com/koder-dev/koder-audit/matrix"
)

// SkipKind tells a check that did not run from one that ran and could not decide.
type SkipKind string

const (
	// Skipped checks did not run.
	Skipped SkipKind = "skipped"
	// Undecided checks ran without reaching a verdict.
	Undecided SkipKind = "undecided"
)

// SkipScope says which part of a run a Skip leaves unchecked.
type SkipScope string

const (
	// InRun is a setting that applies to no page.
	InRun SkipScope = "run"
	// InTarget is all of a page or a folder.
	InTarget SkipScope = "target"
	// InStates is some of a page's layout states, but not the default one.
	InStates SkipScope = "states"
	// InViewports is viewports that the page's Target does not list.
	InViewports SkipScope = "viewports"
	// InChrome is some of a page's chrome states.
	InChrome SkipScope = "chrome"
	// InCategories is those in Skip.Categories.
	InCategories SkipScope = "categories"
	// InCells is those in Skip.Cells.
	InCells SkipScope = "cells"
	// InDeclaration is the part of a stylesheet at Skip.Source.
	InDeclaration SkipScope = "declaration"
	// InExemption is an exemption that could not be applied in full. It hides no finding.
	InExemption SkipScope = "exemption"
)

// Skip is a check that must not be read as a pass.
type Skip struct {
	Target string    `json:"target"`
	Kind   SkipKind  `json:"kind"`
	Scope  SkipScope `json:"scope"`
	// Rule is empty when the reason holds for every rule.
	Rule       string   `json:"rule"`
	Reason     string   `json:"reason"`
	Element    *Element `json:"element,omitempty"`
	Source     *Source  `json:"source,omitempty"`
	Cells      []Cell   `json:"cells,omitempty"`
	Categories []string `json:"categories,omitempty"`
	// Renderer is set when the reason is that this renderer cannot measure something. The reason then names it.
	Renderer string `json:"renderer,omitempty"`
	// WarningOnly is set on an undecided check that could have given no error.
	WarningOnly bool `json:"warningOnly,omitempty"`
}

// Covers reports whether the skip may have kept a rule, of a category, from running in one of its target's cells.
func (s Skip) Covers(rule, category string, cell matrix.CellID) bool {
	if s.Rule != "" && s.Rule != rule {
		return false
	}
	switch s.Scope {
	case InRun, InViewports, InExemption:
		return false
	case InStates:
		return cell.State != matrix.DefaultState
	case InChrome:
		return cell.Chrome != matrix.Bare.ID
	case InCategories:
		return slices.Contains(s.Categories, category)
	}
	return len(s.Cells) == 0 || slices.ContainsFunc(s.Cells, func(skipped Cell) bool { return skipped.ID() == cell })
}

// WithoutRepeats keeps the first of each skip of the whole run, which any page or shard may report.
func WithoutRepeats(skips []Skip) []Skip {
	seen := map[string]bool{}
	return slices.DeleteFunc(skips, func(skip Skip) bool {
		if skip.Target != "" {
			return false
		}
		_, key := skip.CauseKey()
		repeats := seen[key]
		seen[key] = true
		return repeats
	})
}

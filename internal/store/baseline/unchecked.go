package baseline

import (
	"cmp"
	"maps"
	"slices"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// unchecked returns the part of an entry that the run did not check, or nil if it checked all of it.
func (p *page) unchecked(e *entry) *entry {
	lacks := func(flag string) bool { return !slices.Contains(p.scope.Extras, flag) }
	if p.inconclusive || !p.scope.Checks(e.Rule, e.Category) || slices.ContainsFunc(e.Needs, lacks) {
		return e
	}
	if len(e.At)+len(e.Widths) == 0 {
		if slices.ContainsFunc(p.skips, func(skip report.Skip) bool { return skip.Rule == e.Rule }) {
			return e
		}
		return nil
	}
	if e.Rule == "breakpoint-gap" {
		// Its cells are wherever the page's media queries meet. A fix removes them, so no run lists them as judged.
		if slices.ContainsFunc(p.skips, func(skip report.Skip) bool { return mayHideBreakpoints(skip, e) }) {
			return e
		}
		return nil
	}
	rest, amounts := *e, e.amounts()
	maps.DeleteFunc(amounts, func(c cell, _ float64) bool { return p.checked(e, c) })
	rest.setAmounts(amounts)
	if p.swept(e) {
		rest.Widths = without(e.Widths, p.judged.Sweep.Widths)
	}
	if len(rest.At)+len(rest.Widths) == 0 {
		return nil
	}
	return &rest
}

func mayHideBreakpoints(skip report.Skip, e *entry) bool {
	inPlainCell := slices.ContainsFunc(skip.Cells, func(c report.Cell) bool { return cellOf(c).conditions == conditions{} })
	return skip.Rule == e.Rule || skip.Rule == "" && (inPlainCell || slices.Contains(skip.Categories, e.Category))
}

func (p *page) checked(e *entry, c cell) bool {
	viewport, err := matrix.ParseViewport(c.viewport)
	if c.Swept {
		return err == nil && p.swept(e) && viewport.Width >= p.judged.Sweep.From && viewport.Width <= p.judged.Sweep.To
	}
	standard := slices.ContainsFunc(matrix.ChromeStates(viewport), func(chrome matrix.Chrome) bool { return chrome.ID == cmp.Or(c.Chrome, noChrome) })
	if !p.judged.Has(c.viewport, c.Name) || !standard && !slices.Contains(p.scope.Chrome, c.Chrome) {
		return false
	}
	if e.Category == string(matrix.Input) && !viewport.IsRepresentative() && !p.scope.InputEverywhere {
		return false
	}
	if c.State != "" && !slices.Contains(p.judged.States, c.State) && !p.isFormer(c) {
		return false
	}
	return !slices.ContainsFunc(p.skips, func(skip report.Skip) bool {
		return concerns(skip, e) && skip.Covers(e.Rule, e.Category, e.reported(c, 0).ID())
	})
}

func (p *page) swept(e *entry) bool {
	inSweep := func(c report.Cell) bool { return !slices.Contains(p.judged.Viewports, c.Viewport) }
	return p.judged.Sweep != nil && !slices.ContainsFunc(p.skips, func(skip report.Skip) bool {
		return concerns(skip, e) && slices.ContainsFunc(skip.Cells, inSweep)
	})
}

// concerns applies a skip to the whole page, unless it is about one declaration of a stylesheet.
func concerns(skip report.Skip, e *entry) bool {
	if skip.Scope == report.InDeclaration && skip.Element != nil && skip.Element.Selector != e.Element.Selector {
		return false
	}
	return skip.Rule == "" || skip.Rule == e.Rule
}

// exempts reports whether the finding may have been exempted and not fixed. The report then lists the exemption instead.
func (p *page) exempts(e *entry) bool {
	return slices.ContainsFunc(p.exemptions, func(x report.Exemption) bool {
		// The selector of [[audit.allow]] describes no one element.
		isAllowance := x.Element.Kind == "" && x.Source == nil
		return x.Rule == e.Rule && (isAllowance || x.Element.Build() == e.Element.Build())
	})
}

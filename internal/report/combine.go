package report

import (
	"cmp"
	"slices"
)

// View is what one renderer made of a run's pages.
type View struct {
	Renderer string
	*Report
}

// Combine lists a finding once, with the renderers that have it.
func Combine(views []View) *Report {
	if len(views) == 1 {
		return views[0].Report
	}
	all := &Report{}
	for _, view := range views {
		all.Incomplete = all.Incomplete || view.Incomplete
		for _, target := range view.Targets {
			all.addTarget(target)
		}
		for _, f := range view.Findings {
			all.addFinding(f, view.Renderer)
		}
		for _, e := range view.Exemptions {
			same := func(known Exemption) bool {
				return known.Target == e.Target && known.Rule == e.Rule && known.Element.Selector == e.Element.Selector && known.Reference == e.Reference && known.Level == e.Level
			}
			if !slices.ContainsFunc(all.Exemptions, same) {
				all.Exemptions = append(all.Exemptions, e)
			}
		}
		for _, skip := range view.Skipped {
			if skip.Renderer == "" {
				skip.Reason = view.named(skip.Reason)
			}
			all.Skipped = append(all.Skipped, skip)
		}
		for _, harmless := range view.Harmless {
			harmless.Reason = view.named(harmless.Reason)
			all.Harmless = append(all.Harmless, harmless)
		}
		for _, failure := range view.Failures {
			all.Failures = append(all.Failures, Failure{Target: failure.Target, Message: view.named(failure.Message)})
		}
	}
	for i := range all.Findings {
		f := &all.Findings[i]
		for _, view := range views {
			if !slices.Contains(f.Renderers, view.Renderer) && view.lookedFor(*f) {
				f.AbsentIn = append(f.AbsentIn, view.Renderer)
			}
		}
	}
	// Keeping a page's entries together lets shards be put end to end.
	order := map[string]int{}
	for i, target := range all.Targets {
		order[target.Target] = i + 1
	}
	slices.SortStableFunc(all.Findings, func(a, b Finding) int { return order[a.Target] - order[b.Target] })
	slices.SortStableFunc(all.Skipped, func(a, b Skip) int { return order[a.Target] - order[b.Target] })
	slices.SortStableFunc(all.Exemptions, func(a, b Exemption) int { return order[a.Target] - order[b.Target] })
	slices.SortStableFunc(all.Harmless, func(a, b Harmless) int { return order[a.Target] - order[b.Target] })
	return all
}

func (v View) named(text string) string { return "in " + v.Renderer + ", " + text }

func union[T any](list, more []T, same func(a, b T) bool) []T {
	for _, item := range more {
		if !slices.ContainsFunc(list, func(known T) bool { return same(known, item) }) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}

func equal[T comparable](a, b T) bool { return a == b }

func sameCell(a, b Cell) bool { return a.ID() == b.ID() }

func (r *Report) addTarget(target Target) {
	at := slices.IndexFunc(r.Targets, func(known Target) bool { return known.Target == target.Target })
	if at < 0 {
		r.Targets = append(r.Targets, target)
		return
	}
	known := &r.Targets[at]
	known.Cells += target.Cells
	known.Viewports, known.States = union(known.Viewports, target.Viewports, equal), union(known.States, target.States, equal)
	known.Unmatched = slices.DeleteFunc(slices.Clone(known.Unmatched), func(selector string) bool { return !slices.Contains(target.Unmatched, selector) })
	known.Discovered, known.Errors = union(known.Discovered, target.Discovered, equal), union(known.Errors, target.Errors, equal)
	for name, viewports := range target.Variants {
		known.AddVariant(name, viewports...)
	}
}

func (r *Report) addFinding(f Finding, renderer string) {
	at := slices.IndexFunc(r.Findings, func(known Finding) bool {
		return known.Severity == f.Severity && known.isLike(f) && !slices.Contains(known.Renderers, renderer)
	})
	if at < 0 {
		f.Renderers = []string{renderer}
		r.Findings = append(r.Findings, f)
		return
	}
	known := &r.Findings[at]
	known.Renderers, known.Cells, known.Widths = append(known.Renderers, renderer), union(known.Cells, f.Cells, sameCell), union(known.Widths, f.Widths, equal)
	known.AddWCAG(f.WCAG...)
	known.WarningOnly = known.WarningOnly && f.WarningOnly
	if known.Source == nil {
		known.Source = f.Source
	}
}

// isLike allows for two engines blaming different boxes for one finding.
func (f Finding) isLike(other Finding) bool {
	names := func(a, b Finding) bool {
		return slices.ContainsFunc(a.Related, func(e Element) bool { return e.Selector == b.Element.Selector })
	}
	if f.Target != other.Target || f.Rule != other.Rule {
		return false
	} else if f.Element.Selector == "" {
		return cmp.Or(f.Subject, f.Message) == cmp.Or(other.Subject, other.Message)
	}
	return f.Element.Selector == other.Element.Selector || names(f, other) || names(other, f)
}

// lookedFor reports whether the renderer judged the finding's rule in one of its cells, and has nothing like it.
func (v View) lookedFor(f Finding) bool {
	at := slices.IndexFunc(v.Targets, func(target Target) bool { return target.Target == f.Target })
	if at < 0 || v.Incomplete || slices.ContainsFunc(v.Findings, f.isLike) || slices.ContainsFunc(v.Failures, func(failure Failure) bool { return failure.Target == f.Target }) {
		return false
	}
	return slices.ContainsFunc(f.Cells, func(cell Cell) bool {
		return v.Targets[at].Has(cell.Viewport, cell.Name) && !slices.ContainsFunc(v.Skipped, func(skip Skip) bool {
			return skip.Target == f.Target && skip.Covers(f.Rule, f.Category, cell.ID())
		})
	})
}

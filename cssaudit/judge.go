package cssaudit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/cssaudit/internal/calc"
	"github.com/koder-dev/koder-audit/cssaudit/internal/cascade"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

const (
	brokenCSS    = "broken-css"
	badExemption = "bad-exemption"
)

// judge turns the declarations of a file into findings. It has one site for each viewport.
type judge struct {
	rule      rule
	viewports []Viewport
	sites     []*cascade.Site
}

func (j judge) file(ctx context.Context, f *file, index int) (Result, error) {
	result := Result{File: f.name, Judged: f.sheet.Seen}
	add := func(finding Finding, offset int) {
		result.Findings = append(result.Findings, f.placed(finding, offset))
	}
	for _, problem := range f.sheet.Problems {
		if problem.Unread {
			add(Finding{Kind: Undecided, Rule: j.rule.id, Message: problem.Message}, problem.Offset)
		} else {
			add(Finding{Kind: Warning, Rule: brokenCSS, Message: problem.Message}, problem.Offset)
		}
	}
	for _, e := range f.exemptions {
		if e.reference == "" {
			add(emptyExemption(), e.Start)
		}
	}
	for _, d := range f.sheet.Declarations {
		// The definitions that represent values set by scripts have no position in the file.
		if !j.rule.judges(d.Property) || d.End == 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return result, err
		}
		if finding, found := j.declaration(f, index, d); found {
			add(finding, d.Start)
			if finding.Kind == Undecided || finding.Kind == Warning {
				result.Judged--
			}
		}
	}
	return result, nil
}

func emptyExemption() Finding {
	return Finding{
		Kind: Warning, Rule: badExemption, Message: "this allowed-by comment names no reference, so it exempts nothing",
		Hint: "name the spec that allows it, as in /* allowed-by:components/hero.kmd § R2 */",
	}
}

// declaration gives the worst verdict over every viewport and selector, with the places where that verdict holds.
func (j judge) declaration(f *file, index int, d *syntax.Declaration) (finding Finding, found bool) {
	var worst verdict
	var selectors []string
	for i, site := range j.sites {
		view := site.Views[index]
		if !site.MayContain(d.Value, j.rule.markers) || !view.Applies(d.Block) {
			continue
		}
		list := view.Selectors(d.Block)
		for k := range list {
			v := j.verdict(view, d, &list[k])
			if v.weight() > worst.weight() {
				worst, selectors, finding.Viewports = v, nil, nil
			}
			if v.weight() > 0 && v.weight() == worst.weight() {
				selectors = appendNew(selectors, list[k].Text)
				finding.Viewports = appendNew(finding.Viewports, j.viewports[i].Name)
			}
		}
	}
	if worst.weight() == 0 {
		return finding, false
	}
	finding.Rule = j.rule.id
	finding.Selector = syntax.Excerpt(strings.Join(selectors, ", "), 300)
	finding.Declaration = syntax.Excerpt(f.text[d.Start:d.End], 300)
	switch finding.Reference = f.allowedBy(d); {
	case errors.Is(worst.undecided, calc.ErrInvalid) && cascade.IsSize(d.Property):
		finding.Kind, finding.Rule, finding.Reference = Warning, brokenCSS, ""
		finding.Message = syntax.Excerpt(worst.undecided.Error(), 300) + ", so a browser cannot use the declaration"
		return finding, true
	case worst.undecided != nil:
		finding.Kind, finding.Message = Undecided, syntax.Excerpt(worst.undecided.Error(), 300)
	default:
		finding.Kind, finding.Message, finding.Hint, finding.Floor = Fault, worst.message, worst.hint, worst.floor
	}
	if finding.Reference != "" {
		finding.Kind = Exempt
	}
	return finding, true
}

// appendNew stops at a length that no report would show.
func appendNew(list []string, item string) []string {
	if len(list) > 100 || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// verdict is undecided if that field is set, else a violation if there is one, else a pass.
type verdict struct {
	*violation
	undecided error
}

func (v verdict) weight() int {
	switch {
	case v.undecided != nil:
		return 1
	case v.violation != nil:
		return 2
	}
	return 0
}

func (j judge) verdict(view *cascade.View, d *syntax.Declaration, selector *cascade.Selector) verdict {
	v := j.value(view, d, selector)
	if v.weight() == 0 {
		return v
	}
	wins, undecided := view.Wins(d, selector)
	if !wins {
		return verdict{}
	}
	if undecided != nil && v.undecided == nil {
		v.undecided = fmt.Errorf("%s, but %w", v.summary, undecided)
	}
	return v
}

// value is a violation when every usual expansion is one, and a pass when every expansion passes.
func (j judge) value(view *cascade.View, d *syntax.Declaration, selector *cascade.Selector) verdict {
	var usual, anyViolation *violation
	var undecided error
	var varies string
	unanimous := true
	for expansion := range view.Expansions(d, selector) {
		found, err := j.check(d, expansion)
		anyViolation, undecided = cmp.Or(anyViolation, found), cmp.Or(undecided, err)
		varies = cmp.Or(expansion.Varies, varies)
		if !expansion.Variant {
			usual, unanimous = cmp.Or(usual, found), unanimous && found != nil
		}
		if anyViolation != nil && (!unanimous || expansion.OnlyVariantsLeft) {
			break
		}
	}
	switch {
	case usual != nil && unanimous:
		return verdict{violation: usual}
	case anyViolation != nil:
		undecided = fmt.Errorf("%s for some of the values that %s may have here, and only a page can tell which applies", anyViolation.summary, varies)
	case varies != "" && errors.Is(undecided, calc.ErrInvalid):
		undecided = fmt.Errorf("it is invalid for some of the values that %s may have here", varies)
	}
	return verdict{undecided: undecided}
}

var (
	errDynamicValue = errors.New("a template or a script fills in the value")
	errNotASize     = fmt.Errorf("%w: expected one length", calc.ErrInvalid)
)

func (j judge) check(d *syntax.Declaration, expansion cascade.Expansion) (*violation, error) {
	if expansion.Err != nil {
		return nil, expansion.Err
	}
	if slices.ContainsFunc(expansion.Tokens, calc.IsDynamic) {
		return nil, errDynamicValue
	}
	found, err := j.rule.check(expansion)
	switch {
	case found == nil:
	case cascade.IsSize(d.Property) && !calc.IsSize(expansion.Tokens):
		return nil, errNotASize
	case expansion.Unset != "":
		found.message += " (no file here sets " + expansion.Unset + ", so its fallback counts)"
	}
	return found, err
}

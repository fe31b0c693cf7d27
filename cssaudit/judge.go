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
		finding.Line, finding.Column = f.index().Position(offset)
		result.Findings = append(result.Findings, finding)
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
			add(Finding{
				Kind: Warning, Rule: badExemption, Message: "this allowed-by comment names no reference, so it exempts nothing",
				Hint: "name the spec that allows it, as in /* allowed-by:components/hero.kmd § R2 */",
			}, e.Start)
		}
	}
	for _, d := range f.sheet.Declarations {
		// The definitions that stand for scripts have no place in the file.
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

// declaration gives the worst verdict over every viewport and selector, with the places where that verdict holds.
func (j judge) declaration(f *file, index int, d *syntax.Declaration) (finding Finding, found bool) {
	var worst verdict
	var selectors []string
	for i, site := range j.sites {
		view := site.Views[index]
		if !site.MayHold(d.Value, j.rule.marks) || !view.Applies(d.Block) {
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
	case errors.Is(worst.doubt, calc.ErrInvalid) && cascade.IsSize(d.Property):
		finding.Kind, finding.Rule, finding.Reference = Warning, brokenCSS, ""
		finding.Message = syntax.Excerpt(worst.doubt.Error(), 300) + ", so a browser cannot use the declaration"
		return finding, true
	case worst.doubt != nil:
		finding.Kind, finding.Message = Undecided, syntax.Excerpt(worst.doubt.Error(), 300)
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

// verdict is a doubt, or else a fault, or with neither, a pass.
type verdict struct {
	*fault
	doubt error
}

func (v verdict) weight() int {
	switch {
	case v.doubt != nil:
		return 1
	case v.fault != nil:
		return 2
	}
	return 0
}

func (j judge) verdict(view *cascade.View, d *syntax.Declaration, selector *cascade.Selector) verdict {
	v := j.value(view, d, selector)
	if v.weight() == 0 {
		return v
	}
	wins, doubt := view.Wins(d, selector)
	if !wins {
		return verdict{}
	}
	if doubt != nil && v.doubt == nil {
		v.doubt = fmt.Errorf("%s, but %w", v.summary, doubt)
	}
	return v
}

// value is a fault when every usual reading is one, and a pass when every reading passes.
func (j judge) value(view *cascade.View, d *syntax.Declaration, selector *cascade.Selector) verdict {
	var usual, anyFault *fault
	var doubt error
	var varies string
	unanimous := true
	for reading := range view.Readings(d, selector) {
		found, err := j.check(d, reading)
		anyFault, doubt = cmp.Or(anyFault, found), cmp.Or(doubt, err)
		varies = cmp.Or(reading.Varies, varies)
		if !reading.Variant {
			usual, unanimous = cmp.Or(usual, found), unanimous && found != nil
		}
		if anyFault != nil && (!unanimous || reading.OnlyVariantsLeft) {
			break
		}
	}
	switch {
	case usual != nil && unanimous:
		return verdict{fault: usual}
	case anyFault != nil:
		doubt = fmt.Errorf("%s for some of the values that %s may have here, and only a page can tell which applies", anyFault.summary, varies)
	case varies != "" && errors.Is(doubt, calc.ErrInvalid):
		doubt = fmt.Errorf("it is invalid for some of the values that %s may have here", varies)
	}
	return verdict{doubt: doubt}
}

var (
	errFilledLater = errors.New("a template or a script fills in the value")
	errNotASize    = fmt.Errorf("%w: expected one length", calc.ErrInvalid)
)

func (j judge) check(d *syntax.Declaration, reading cascade.Reading) (*fault, error) {
	if reading.Err != nil {
		return nil, reading.Err
	}
	if slices.ContainsFunc(reading.Tokens, calc.IsFilledLater) {
		return nil, errFilledLater
	}
	found, err := j.rule.check(reading)
	switch {
	case found == nil:
	case cascade.IsSize(d.Property) && !calc.IsSize(reading.Tokens):
		return nil, errNotASize
	case reading.Unset != "":
		found.message += " (no file here sets " + reading.Unset + ", so its fallback counts)"
	}
	return found, err
}

package baseline

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/browser/generatedid"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store"
	"github.com/koder-dev/koder-audit/matrix"
)

// entry is a finding as the file holds it: with nothing, such as a line's number, that an unrelated edit would move.
type entry struct {
	Target    string          `json:"target"`
	Rule      string          `json:"rule"`
	Category  string          `json:"category,omitempty"`
	Severity  report.Severity `json:"severity"`
	AllowedBy string          `json:"allowedBy"`
	Element   report.Element  `json:"element,omitzero"`
	// WarningOnly is set when the rule could give no error, so that raising its level does not make the finding worse.
	WarningOnly bool `json:"warningOnly,omitempty"`
	// Alike counts the other similar elements that the finding includes.
	Alike       int    `json:"alike,omitempty"`
	Declaration string `json:"declaration,omitempty"`
	Message     string `json:"message"`
	// Needs lists the flags without which the finding may not appear.
	Needs  []string        `json:"needs,omitempty"`
	Unit   string          `json:"unit,omitempty"`
	At     []place         `json:"at,omitempty"`
	Widths []report.Widths `json:"widths,omitempty"`
}

// conditions are all of a cell but its viewport. Default values are left empty.
type conditions struct {
	State  string `json:"state,omitempty"`
	Chrome string `json:"chrome,omitempty"`
	matrix.Variant
	// Swept is set for the widths at which a sweep's ranges start.
	Swept bool `json:"swept,omitempty"`
}

// place gives the amount at each viewport under some conditions.
type place struct {
	conditions
	Viewports map[string]float64 `json:"rows"`
}

type cell struct {
	conditions
	viewport string
}

const noChrome = "none"

func cellOf(c report.Cell) cell {
	unless := func(usual, value string) string {
		if value == usual {
			return ""
		}
		return value
	}
	return cell{conditions{State: unless(matrix.DefaultState, c.State), Chrome: unless(noChrome, c.Chrome), Variant: c.Variant}, c.Viewport}
}

func (e *entry) reported(c cell, amount float64) report.Cell {
	return report.Cell{
		Viewport: c.viewport, Chrome: cmp.Or(c.Chrome, noChrome), State: cmp.Or(c.State, matrix.DefaultState), Variant: c.Variant,
		Amount: amount, Unit: e.Unit,
	}
}

func (p *page) entryFor(f report.Finding) *entry {
	e := &entry{
		Target: p.key, Rule: f.Rule, Category: f.Category, Severity: f.Severity, WarningOnly: f.WarningOnly, Element: f.Element,
		Message: withoutPorts(f.Message), Needs: p.scope.Extras, Widths: f.Widths,
	}
	e.Element.ID = generatedid.Drop(e.Element.ID)
	if source := f.Guess(); source != nil {
		e.Declaration = source.Declaration
	}
	// A file's name, or a stylesheet's text, may not be UTF-8.
	for _, text := range []*string{&e.Message, &e.Declaration, &e.Element.Selector, &e.Element.ID, &e.Element.Text, &e.Element.Kind} {
		*text = store.AsStored(*text)
	}
	for _, other := range f.Related {
		if areAlike(f.Element, other) {
			e.Alike++
		}
	}
	// A warning about the input holds for the page, in whichever cells the run happens to have.
	if f.Category == "" {
		return e
	}
	amounts := map[cell]float64{}
	for _, c := range f.Cells {
		at := cellOf(c)
		at.Swept = len(f.Widths) > 0 && !slices.Contains(p.judged.Viewports, c.Viewport)
		amounts[at], e.Unit = c.Amount, cmp.Or(e.Unit, c.Unit)
	}
	e.setAmounts(amounts)
	return e
}

func (e *entry) amounts() map[cell]float64 {
	amounts := map[cell]float64{}
	for _, at := range e.At {
		for viewport, amount := range at.Viewports {
			amounts[cell{at.conditions, viewport}] = amount
		}
	}
	return amounts
}

func (e *entry) setAmounts(amounts map[cell]float64) {
	e.At = nil
	for _, c := range inOrder(amounts) {
		if len(e.At) == 0 || e.At[len(e.At)-1].conditions != c.conditions {
			e.At = append(e.At, place{c.conditions, map[string]float64{}})
		}
		e.At[len(e.At)-1].Viewports[c.viewport] = amounts[c]
	}
}

func inOrder(amounts map[cell]float64) []cell {
	return slices.SortedFunc(maps.Keys(amounts), func(a, b cell) int {
		if a.Swept != b.Swept {
			return map[bool]int{false: -1, true: 1}[a.Swept]
		}
		return cmp.Or(cmp.Compare(a.State, b.State), matrix.CompareVariants(a.Variant, b.Variant), cmp.Compare(a.Chrome, b.Chrome), cmp.Compare(a.viewport, b.viewport))
	})
}

// known converts an entry to a finding on a page of the run.
func (e *entry) known(target string) report.Known {
	f := report.Finding{Target: target, Rule: e.Rule, Category: e.Category, Severity: e.Severity, Message: e.Message, Element: e.Element, Widths: e.Widths}
	amounts := e.amounts()
	for _, c := range inOrder(amounts) {
		f.Cells = append(f.Cells, e.reported(c, amounts[c]))
	}
	return report.Known{Finding: f, AllowedBy: e.AllowedBy}
}

// ownBuild is an element's tag and classes, without those of its parent.
func ownBuild(e report.Element) (tag string, classes []string) {
	if e.Kind == "" {
		return e.Build(), nil
	}
	own, _, _ := strings.Cut(e.Build(), "<")
	parts := strings.Split(own, ".")
	return parts[0] + "." + parts[1], parts[2:]
}

// areAlike distinguishes a second element with the same bug, which the rules merge into one finding, from one that is only
// affected by it.
func areAlike(a, b report.Element) bool {
	tagA, classesA := ownBuild(a)
	tagB, classesB := ownBuild(b)
	if len(classesA)+len(classesB) == 0 {
		return tagA == tagB
	}
	return slices.ContainsFunc(classesA, func(class string) bool { return slices.Contains(classesB, class) })
}

package remedy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/report"
)

// Remedy is a change to the style of one element.
type Remedy struct {
	Element *Element
	// Blames is the property that is at fault if the remedy works. It may be one that the author has not set.
	Blames string
	// Default is the browser's own declaration, if that is what the remedy overrides.
	Default      string
	Declarations []string
	// Unseen is set if it may work without moving anything in the layout that was measured.
	Unseen bool
	// cost grows with how much it changes the design, and with how far it is from the finding.
	cost float64
}

// Blamed gives the author's declaration that is at fault, if there is one. A reset is never at fault.
func (r Remedy) Blamed() (contract.Declared, bool) {
	if declared, found := r.Element.Declared[r.Blames]; found && !isReset(declared.Rule) {
		return declared, true
	}
	return contract.Declared{}, false
}

// Cause says what the remedy shows, if it works.
func (r Remedy) Cause() report.Cause {
	if _, declared := r.Blamed(); declared {
		return report.Declared
	} else if r.Default != "" {
		return report.BrowserDefault
	}
	return report.Missing
}

// Sets lists the properties of its declarations.
func (r Remedy) Sets() (properties []string) {
	for _, declaration := range r.Declarations {
		property, _, _ := strings.Cut(declaration, ":")
		properties = append(properties, property)
	}
	return properties
}

// stepCost is that of each step away from the finding's own elements.
const stepCost = 0.25

// proposals collects the remedies for one fault.
type proposals struct {
	Fault
	list []Remedy
}

// add proposes declarations, and returns the remedy so that the caller can say more about it.
func (p *proposals) add(e *Element, cost float64, blames string, declarations ...string) *Remedy {
	p.list = append(p.list, Remedy{Element: e, Blames: blames, Declarations: declarations, cost: cost + stepCost*float64(e.distance)})
	return &p.list[len(p.list)-1]
}

func propose(fault Fault, elements []*Element, kinds ...func(*proposals, *Element)) []Remedy {
	p := proposals{Fault: fault}
	for _, e := range elements {
		for _, kind := range kinds {
			kind(&p, e)
		}
	}
	slices.SortStableFunc(p.list, func(a, b Remedy) int { return cmp.Compare(a.cost, b.cost) })
	return p.list
}

// Repairs lists the changes that a person might make to remove the fault.
func Repairs(fault Fault, elements []*Element) []Remedy {
	return propose(fault, elements,
		followURLBar, clearInsets, narrow, letShrink, letWrap, grow, unfloat, letScroll, uncrop, release, place, clipOrnament, uncover, unsquash, align, scaleShape, enlargeTarget)
}

// Reversions lists each declaration that could have a part in the fault, set back to the browser's own value. They show
// what is to blame, and are no repairs.
func Reversions(fault Fault, elements []*Element) []Remedy {
	suspects := strings.Fields(`animation-name transform translate scale zoom min-width width flex-basis grid-template-columns text-wrap-mode
		grid-auto-rows grid-template-rows aspect-ratio min-height height max-height max-width left right top bottom margin-left margin-right margin-top margin-bottom float z-index
		overflow-x overflow-y touch-action pointer-events backdrop-filter filter will-change contain position padding-left padding-right text-indent letter-spacing font-size line-height`)
	return propose(fault, elements, func(p *proposals, e *Element) {
		for i, property := range suspects {
			if e.declares(property) {
				p.add(e, float64(i)/10, property, property+": revert").Unseen =
					slices.Contains([]string{"animation-name", "z-index", "overflow-x", "overflow-y", "touch-action", "pointer-events"}, property)
			}
		}
	})
}

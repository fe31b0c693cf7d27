package cascade

import (
	"strings"

	"github.com/koder-dev/koder-audit/cssaudit/internal/condition"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// Site is the files of one run, on one device. What a file does not define is looked up in the others.
type Site struct {
	// Views has one view for each sheet, in the order given.
	Views []*View

	device          condition.Device
	verdicts        map[[2]string]condition.Truth
	allFilesOptions map[string][]option
	// These cache the results of MayContain.
	valueContains, propertyContains map[string]bool
}

// View is one file on the site's device.
type View struct {
	*Sheet
	site       *Site
	contexts   []*context
	outermost  *context
	conditions map[guard]*guard
	rankings   map[[2]string]*ranking
	defined    map[[2]string][]option
}

// context is the combined effect of the at-rules around a block.
type context struct {
	truth condition.Truth
	// guard is nil where the truth is Yes.
	guard *guard
	// unknownRule is the at-rule that makes the truth Unknown.
	unknownRule *syntax.Block
	layer       *layer
}

// guard is a chain of conditions that may be false. Equal chains share one pointer.
type guard struct {
	outer           *guard
	atRule, prelude string
}

// NewSite evaluates the sheets for a device.
func NewSite(device condition.Device, sheets []*Sheet) *Site {
	site := &Site{
		device:           device,
		verdicts:         map[[2]string]condition.Truth{},
		allFilesOptions:  map[string][]option{},
		valueContains:    map[string]bool{},
		propertyContains: map[string]bool{},
	}
	for _, sheet := range sheets {
		view := &View{
			Sheet: sheet, site: site,
			contexts:   make([]*context, sheet.Blocks),
			outermost:  &context{truth: condition.Yes, layer: &layer{}},
			conditions: map[guard]*guard{},
			rankings:   map[[2]string]*ranking{},
			defined:    map[[2]string][]option{},
		}
		view.orderLayers()
		site.Views = append(site.Views, view)
	}
	return site
}

// Applies reports whether the conditions around a block can hold on the device.
func (v *View) Applies(block *syntax.Block) bool { return v.context(block).truth != condition.No }

func (v *View) context(block *syntax.Block) *context {
	if block == nil {
		return v.outermost
	}
	if v.contexts[block.Index] == nil {
		v.contexts[block.Index] = v.enter(block, v.context(block.Parent))
	}
	return v.contexts[block.Index]
}

func (v *View) enter(block *syntax.Block, outer *context) *context {
	if outer.truth == condition.No {
		return outer
	}
	if block.AtRule == "layer" {
		inner := *outer
		inner.layer = outer.layer.declare(block.Prelude)
		return &inner
	}
	truth := v.site.truth(block)
	if truth == condition.Yes {
		return outer
	}
	inner := *outer
	inner.truth = outer.truth.And(truth)
	if truth == condition.Unknown {
		inner.unknownRule = block
	}
	link := guard{outer.guard, block.AtRule, strings.Join(strings.Fields(block.Prelude), "")}
	if v.conditions[link] == nil {
		v.conditions[link] = &link
	}
	inner.guard = v.conditions[link]
	return &inner
}

func (s *Site) truth(block *syntax.Block) condition.Truth {
	switch block.AtRule {
	case "", "scope", "property":
		return condition.Yes
	case "font-face", "page", "counter-style", "font-feature-values", "font-palette-values", "view-transition":
		// These style no element.
		return condition.No
	case "media", "supports":
	default:
		return condition.Unknown
	}
	rule := [2]string{block.AtRule, block.Prelude}
	truth, decided := s.verdicts[rule]
	if !decided {
		if block.AtRule == "media" {
			truth = s.device.Media(block.Prelude)
		} else {
			truth = condition.Supports(block.Prelude)
		}
		s.verdicts[rule] = truth
	}
	return truth
}

func describe(block *syntax.Block) string {
	return syntax.Excerpt("@"+block.AtRule+" "+block.Prelude, 80)
}

// Package content is what the rules of content (F) share: which text counts, where its glyphs lie, what overlaps what,
// and how pixels confirm a candidate.
package content

import (
	"cmp"
	"slices"
	"sync"

	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// Tolerance is the length in px up to which text may be cut, or cross an edge.
const Tolerance = 2.0

// Page is one cell.
type Page struct {
	*visibility.View
	probe     *probe.Prober
	undecided func(geometry.NodeID, string)

	// leftOut is set on all within a box that is exempt or never stands still.
	leftOut []bool
	// reported holds the nodes whose fault some rule has proved, so that no other reports it again.
	reported map[geometry.NodeID]bool
	pairs    func() Pairs
	bars     func() []geometry.NodeID

	appearances map[contract.Part]contract.Appearance
	inkTests    int
}

// New calls undecided for what lies past a limit.
func New(view *visibility.View, prober *probe.Prober, undecided func(geometry.NodeID, string)) *Page {
	p := &Page{View: view, probe: prober, undecided: undecided, leftOut: make([]bool, len(view.Nodes)), reported: map[geometry.NodeID]bool{}}
	for _, mark := range view.Marks {
		p.leftOut[mark.Node] = p.leftOut[mark.Node] || mark.Kind == geometry.MarkOverlap && finding.AllowedBy(mark.Value) != ""
	}
	for _, animation := range view.Measurement.Animations {
		p.leftOut[animation.Node] = p.leftOut[animation.Node] || animation.Loops && !view.Is(animation.Node, geometry.Body)
	}
	for id, node := range view.Nodes[1:] {
		p.leftOut[id+1] = p.leftOut[id+1] || p.leftOut[node.Parent] || node.Is(geometry.Moving|geometry.Decorative)
	}
	p.pairs, p.bars = sync.OnceValue(p.findPairs), sync.OnceValue(p.findBars)
	p.Begin()
	return p
}

// Begin starts a rule. Each asks its own questions, so that a recording can answer it whichever others are on.
func (p *Page) Begin() { p.appearances, p.inkTests = map[contract.Part]contract.Appearance{}, 0 }

// Counts reports whether a node shows, and belongs to what the person is using.
func (p *Page) Counts(id geometry.NodeID) bool {
	return !p.leftOut[id] && !p.Is(id, geometry.Inert|geometry.Generated|geometry.Covered) && p.IsShown(id)
}

// IsLeftOut reports whether a node is exempt, or never stands still.
func (p *Page) IsLeftOut(id geometry.NodeID) bool { return p.leftOut[id] }

// IsWords reports whether a node is text that is meant to be read.
func (p *Page) IsWords(id geometry.NodeID) bool {
	return p.Is(id, geometry.Text) && !p.Is(id, geometry.Ornament|geometry.Placeholder|geometry.Inert|geometry.Covered) && !p.leftOut[id] && p.IsDrawn(id)
}

// minOpacity tells text from a watermark.
const minOpacity = 0.3

// IsReadable reports whether a text's appearance lets it be read. It is true if the renderer cannot say.
func (p *Page) IsReadable(id geometry.NodeID) bool {
	look := p.Appearance(id)
	return look.Opacity >= minOpacity && !look.Icon && look.FontSize > visibility.Tiny
}

// MarkReported keeps later rules from reporting these nodes.
func (p *Page) MarkReported(nodes ...geometry.NodeID) {
	for _, id := range nodes {
		p.reported[id] = true
	}
}

// IsReported reports whether a rule has proved a fault of the node, or of the control that holds it.
func (p *Page) IsReported(id geometry.NodeID) bool {
	return p.reported[id] || p.reported[p.ControlAround(id)]
}

// ControlAround is the nearest control that is or holds a node, or else geometry.Screen.
func (p *Page) ControlAround(id geometry.NodeID) geometry.NodeID {
	if p.IsWithin(id, geometry.Control) {
		for ancestor := range p.Lineage(id, geometry.Root) {
			if p.Is(ancestor, geometry.Control) {
				return ancestor
			}
		}
	}
	return geometry.Screen
}

// BlockOf is the nearest box around a node that is not a part of a line.
func (p *Page) BlockOf(id geometry.NodeID) geometry.NodeID {
	for ancestor := range p.Lineage(id, geometry.Root) {
		if !p.Is(ancestor, geometry.Inline) && p.Box(ancestor) != (geometry.Rect{}) {
			return ancestor
		}
	}
	return geometry.Root
}

// Branches gives the nearest box that holds both nodes, and its children that hold each.
func (p *Page) Branches(a, b geometry.NodeID) (common, ofA, ofB geometry.NodeID) {
	for ofA = a; !p.Holds(p.Nodes[ofA].Parent, b); {
		ofA = p.Nodes[ofA].Parent
	}
	common = max(p.Nodes[ofA].Parent, geometry.Root)
	for ofB = b; ofB > common && p.Nodes[ofB].Parent != common; {
		ofB = p.Nodes[ofB].Parent
	}
	return common, ofA, ofB
}

// Load asks for the appearance of many parts at once, which is far quicker than one at a time.
func (p *Page) Load(parts ...contract.Part) {
	parts = slices.DeleteFunc(slices.Clone(parts), func(part contract.Part) bool { return p.appearances[part].PaintOrder != nil })
	slices.SortFunc(parts, func(a, b contract.Part) int { return cmp.Or(cmp.Compare(a.Node, b.Node), a.Pseudo-b.Pseudo) })
	if parts = slices.Compact(parts); len(parts) == 0 {
		return
	}
	answers, _ := probe.Ask(p.probe, contract.AskAppearance, parts)
	for i, part := range parts {
		if len(answers) == len(parts) {
			p.appearances[part] = answers[i]
		} else {
			p.appearances[part] = p.guess(part.Node)
		}
	}
}

// usualLineBox is the height of a line's box, in em, in most fonts.
const usualLineBox = 1.2

// guess stands in where the renderer cannot say how a node is drawn.
func (p *Page) guess(id geometry.NodeID) contract.Appearance {
	truncates := p.Is(id, geometry.Truncates)
	height := p.Line(id, 0).Height()
	return contract.Appearance{
		PaintOrder: []float64{float64(id)}, Opacity: 1, FontSize: height / usualLineBox, Ellipsis: [2]bool{truncates, truncates},
		Blank: geometry.NewInsets(leading*height, 0, leading*height, 0),
	}
}

// LoadLineages is Load for some nodes and all their ancestors.
func (p *Page) LoadLineages(nodes ...geometry.NodeID) {
	var parts []contract.Part
	seen := map[geometry.NodeID]bool{}
	for _, id := range nodes {
		for ancestor := range p.Lineage(id, geometry.Root) {
			if seen[ancestor] {
				break
			}
			seen[ancestor], parts = true, append(parts, contract.Part{Node: ancestor})
		}
	}
	p.Load(parts...)
}

// Appearance says how a node is drawn.
func (p *Page) Appearance(id geometry.NodeID) contract.Appearance {
	return p.AppearanceOf(contract.Part{Node: id})
}

// AppearanceOf says how a node or a pseudo-element is drawn.
func (p *Page) AppearanceOf(part contract.Part) contract.Appearance {
	part.FromLine, part.ToLine = 0, 0
	if _, known := p.appearances[part]; !known {
		p.Load(part)
	}
	return p.appearances[part]
}

// Line is one of Lines. It costs the same however many lines the text has.
func (p *Page) Line(id geometry.NodeID, line int) geometry.Rect {
	if values := p.FactOf(id, geometry.FactLines); len(values) >= 4 {
		return p.RectIn(id, values[4*line:])
	}
	return p.Box(id)
}

// Glyphs is the part of a line that its text's glyphs can reach.
func (p *Page) Glyphs(id geometry.NodeID, line geometry.Rect) geometry.Rect {
	return line.Inset(p.Appearance(id).Blank)
}

// IsPlaced reports whether the author has put a node where it is, by coordinates or by moving it, within an ancestor.
func (p *Page) IsPlaced(id, ancestor geometry.NodeID) bool {
	for each := range p.Lineage(id, ancestor) {
		if look := p.Appearance(each); p.Floats(each) || look.Pushed != (geometry.Insets{}) || look.Scaled {
			return true
		}
	}
	return false
}

// Thickness is the shorter side of a rectangle.
func Thickness(r geometry.Rect) float64 { return min(r.Width(), r.Height()) }

package content

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// Shape is a line of text, a box or a pseudo-element, where it can be seen.
type Shape struct {
	contract.Part
	Rect geometry.Rect
}

// Pair is two shapes that overlap, of which neither holds the other.
type Pair struct{ A, B Shape }

// Shared is the area of both.
func (p Pair) Shared() geometry.Rect { return p.A.Rect.Intersect(p.B.Rect) }

// Pairs are the overlaps in which text or a control takes part.
type Pairs struct {
	// Texts are two lines. In TextAndBox and ControlAndBox, B is the box.
	Texts, TextAndBox, ControlAndBox []Pair
	// Incomplete is set when the page has too many to list.
	Incomplete bool
}

const (
	// leading is the share of a line's box, above and below, that next to no glyph reaches.
	leading = 0.15
	// maxPairs bounds the overlaps of one kind, and maxSwept all that the sweep looks at, most of which are a box and its content.
	maxPairs = 5_000
	maxSwept = 5_000_000
)

// Pairs lists the page's overlaps, and leaves the page undecided if there are too many.
func (p *Page) Pairs() Pairs {
	pairs := p.pairs()
	if pairs.Incomplete {
		p.undecided(geometry.Screen, fmt.Sprintf("more than %d boxes or lines overlap, so the rest were not checked", maxPairs))
	}
	return pairs
}

// Band is a line without its leading.
func Band(line geometry.Rect) geometry.Rect {
	return line.Inset(geometry.NewInsets(leading*line.Height(), 0, leading*line.Height(), 0))
}

// Overlays lists the pseudo-elements of a node that are placed by coordinates.
func (p *Page) Overlays(id geometry.NodeID) (overlays []Shape) {
	for values := p.FactOf(id, geometry.FactOverlays); len(values) >= 5; values = values[5:] {
		overlays = append(overlays, Shape{contract.Part{Node: id, Pseudo: int(values[0])}, p.RectIn(id, values[1:])})
	}
	return overlays
}

func (p *Page) shapes() (shapes []Shape) {
	add := func(part contract.Part, rect geometry.Rect) {
		if rect = rect.Intersect(p.Window(part.Node).Reach); Thickness(rect) > visibility.Tiny {
			shapes = append(shapes, Shape{part, rect})
		}
	}
	for id := geometry.Root + 1; int(id) < len(p.Nodes); id++ {
		switch {
		case p.leftOut[id] || p.Is(id, geometry.Inert|geometry.Generated|geometry.Covered|geometry.Body) || p.Window(id).Shut:
		case p.Is(id, geometry.Hidden) && !p.Is(id, geometry.TakesInput):
		case p.Is(id, geometry.Text):
			for i, line := range p.Lines(id) {
				add(contract.Part{Node: id, FromLine: i, ToLine: i + 1}, Band(line))
			}
		case !p.Is(id, geometry.Inline) || p.Is(id, geometry.Positioned|geometry.Control) && p.isOneLine(id):
			add(contract.Part{Node: id}, p.Box(id))
		}
	}
	for _, fact := range p.Facts {
		if fact.Kind == geometry.FactOverlays && !p.leftOut[fact.Node] && !p.Is(fact.Node, geometry.Inert) && !p.Window(fact.Node).Shut {
			for _, overlay := range p.Overlays(fact.Node) {
				if _, clips := p.ClipOf(fact.Node); clips {
					overlay.Rect = overlay.Rect.Intersect(p.Box(fact.Node))
				}
				add(overlay.Part, overlay.Rect)
			}
		}
	}
	return shapes
}

// isOneLine is false for an inline box that wraps, whose bounds take in its neighbours.
func (p *Page) isOneLine(inline geometry.NodeID) bool {
	for id := inline + 1; id < p.After(inline); id++ {
		if p.Is(id, geometry.Text) && (p.FactOf(id, geometry.FactLines) != nil || 2*p.Box(id).Height() < p.Content(inline).Height()) {
			return false
		}
	}
	return true
}

func (p *Page) findPairs() (pairs Pairs) {
	shapes := p.shapes()
	rects := make([]geometry.Rect, len(shapes))
	for i, shape := range shapes {
		rects[i] = shape.Rect
	}
	add := func(list *[]Pair, a, b Shape) {
		if len(*list) == maxPairs {
			pairs.Incomplete = true
		} else {
			*list = append(*list, Pair{a, b})
		}
	}
	isText := func(s Shape) bool { return s.ToLine > 0 }
	swept := 0
	for i, j := range geometry.Overlaps(rects) {
		if swept++; swept > maxSwept {
			pairs.Incomplete = true
			break
		}
		a, b := shapes[i], shapes[j]
		if isText(b) && !isText(a) {
			a, b = b, a
		}
		isOwn := b.Pseudo == 0 && !isText(b) && p.AreNested(a.Node, b.Node)
		switch {
		case isOwn || Thickness(a.Rect.Intersect(b.Rect)) <= geometry.Rounding || p.scrollApart(a.Node, b.Node):
		case isText(b):
			add(&pairs.Texts, a, b)
		case isText(a):
			add(&pairs.TextAndBox, a, b)
		default:
			for _, each := range []Pair{{a, b}, {b, a}} {
				if each.A.Pseudo == 0 && p.Is(each.A.Node, geometry.Control) && !p.Holds(each.A.Node, each.B.Node) {
					add(&pairs.ControlAndBox, each.A, each.B)
				}
			}
		}
	}
	return pairs
}

// scrollApart reports whether two nodes lie in scrollers that are clear of each other. What those have yet to scroll to
// may share coordinates, but never shows in one place.
func (p *Page) scrollApart(a, b geometry.NodeID) bool {
	outermost := func(id, other geometry.NodeID) (scroller geometry.NodeID) {
		for next := p.Window(id).Scroller; next > geometry.Root && !p.Holds(next, other); next = p.Window(next).Scroller {
			scroller = next
		}
		return scroller
	}
	one, other := outermost(a, b), outermost(b, a)
	return one != geometry.Root && other != geometry.Root && Thickness(p.Opening(one).Intersect(p.Opening(other))) <= Tolerance
}

// MoveTogether reports whether no scrolling changes how two nodes lie to each other.
func (p *Page) MoveTogether(a, b geometry.NodeID) bool {
	one, other := p.Window(a).Travel, p.Window(b).Travel
	for _, edge := range geometry.Edges {
		if max(one.At(edge)-other.At(edge), other.At(edge)-one.At(edge)) > Tolerance {
			return false
		}
	}
	return true
}

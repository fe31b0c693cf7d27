// Package geometry holds rectangles, the flat rect tree that renderers supply, and the arithmetic on it:
// clipping, scroll reach and overlap.
//
// Lengths are CSS pixels (dp on native surfaces, cells on a terminal). The origin is the viewport's top left
// corner at the moment of measuring; x grows to the right and y downwards.
package geometry

// Axis is X or Y. It indexes a Rect, a Point and Insets.
type Axis int

// The two axes.
const (
	X Axis = iota
	Y
)

// Axes lists both axes, for loops.
var Axes = [2]Axis{X, Y}

// Cross is the other axis.
func (a Axis) Cross() Axis { return 1 - a }

// Span is the interval from Lo to Hi on one axis.
type Span struct{ Lo, Hi float64 }

// Len is the span's length, and 0 for a span whose ends have crossed.
func (s Span) Len() float64 { return max(0, s.Hi-s.Lo) }

// Intersect is the part that both spans share.
func (s Span) Intersect(o Span) Span { return Span{max(s.Lo, o.Lo), min(s.Hi, o.Hi)} }

// Shift moves the span by d.
func (s Span) Shift(d float64) Span { return Span{s.Lo + d, s.Hi + d} }

// Past is how far the span reaches beyond the given edge of bounds. It is negative when it stops short.
func (s Span) Past(bounds Span, end End) float64 {
	if end == Low {
		return bounds.Lo - s.Lo
	}
	return s.Hi - bounds.Hi
}

// End is one of the two ends of an axis.
type End int

// Low is left or top; High is right or bottom.
const (
	Low End = iota
	High
)

// Edge is one side of a rectangle.
type Edge struct {
	Axis Axis
	End  End
}

// The four edges.
var (
	Left   = Edge{X, Low}
	Right  = Edge{X, High}
	Top    = Edge{Y, Low}
	Bottom = Edge{Y, High}
	Edges  = [4]Edge{Right, Left, Bottom, Top}
)

func (e Edge) String() string {
	return [2][2]string{{"left", "right"}, {"top", "bottom"}}[e.Axis][e.End]
}

// Point is a position or a displacement, indexed by Axis.
type Point [2]float64

// Insets are distances inwards from each edge, indexed by Axis and End.
type Insets [2][2]float64

// NewInsets takes the distances in CSS order.
func NewInsets(top, right, bottom, left float64) Insets {
	return Insets{{left, right}, {top, bottom}}
}

// At is the distance from one edge.
func (in Insets) At(e Edge) float64 { return in[e.Axis][e.End] }

// Rect is an upright rectangle, indexed by Axis.
type Rect [2]Span

// XYWH builds a Rect from its top left corner and its size.
func XYWH(x, y, width, height float64) Rect { return Rect{{x, x + width}, {y, y + height}} }

// Width is the length on X.
func (r Rect) Width() float64 { return r[X].Len() }

// Height is the length on Y.
func (r Rect) Height() float64 { return r[Y].Len() }

// Area is 0 for an empty rectangle.
func (r Rect) Area() float64 { return r.Width() * r.Height() }

// Empty reports whether the rectangle has no area.
func (r Rect) Empty() bool { return r[X].Hi <= r[X].Lo || r[Y].Hi <= r[Y].Lo }

// Intersect is the part that both rectangles share.
func (r Rect) Intersect(o Rect) Rect { return Rect{r[X].Intersect(o[X]), r[Y].Intersect(o[Y])} }

// Union is the smallest rectangle that holds both.
func (r Rect) Union(o Rect) Rect {
	return Rect{
		{min(r[X].Lo, o[X].Lo), max(r[X].Hi, o[X].Hi)},
		{min(r[Y].Lo, o[Y].Lo), max(r[Y].Hi, o[Y].Hi)},
	}
}

// Shift moves the rectangle by d.
func (r Rect) Shift(d Point) Rect { return Rect{r[X].Shift(d[X]), r[Y].Shift(d[Y])} }

// Inset moves each edge inwards.
func (r Rect) Inset(in Insets) Rect {
	return Rect{
		{r[X].Lo + in[X][Low], r[X].Hi - in[X][High]},
		{r[Y].Lo + in[Y][Low], r[Y].Hi - in[Y][High]},
	}
}

// Past is how far the rectangle reaches beyond one edge of bounds. It is negative when it stops short.
func (r Rect) Past(bounds Rect, e Edge) float64 { return r[e.Axis].Past(bounds[e.Axis], e.End) }

// Within reports whether the rectangle passes no edge of bounds by more than slack.
func (r Rect) Within(bounds Rect, slack float64) bool {
	return r[X].Lo >= bounds[X].Lo-slack && r[X].Hi <= bounds[X].Hi+slack &&
		r[Y].Lo >= bounds[Y].Lo-slack && r[Y].Hi <= bounds[Y].Hi+slack
}

// Corner is the top left corner.
func (r Rect) Corner() Point { return Point{r[X].Lo, r[Y].Lo} }

// Grow moves every edge outwards.
func (r Rect) Grow(by float64) Rect { return r.Inset(Insets{{-by, -by}, {-by, -by}}) }

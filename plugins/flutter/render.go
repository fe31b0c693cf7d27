package flutter

import (
	"cmp"
	"math"
	"regexp"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/plugins/internal/native"
)

var (
	// A render object does not say that it is a button, but the widgets that made it do.
	buttonCreator  = regexp.MustCompile(`^(?:Semantics|MouseRegion) ← _?(\w*(?:Button\w*|Checkbox|Switch|Radio|Slider|Chip))\b`)
	gestureCreator = regexp.MustCompile(`^Listener ← RawGestureDetector ← GestureDetector ← Semantics ← `)
	keyPattern     = regexp.MustCompile(`^(?:\w+ ← )?\w+-\[<'([^']+)'>\]`)
	transparent    = regexp.MustCompile(`^0\.0$|➩0\.0$|^\w+#\w+\(⏮ 0\.000[^➩]*$`)
)

// renderReader keeps what a render tree's nodes add to its dump.
type renderReader struct{ native.Dump }

func readRenderTree(root *entry) (*native.Dump, error) {
	size := numbers(root.get("configuration:"))
	if len(size) < 3 {
		return nil, truncatedError(root.line)
	}
	r := renderReader{native.Dump{Width: size[0], Height: size[1]}}
	view := &native.Element{}
	err := r.addChildren(view, root, geometry.Point{}, 0)
	r.Windows = view.Children
	return &r.Dump, err
}

func plus(a, b geometry.Point) geometry.Point { return geometry.Point{a[0] + b[0], a[1] + b[1]} }

func (r *renderReader) addChildren(parent *native.Element, node *entry, origin geometry.Point, inherited geometry.Flags) error {
	shift, placed := node.childShift(parent.Box)
	if !placed {
		if inherited&geometry.Hidden == 0 {
			r.Unmeasured("what is in "+parent.Kind, "is scaled, turned or follows another layer, so its place is not known")
		}
		return nil
	}
	for i, child := range node.children {
		flags := inherited
		if shown := node.get("index:"); strings.HasPrefix(child.role, "offstage") || node.kind == "RenderIndexedStack" && numbers(shown+".0") != nil && single(shown+".0", "") != float64(i) {
			flags |= geometry.Hidden
		}
		e, err := r.element(child, plus(plus(origin, shift), child.offsetIn(node)), flags)
		if err != nil {
			return err
		}
		e.Shift, parent.Children = shift, append(parent.Children, e)
	}
	return nil
}

// element takes, among the inherited flags, Control to mean that the node lies in one.
func (r *renderReader) element(node *entry, origin geometry.Point, inherited geometry.Flags) (*native.Element, error) {
	size, sized := pair(node.get("size:"), "Size(")
	if !sized && node.get("geometry:") == "" && node.get("size:") != "MISSING" {
		return nil, truncatedError(node.line)
	}
	creator := node.get("creator:")
	e := &native.Element{Box: geometry.XYWH(origin[0], origin[1], size[0], size[1]), Text: strings.Join(node.words, "")}
	e.Kind, _, _ = strings.Cut(strings.ReplaceAll(cmp.Or(creator, node.kind), "-[", " "), " ")
	if key := keyPattern.FindStringSubmatch(creator); key != nil {
		e.ID = key[1]
	}
	node.describe(e, inherited&geometry.Control != 0)
	if node.get("offstage:") == "true" || transparent.MatchString(node.get("opacity:")) || node.isScaledAway() {
		inherited |= geometry.Hidden
	}
	if node.get("ignoring:") == "true" {
		inherited |= geometry.Inert
	}
	if strings.Contains(node.header, "OVERFLOWING") && inherited&geometry.Hidden == 0 {
		r.Unmeasured("a "+e.Kind, "overflows according to Flutter, which is a finding only where it crosses the screen's edge")
	}
	e.Flags |= inherited &^ geometry.Control
	return e, r.addChildren(e, node, origin, inherited|e.Flags&geometry.Control)
}

func (e *entry) describe(box *native.Element, inControl bool) {
	creator := e.get("creator:")
	switch button := buttonCreator.FindStringSubmatch(creator); {
	case e.kind == "RenderParagraph":
		box.Flags = geometry.Text
	case e.kind == "RenderImage":
		box.Flags = native.Picture
	case e.kind == "RenderEditable":
		box.Flags = geometry.Control | geometry.TextField
	case strings.Contains(e.kind, "Viewport"):
		box.ScrollsUnmeasured(geometry.X, geometry.Y)
	case strings.HasPrefix(e.kind, "RenderClip"):
		box.Overflow = [2]geometry.Overflow{geometry.Crops, geometry.Crops}
	case inControl:
	case button != nil:
		box.Kind, box.Flags = button[1], geometry.Control
	case strings.HasPrefix(e.get("gestures:"), "tap") || gestureCreator.MatchString(creator) && e.get("behavior:") == "opaque":
		box.Kind, box.Flags = "GestureDetector", geometry.Control
	}
	if data := e.get("parentData:"); strings.Contains(data, "=") && strings.Contains(data, "; offset=") && !strings.HasPrefix(data, "not positioned") && !strings.HasPrefix(data, "offset") {
		box.Flags |= geometry.OutOfFlow
	}
}

// offsetIn reads a box's offset, or a sliver's and its children's.
func (e *entry) offsetIn(parent *entry) geometry.Point {
	data := e.get("parentData:")
	for _, word := range []string{"offset=Offset(", "paintOffset=Offset("} {
		if offset, found := pair(data, word); found {
			return offset
		}
	}
	constraints := parent.get("constraints:")
	along := single(data, "layoutOffset=") - single(constraints, "scrollOffset: ")
	if strings.Contains(constraints, "(AxisDirection.right") {
		return geometry.Point{along, single(data, "crossAxisOffset=")}
	} else if strings.Contains(constraints, "(AxisDirection.down") {
		return geometry.Point{single(data, "crossAxisOffset="), along}
	}
	return geometry.Point{}
}

// matrix is nil for all but a transform.
func (e *entry) matrix() []float64 {
	if cells := numbers(e.get("transform matrix:")); len(cells) == 16 {
		return cells
	}
	return nil
}

func (e *entry) isScaledAway() bool {
	m := e.matrix()
	return m != nil && m[0]*m[5]-m[1]*m[4] == 0
}

// childShift is how far a node moves its children as it paints them. They are not placed if it does more than that.
func (e *entry) childShift(box geometry.Rect) (shift geometry.Point, placed bool) {
	switch m := e.matrix(); {
	case e.kind == "RenderFractionalTranslation":
		share, _ := pair(e.get("translation:"), "Offset(")
		return geometry.Point{share[0] * box.Width(), share[1] * box.Height()}, true
	case m != nil:
		return geometry.Point{m[3], m[7]}, math.Abs(m[0]-1)+math.Abs(m[1])+math.Abs(m[4])+math.Abs(m[5]-1) < 1e-6
	case e.kind == "RenderFittedBox" && len(e.children) == 1:
		return shift, e.children[0].get("size:") == e.get("size:")
	}
	return shift, len(e.children) == 0 || e.kind != "RenderTransform" && e.kind != "RenderRotatedBox" && e.kind != "RenderFollowerLayer" && e.kind != "RenderFlow"
}

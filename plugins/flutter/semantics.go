package flutter

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/plugins/internal/native"
)

// affine maps a point to its parent's space, as the first two rows of a matrix do.
type affine [2][3]float64

var identity = affine{{1, 0, 0}, {0, 1, 0}}

func (m affine) apply(p geometry.Point) geometry.Point {
	return geometry.Point{m[0][0]*p[0] + m[0][1]*p[1] + m[0][2], m[1][0]*p[0] + m[1][1]*p[1] + m[1][2]}
}

func (m affine) after(inner affine) (product affine) {
	for row := range product {
		for column := range product[row] {
			product[row][column] = m[row][0]*inner[0][column] + m[row][1]*inner[1][column]
		}
		product[row][2] += m[row][2]
	}
	return product
}

func (m affine) bounds(box geometry.Rect) geometry.Rect {
	var xs, ys []float64
	for _, x := range []float64{box[geometry.X].Lo, box[geometry.X].Hi} {
		for _, y := range []float64{box[geometry.Y].Lo, box[geometry.Y].Hi} {
			corner := m.apply(geometry.Point{x, y})
			xs, ys = append(xs, corner[0]), append(ys, corner[1])
		}
	}
	return geometry.Rect{{Lo: slices.Min(xs), Hi: slices.Max(xs)}, {Lo: slices.Min(ys), Hi: slices.Max(ys)}}
}

// place gives a node's rectangle in its own space, and the way from there to its parent's.
func (e *entry) place() (box geometry.Rect, toParent affine, err error) {
	text := e.get("Rect.fromLTRB")
	v := numbers(text)
	if len(v) < 4 || !strings.Contains(text, ")") {
		return box, toParent, truncatedError(e.line)
	}
	box = geometry.Rect{{Lo: v[0], Hi: v[2]}, {Lo: v[1], Hi: v[3]}}
	switch {
	case strings.Contains(text, "scaled by") && len(v) == 5:
		return box, affine{{v[4], 0, 0}, {0, v[4], 0}}, nil
	case strings.Contains(text, "with transform") && len(v) == 20:
		return box, affine{{v[4], v[5], v[7]}, {v[8], v[9], v[11]}}, nil
	case !strings.HasSuffix(text, ")"):
		return box, toParent, truncatedError(e.line)
	}
	return geometry.XYWH(0, 0, box.Width(), box.Height()), affine{{1, 0, v[0]}, {0, 1, v[1]}}, nil
}

func readSemantics(root *entry) (*native.Dump, error) {
	physical, _, err := root.place()
	if err != nil {
		return nil, err
	}
	logical, toRoot, err := root.children[0].place()
	if err != nil {
		return nil, err
	}
	// The printed scale is rounded, so the two widths give the true one.
	scale := 1.0
	if toRoot[0][0] != 1 {
		scale = physical.Width() / logical.Width()
	}
	dump := &native.Dump{Width: math.Round(physical.Width()/scale*10) / 10, Height: math.Round(physical.Height()/scale*10) / 10}
	dump.Unmeasured("what lies off screen", "may be trimmed or dropped in a semantics tree: audit the render tree too")
	for _, child := range root.children {
		_, own, err := child.place()
		if err != nil {
			return nil, err
		}
		toScreen := identity
		if own[0][0] != 0 && own[0][0] == toRoot[0][0] {
			toScreen = affine{{1 / own[0][0], 0, 0}, {0, 1 / own[0][0], 0}}
		}
		window, err := semanticElement(child, toScreen, 0)
		if err != nil {
			return nil, err
		}
		dump.Windows = append(dump.Windows, window)
	}
	return dump, nil
}

func semanticElement(node *entry, parentToScreen affine, inherited geometry.Flags) (*native.Element, error) {
	box, toParent, err := node.place()
	if err != nil {
		return nil, err
	}
	toScreen := parentToScreen.after(toParent)
	quoted := func(name string) string { return strings.Trim(node.get(name+":"), `"`) }
	e := &native.Element{Kind: "Semantics", ID: quoted("identifier"), Text: cmp.Or(quoted("label"), quoted("tooltip")), Box: toScreen.bounds(box)}
	traits := strings.Fields(strings.ReplaceAll(node.get("flags:")+" "+node.get("actions:"), ",", " "))
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(traits, name) })
	}
	switch {
	case has("isTextField"):
		e.Kind, e.Flags = "TextField", geometry.Control|geometry.TextField
	case has("tap", "longPress", "isButton", "isLink", "isSlider"):
		e.Kind, e.Flags = "Button", geometry.Control
	case has("isImage"):
		e.Kind, e.Flags = "Image", native.Picture
	case e.Text != "" && len(node.children) == 0:
		e.Kind, e.Flags = "Text", geometry.Text
	}
	if has("isHidden") {
		inherited |= geometry.Hidden
	}
	e.Flags |= inherited
	// An action names the way that the content moves, so scrollUp brings in what lies below.
	scrollRange(e, node, geometry.Y, has("scrollDown"), has("scrollUp"))
	scrollRange(e, node, geometry.X, has("scrollRight"), has("scrollLeft"))
	for _, child := range node.children {
		inner, err := semanticElement(child, toScreen, inherited)
		if err != nil {
			return nil, err
		}
		e.Children = append(e.Children, inner)
	}
	return e, nil
}

func scrollRange(e *native.Element, node *entry, axis geometry.Axis, before, beyond bool) {
	if !before && !beyond {
		return
	}
	extents := numbers(node.get("scrollExtentMin:") + " " + node.get("scrollExtentMax:"))
	if len(extents) != 2 || math.IsInf(extents[0], 0) || math.IsInf(extents[1], 0) || extents[1] < extents[0] {
		e.ScrollsUnmeasured(axis)
		return
	}
	// The position does not say which end it counts from, so each way that is open gets the whole extent.
	e.Overflow[axis] = geometry.Scrolls
	for end, open := range []bool{before, beyond} {
		if open {
			e.Range[axis][end] = extents[1] - extents[0]
		}
	}
}

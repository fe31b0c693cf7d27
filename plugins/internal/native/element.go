// Package native is what the renderers of Android, iOS and Flutter dumps share: each parses its format into
// elements, and this package serves them as a surface.
package native

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/plugins/internal/naming"
)

// Element is one box of a dump, in dp or points from the screen's corner.
type Element struct {
	Kind, ID, Text string
	Box            geometry.Rect
	Flags          geometry.Flags
	Overflow       [2]geometry.Overflow
	Range          geometry.Insets
	Shift          geometry.Point
	// Swiped is what vertical swipes did to it.
	Swiped   contract.ScrollResult
	Children []*Element
}

// Picture flags an image. A dump does not say whether it is content or a backdrop that is meant to bleed off screen.
const Picture = geometry.Image | geometry.Ornament | geometry.OutOfFlow

// ScrollsUnmeasured makes it a scroller on these axes, whose range the dump does not give.
func (e *Element) ScrollsUnmeasured(axes ...geometry.Axis) {
	e.Flags |= geometry.OpenEnded
	for _, axis := range axes {
		e.Overflow[axis] = geometry.Scrolls
	}
}

// Walk visits the element and then all below it.
func (e *Element) Walk(visit func(*Element)) {
	visit(e)
	for _, child := range e.Children {
		child.Walk(visit)
	}
}

// builder flattens elements into a tree.
type builder struct {
	geometry.Tree
	elements []*Element
	details  []contract.Detail
}

// add returns the bounds of the text and images in the element, and the first of its words.
func (b *builder) add(e *Element, parent geometry.NodeID) (content geometry.Rect, words string) {
	id, flags := geometry.NodeID(len(b.Nodes)), e.Flags
	if e.Box.Width() > b.Page.Width()/2 && e.Box.Height() > b.Page.Height()/2 && flags&geometry.TextField == 0 {
		// A map or a scrim takes taps too, and is meant to run under the bars.
		flags &^= geometry.Control
	}
	if flags&geometry.Control != 0 {
		flags |= geometry.Painted
	}
	b.Nodes = append(b.Nodes, geometry.Node{Box: e.Box, Flags: flags, Parent: parent, Container: parent})
	b.elements, b.details = append(b.elements, e), append(b.details, contract.Detail{ID: e.ID, Kind: e.Kind})
	if e.Overflow != [2]geometry.Overflow{} {
		b.Clips = append(b.Clips, geometry.Clip{Node: id, Overflow: e.Overflow, Range: e.Range})
	}
	if e.Shift != (geometry.Point{}) {
		b.Shifts = append(b.Shifts, geometry.Shift{Node: id, By: e.Shift})
	}
	padding := len(b.Paddings)
	if flags&geometry.Control != 0 {
		b.Paddings = append(b.Paddings, geometry.Padding{Node: id})
	}
	words = e.Text
	for _, child := range e.Children {
		inner, childWords := b.add(child, id)
		content, words = join(content, inner.Intersect(e.Box)), cmp.Or(words, childWords)
	}
	b.details[id].Text = excerpt(words)
	switch {
	case flags&geometry.Hidden != 0:
	case flags&geometry.Control != 0:
		if content.Empty() {
			content = middle(e.Box)
		}
		for _, edge := range geometry.Edges {
			b.Paddings[padding].Insets[edge.Axis][edge.End] = e.Box.Past(content, edge)
		}
	case flags&(geometry.Text|geometry.Image) != 0:
		content = e.Box
	}
	return content, words
}

func join(a, b geometry.Rect) geometry.Rect {
	if a.Empty() {
		return b
	} else if b.Empty() {
		return a
	}
	return a.Union(b)
}

// labelSize is that of an icon or a line of text.
const labelSize = 24

// middle estimates the content of a control whose dump shows none apart from it.
func middle(box geometry.Rect) geometry.Rect {
	x, y := max(0, box.Width()-labelSize)/2, max(0, box.Height()-labelSize)/2
	return box.Inset(geometry.NewInsets(y, x, y, x))
}

func excerpt(text string) string {
	const maxLength = 60
	letters := []rune(strings.Join(strings.Fields(text), " "))
	if len(letters) > maxLength {
		return string(letters[:maxLength-1]) + "…"
	}
	return string(letters)
}

// name gives each node a selector of its own, and a key that follows from it.
func (b *builder) name() {
	uses := naming.Uses{}
	for id := range b.details {
		detail := &b.details[id]
		name := detail.Kind
		if detail.ID != "" {
			name += "#" + detail.ID
		} else if detail.Text != "" {
			name += fmt.Sprintf("[%s]", detail.Text)
		}
		if detail.Selector, b.Nodes[id].Key = uses.Unique(name); detail.Selector != name {
			// The rows of a list share one id, which then names none of them.
			detail.ID = ""
		}
	}
}

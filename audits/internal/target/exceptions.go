package target

import (
	"math"

	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
)

// minSentence is the number of letters from which plain text is more than a separator.
const minSentence = 2

// isExcepted reports whether a small target may be as close to others as it is.
func (t *Target) isExcepted(v *visibility.View) bool { return t.isInSentence(v) || t.hasDefaultSize(v) }

// isInSentence takes an icon or a painted button for part of a sentence only if there are words on both sides of it.
func (t *Target) isInSentence(v *visibility.View) bool {
	before, after := t.LettersAround[0], t.LettersAround[1]
	if v.HoldsAny(t.Node, geometry.Text) && (v.Is(t.Node, geometry.Inline) || !v.Is(t.Node, geometry.Painted)) {
		return before+after >= minSentence
	}
	return min(before, after) >= minSentence && len(t.Labels) == 0
}

// hasDefaultSize reports whether it is the browser that has made the control too small, on each axis on which it is.
func (t *Target) hasDefaultSize(v *visibility.View) bool {
	if t.DefaultSize == nil {
		return false
	}
	for axis, span := range v.Box(t.Node) {
		if span.Len() < MinSize-tolerance && math.Abs(span.Len()-t.DefaultSize[axis]) > geometry.Rounding/2 {
			return false
		}
	}
	return true
}

// WarningReason says why a crowded target may still meet the criterion. It is empty if there is no such reason.
func (t *Target) WarningReason(v *visibility.View, all []*Target) string {
	switch {
	case t.Drawing:
		return "it is part of a drawing, where its size and place may be essential"
	case t.Slider:
		return "a slider's thumb and track may take clicks outside this box"
	case t.hasClickableWrapper(v):
		return "the cursor suggests that a larger box around it takes the same click"
	}
	for _, other := range all {
		if t.Destination != 0 && other.Destination == t.Destination && !other.IsSmall() {
			return "a larger link on the page has the same address"
		}
	}
	return ""
}

// hasClickableWrapper looks for a box on which a script may listen, such as the frame of a select or a row of a tree.
func (t *Target) hasClickableWrapper(v *visibility.View) bool {
	if t.CursorBox == geometry.Screen {
		return false
	}
	own := v.CountIn(t.Node, geometry.Control) + 1
	for id := range v.Lineage(v.Nodes[t.Node].Parent, v.Nodes[t.CursorBox].Parent) {
		// The frame of a multiple select also holds the buttons that remove its values.
		if v.Is(id, geometry.Control) || v.CountIn(id, geometry.Control) > own && !v.Is(t.Node, geometry.TextField) {
			return false
		} else if IsLarge(v.Box(id)) {
			return true
		}
	}
	return false
}

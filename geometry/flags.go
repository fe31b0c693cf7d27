package geometry

import "strings"

// Flags say what a node paints, how it is placed and what part it plays. The values are part of the plugin
// protocol: new flags take new bits, and readers ignore bits that they do not know.
// A flag describes the node that carries it, and is not inherited unless it says so.
type Flags uint64

const (
	// Text is a run of text.
	Text Flags = 1 << iota
	// Image is a picture, video, canvas or other embedded content.
	Image
	// Control is a button, link or field.
	Control
	// TextField is a control that brings up the keyboard.
	TextField
	// Submit is the control that submits a form, or its primary action.
	Submit
	// Form groups fields with their Submit.
	Form
	// Decorative is a shape that decorative proportion (C) and decorative collision (D) check.
	Decorative
	// Painted has a background, border or shadow. It is needed only on controls and in fixed or sticky boxes.
	Painted
	// Hidden takes up room but cannot be seen. It is set on every such node, descendants included.
	Hidden
	// Inert takes no input, by its author's choice or because a modal lies over it. It is set on descendants too.
	Inert
	// Ornament is hidden from assistive technology, so carries no meaning. It is set on descendants too.
	Ornament
	// Positioned is the container of the decoratives below it.
	Positioned
	// OutOfFlow is placed by coordinates and takes no room in its parent.
	OutOfFlow
	// Inline flows within lines of text, so its box may be taller than its line.
	Inline
	// Generated is drawn by its parent's style, as a CSS pseudo-element is.
	Generated
	// Truncates ends its text with an ellipsis or a line clamp.
	Truncates
	// Masked shows its content through a shape or a fade.
	Masked
	// Body represents the page as a whole, so what it crops counts as clipped by the viewport.
	Body
	// Table lays out rows and columns as one unit.
	Table
	// Slides declares itself a carousel, or a part of one.
	Slides
	// Collapsed has a control that says it will open this box.
	Collapsed
	// Panel declares itself navigation, a sidebar or a dialog.
	Panel
	// Covered lies behind a layer that takes all input but does not declare itself modal. Set on descendants too.
	Covered
	// ViewportHeight may take its height from the viewport's; ask for its declarations to be sure.
	ViewportHeight
	// BoundedWidth may have a lower bound in its width; ask for its declarations to be sure.
	BoundedWidth
	// Opaque has content that the renderer cannot see into, such as a frame from another origin.
	Opaque
	// OpenEnded scrolls by a distance that the renderer cannot measure, so its Clip has no Range.
	OpenEnded
	// TakesInput would receive a click that lands on it, even if it is Hidden. It is needed only on controls, and on
	// and within boxes that are out of flow or sticky.
	TakesInput
	// RightToLeft lays its content out from the right. It is needed only on nodes that clip.
	RightToLeft
	// Moving was still being moved or resized by a script when it was read.
	Moving
	// Placeholder stands in for content that has not come: a skeleton, a spinner, a word such as "Loading".
	Placeholder
)

// FlagNames gives the name of each flag, such as "text-field", at the position of its bit.
func FlagNames() []string {
	return strings.Fields(`text image control text-field submit form decorative painted hidden inert ornament
		positioned out-of-flow inline generated truncates masked body table slides collapsed panel covered
		viewport-height bounded-width opaque open-ended takes-input right-to-left moving placeholder`)
}

package contract

import "github.com/koder-dev/koder-audit/geometry"

const (
	// FocusOrder means that the probe WalkFocus is answered.
	FocusOrder Capability = "focus-order"
	// PointerTargets means that the probes Targets and TopmostAt are answered.
	PointerTargets Capability = "pointer-targets"
)

// WalkFocus presses Tab through the surface, and then Shift+Tab.
var WalkFocus = Probe[FocusLimits, FocusWalk]{Name: "walkFocus", Needs: FocusOrder}

// FocusLimits bound the cost of a walk.
type FocusLimits struct {
	// Stops is the number of key presses in each direction.
	Stops int `json:"stops"`
	// Comparisons is the number of stops at which pixels are compared, and ComparisonsPerLayer that for one FocusCover.Layer.
	Comparisons         int `json:"comparisons"`
	ComparisonsPerLayer int `json:"comparisonsPerLayer"`
}

// FocusWalk is what the keys did.
type FocusWalk struct {
	// Tried is false if no keys could be pressed, or the surface was lost on the way.
	Tried bool `json:"tried"`
	// OutOfStops and OutOfTime say why the walk was cut short, if it was.
	OutOfStops bool `json:"outOfStops,omitempty"`
	OutOfTime  bool `json:"outOfTime,omitempty"`
	// Unreached lists the nodes that take the focus by their markup, and that a focus trap kept it from.
	Unreached []geometry.NodeID `json:"unreached,omitempty"`
	// Stops are in order. One at which the focused element was all in view, with nothing over it, may be left out.
	Stops []FocusStop `json:"stops,omitempty"`
}

// FocusStop is the surface at rest after one key press. Its rectangles are in the viewport of that moment.
type FocusStop struct {
	// Node has the focus. If that element is not in the tree, it is the nearest ancestor that is.
	Node geometry.NodeID `json:"node"`
	// Backward is set after Shift+Tab.
	Backward bool          `json:"backward,omitempty"`
	Screen   geometry.Rect `json:"screen"`
	Kind     FocusKind     `json:"kind"`
	// Empty is set when it holds no text and no element.
	Empty bool `json:"empty,omitempty"`
	// Own is the focused element. A field also has its Labels, and its Wrapper: the nearest box around it that has a size.
	Own     FocusPart   `json:"own"`
	Labels  []FocusPart `json:"labels,omitempty"`
	Wrapper *FocusPart  `json:"wrapper,omitempty"`
	// Showing is the most that a pixel of Own's area changes when the element is made invisible, from 0 to 1. It is nil
	// if the pixels were not compared.
	Showing *float64 `json:"showing,omitempty"`
}

// FocusKind says what sort of element has the focus.
type FocusKind string

const (
	// FocusedToggle is a checkbox, a radio button or a file input.
	FocusedToggle FocusKind = "toggle"
	// FocusedField is any other form field.
	FocusedField FocusKind = "field"
	// FocusedControl is a link, a button or another control.
	FocusedControl FocusKind = "control"
	// FocusedRegion is anything else, such as a scroller or a frame.
	FocusedRegion FocusKind = "region"
)

// FocusPart is an element that may show where the focus is.
type FocusPart struct {
	Box geometry.Rect `json:"box"`
	// Invisible is set when its style hides it, wherever it lies.
	Invisible bool `json:"invisible,omitempty"`
	// Shown holds its pieces, such as the lines of a link, as the screen and its ancestors clip them.
	Shown  []geometry.Rect `json:"shown,omitempty"`
	Covers []FocusCover    `json:"covers,omitempty"`
}

// FocusCover is a painted box that lies over a FocusPart, and is in a fixed or sticky element that does not hold the part.
type FocusCover struct {
	// Layer is that element. It is geometry.Screen if the tree does not show it, as for a popup that the focus has opened.
	Layer geometry.NodeID `json:"layer"`
	Box   geometry.Rect   `json:"box"`
	// Opacity is that of its background colour, from 0 to 1.
	Opacity float64 `json:"opacity"`
	// Image is set when it also paints an image, a gradient or a pseudo-element, whose opacity is not known.
	Image bool `json:"image,omitempty"`
	// Popup is set when it is in a menu, a list of options or a tooltip, or in a dialog that the tree does not show.
	Popup bool `json:"popup,omitempty"`
}

// Targets describes controls as targets for a pointer. It gives one PointerTarget for each node.
var Targets = Probe[[]geometry.NodeID, []PointerTarget]{Name: "pointerTargets", Needs: PointerTargets}

// PointerTarget is a control, with rectangles in the tree's coordinates.
type PointerTarget struct {
	// Areas take its clicks: its box, and what its descendants, labels and pseudo-elements add.
	Areas []geometry.Rect `json:"areas,omitempty"`
	// Lines holds the pieces of a control that wraps. Its first area is the box around them.
	Lines  []geometry.Rect   `json:"lines,omitempty"`
	Labels []geometry.NodeID `json:"labels,omitempty"`
	// Field is set on a form field, and Slider on a control whose value is picked by position.
	Field    bool `json:"field,omitempty"`
	Slider   bool `json:"slider,omitempty"`
	Link     bool `json:"link,omitempty"`
	Disabled bool `json:"disabled,omitempty"`
	// Untabbable is set when its author has taken it out of the tab order.
	Untabbable bool `json:"untabbable,omitempty"`
	// Drawing is set on a shape in a vector image.
	Drawing bool `json:"drawing,omitempty"`
	// DefaultSize is the width and height that the browser gives such a control, if the browser draws this one.
	DefaultSize *geometry.Point `json:"defaultSize,omitempty"`
	// LettersAround counts the letters of plain text before and after it, in the lines in which it flows.
	LettersAround [2]int `json:"lettersAround"`
	// Destination is equal for links to one address, and 0 for anything else.
	Destination int `json:"destination,omitempty"`
	// CursorBox is the outermost ancestor up to which the cursor is a hand or a text cursor, or else geometry.Screen.
	CursorBox geometry.NodeID `json:"cursorBox"`
}

// TopmostAt says which node takes a click at each point of each HitQuery, or geometry.Screen for none.
var TopmostAt = Probe[[]HitQuery, [][]geometry.NodeID]{Name: "topmostAt", Needs: PointerTargets}

// HitQuery asks about points near a node. They are in the tree's coordinates, and move with the node as it is scrolled
// into view.
type HitQuery struct {
	Node   geometry.NodeID  `json:"node"`
	Points []geometry.Point `json:"points"`
}

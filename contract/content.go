package contract

import "github.com/koder-dev/koder-audit/geometry"

// The capabilities that the rules of content (F) need.
const (
	// TextLines means that a text of several lines has geometry.FactLines, and that any other text's box is its one line.
	TextLines Capability = "text-lines"
	// PaintedEdges means that boxes have geometry.FactPaintedEdges.
	PaintedEdges Capability = "painted-edges"
	// NaturalSizes means that nodes have geometry.FactNaturalSize and geometry.FactDeclaredSize, and that sessions answer AskPicture.
	NaturalSizes Capability = "natural-sizes"
	// Breakpoints means that the root has geometry.FactBreakpoints, and that any width can be measured.
	Breakpoints Capability = "breakpoints"
	// Appearances means that sessions answer AskAppearance and AskClickTarget, and that nodes have geometry.FactOverlays.
	Appearances Capability = "appearances"
	// Pixels means that sessions answer AskInk.
	Pixels Capability = "pixels"
)

// Part is a node, one of its pseudo-elements, or some lines of a text.
type Part struct {
	Node geometry.NodeID `json:"node"`
	// Pseudo is 1 for ::before and 2 for ::after.
	Pseudo int `json:"pseudo,omitempty"`
	// FromLine and ToLine count from 0, and ToLine is left out. A ToLine of 0 means the end of the text.
	FromLine int `json:"fromLine,omitempty"`
	ToLine   int `json:"toLine,omitempty"`
}

// AskAppearance gives one Appearance for each part.
var AskAppearance = Probe[[]Part, []Appearance]{Name: "appearance", Needs: Appearances}

// Appearance is how a part is drawn. It holds what would be too slow to measure for every node.
type Appearance struct {
	// PaintOrder sorts after that of every part that is drawn beneath this one, number by number.
	PaintOrder []float64 `json:"paintOrder,omitempty"`
	// Opacity includes that of its ancestors, and for text that of its colour. It is 0 on a hidden back face.
	Opacity float64 `json:"opacity,omitempty"`
	// Fill is the opacity of its own background. Shadow is set if it casts one, and Outlined if it has a border.
	Fill     float64 `json:"fill,omitempty"`
	Shadow   bool    `json:"shadow,omitempty"`
	Outlined bool    `json:"outlined,omitempty"`
	// Drawing is set if its only fill is a vector drawing, which keeps its shape in a box of any shape.
	Drawing bool `json:"drawing,omitempty"`
	// Pushed is how far a translation, an offset, a negative margin or an indent has moved it towards each edge.
	Pushed geometry.Insets `json:"pushed,omitzero"`
	// Turned is set if it or an ancestor is rotated or skewed, and Scaled if its own transform resizes it.
	Turned bool `json:"turned,omitempty"`
	Scaled bool `json:"scaled,omitempty"`
	// TakesClicks is set unless clicks pass through it, and Clickable if it looks or says as if it acts on them.
	TakesClicks bool `json:"takesClicks,omitempty"`
	Clickable   bool `json:"clickable,omitempty"`
	// Role is "field", "button", "link", "label" or "cell", if it is one.
	Role string `json:"role,omitempty"`
	// Region is "navigation" or "tags", if it lies in one.
	Region string `json:"region,omitempty"`
	// Ellipsis says, for each axis, whether text that passes its edge ends in one.
	Ellipsis [2]bool `json:"ellipsis,omitzero"`

	// FontSize is that at which text is drawn.
	FontSize float64 `json:"fontSize,omitempty"`
	// Blank is the part of each line's box that the glyphs of this text do not reach.
	Blank geometry.Insets `json:"blank,omitzero"`
	// Vertical is the direction of its lines, Icon is set on text in an icon font, and KeepsBreaks where the author ends the lines.
	Vertical    bool `json:"vertical,omitempty"`
	Icon        bool `json:"icon,omitempty"`
	KeepsBreaks bool `json:"keepsBreaks,omitempty"`
}

// Paints reports whether it has a background, a border or a shadow.
func (a Appearance) Paints() bool { return a.Fill > 0 || a.Shadow || a.Outlined }

// AskPicture is for a node with geometry.FactNaturalSize.
var AskPicture = Probe[geometry.NodeID, Picture]{Name: "picture", Needs: NaturalSizes}

// Picture is how an image's file is drawn.
type Picture struct {
	// Size is that to which the file is stretched, before transforms. It is zero if the file keeps its aspect ratio, or
	// says that it has none to keep.
	Size geometry.Point `json:"size,omitzero"`
	// Read is set if the file's content could be read. Detail is then its sharpest change of colour along each axis, from 0 to 255.
	Read   bool           `json:"read,omitempty"`
	Detail geometry.Point `json:"detail,omitzero"`
	// Vector is set on a drawing, which may keep its aspect ratio by itself.
	Vector bool `json:"vector,omitempty"`
}

// Place is an area in the tree's coordinates that scrolls with a node, and the point of the viewport to which its top
// left corner is scrolled, as near as a user could.
type Place struct {
	Node geometry.NodeID `json:"node"`
	Area geometry.Rect   `json:"area"`
	At   geometry.Point  `json:"at"`
}

// AskClickTarget gives the node that takes a click on the middle of a place, or geometry.Screen.
var AskClickTarget = Probe[Place, geometry.NodeID]{Name: "clickTarget", Needs: Appearances}

// AskInk renders a place with and without some parts, and counts the pixels that differ.
var AskInk = Probe[InkQuestion, Ink]{Name: "ink", Needs: Pixels}

// InkQuestion names one or two parts. A pixel is a part's ink if the part changes one of its channels by MinContrast or more.
type InkQuestion struct {
	Place
	Parts       []Part `json:"parts"`
	MinContrast int    `json:"minContrast"`
}

// Ink counts pixels, at one to the CSS px.
type Ink struct {
	// Tried is false if the place could not be shown, or did not hold still.
	Tried bool `json:"tried,omitempty"`
	// Each has the ink of each part, drawn without the other.
	Each [2]int `json:"each,omitzero"`
	// Shared is the ink that both parts have in one place.
	Shared int `json:"shared,omitempty"`
	// Lost is the ink of the first part that the second hides, and LostSize the width and height of its bounds.
	Lost     int    `json:"lost,omitempty"`
	LostSize [2]int `json:"lostSize,omitzero"`
	// Backdrop is the largest difference in one channel between two pixels, drawn without the parts.
	Backdrop int `json:"backdrop,omitempty"`
}

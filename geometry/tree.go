package geometry

// NodeID is a position in Tree.Nodes.
type NodeID = int32

const (
	// Root is the first node. Its box is the viewport, and its Clip says how the page as a whole scrolls.
	Root NodeID = 0
	// Screen means no node: the parent of the root, and the container of what is fixed to the viewport.
	Screen NodeID = -1
)

// Tree is one measured moment of a surface. What few nodes have is kept in side tables, each sorted by node.
// A tree is not changed once it has been handed over.
type Tree struct {
	// Nodes are in depth-first order: each node is followed directly by its descendants.
	Nodes []Node
	// Page is the area that the layout was asked to fill. It equals the root's box, unless a mobile browser
	// has grown the viewport to fit content that is too wide.
	Page     Rect
	Clips    []Clip
	Stickies []Sticky
	Paddings []Padding
	Shifts   []Shift
	Marks    []Mark
	Facts    []Fact
}

// Node is one box.
type Node struct {
	// Box is the bounding box after transforms, not clipped.
	Box Rect
	// Key identifies the same node in other trees of the same target. 0 means that the renderer has no keys.
	Key   uint64
	Flags Flags
	// Parent is the node that holds this one in the document.
	Parent NodeID
	// Container is the ancestor whose clipping and scrolling apply next. It is Parent, except for a box that
	// escapes its parent, as an absolutely positioned one does; it is Screen for a box fixed to the viewport.
	Container NodeID
}

// Is reports whether the node has any of the flags.
func (n *Node) Is(flags Flags) bool { return n.Flags&flags != 0 }

// Overflow is what a box does with content that passes its edge on one axis.
type Overflow uint8

const (
	// Spills shows the content.
	Spills Overflow = iota
	// Crops hides the content, and gives the user no way to scroll to it.
	Crops
	// Scrolls hides the content, and offers to scroll.
	Scrolls
)

// Clip says how a node clips and scrolls the nodes that it contains.
type Clip struct {
	Node NodeID
	// Border is the distance from the node's box to the opening through which its content shows.
	Border   Insets
	Overflow [2]Overflow
	// Range is how far it can still scroll towards each end of each axis, so never negative.
	Range Insets
}

// Sticky says how a sticky node moves when its nearest scroller scrolls.
type Sticky struct {
	Node NodeID
	// Travel is how far the node really moves on screen while that scroller goes to each end of each axis.
	// It lies between 0 (it stays put) and the scroller's Range (it moves like any content).
	Travel Insets
}

// Padding is the distance from a control's box to its content, border included.
type Padding struct {
	Node   NodeID
	Insets Insets
}

// Shift is how far a node was moved from its place in the layout, by a translation, an offset, a negative
// margin or an indent. It tells content that is off screen on purpose from content that did not fit.
type Shift struct {
	Node NodeID
	By   Point
}

// Mark is a piece of text that a node carries. What its author wrote is given exactly.
type Mark struct {
	Node  NodeID
	Kind  MarkKind
	Value string
}

// MarkKind says what a Mark means. Readers ignore kinds that they do not know.
type MarkKind string

const (
	// MarkName names the node for people, where the renderer cannot be asked for more.
	MarkName MarkKind = "name"
	// MarkOverflow exempts a subtree from viewport overflow (A): "allowed-by:<spec-ref>".
	MarkOverflow MarkKind = "overflow"
	// MarkOverlap exempts a subtree from content (F): "allowed-by:<spec-ref>".
	MarkOverlap MarkKind = "overlap"
	// MarkGroup puts a decorative in a named collision group.
	MarkGroup MarkKind = "decorative-group"
	// MarkMargin raises the margin that a container asks of its decoratives, such as "6%".
	MarkMargin MarkKind = "decorative-margin"
	// MarkCollisionFloor raises the overlap that a container allows, such as "12%".
	MarkCollisionFloor MarkKind = "collision-floor"
	// MarkCollisionReference justifies a raised floor: "allowed-by:<spec-ref>".
	MarkCollisionReference MarkKind = "collision-reference"
	// MarkComponent ties a node to a component of a declarative app, by its position in the page's content, such as "0".
	MarkComponent MarkKind = "component"
	// MarkPopup is on a box that opens over the page, and gives its role: "dialog", "menu", "listbox" and so on.
	MarkPopup MarkKind = "popup"
	// MarkOpen is on a box that says it is open, or whose control does: "expanded", "modal" or "focused".
	MarkOpen MarkKind = "open"
	// MarkBusy is on a box that says it is still loading.
	MarkBusy MarkKind = "busy"
	// MarkCanvas is on an image that a script draws.
	MarkCanvas MarkKind = "canvas"
	// MarkCaptured is on a fixed box that should fill the viewport's height, but whose containing block is an ancestor. It
	// names the ancestor's property that causes this, such as "backdrop-filter".
	MarkCaptured MarkKind = "captured"
	// MarkPlayed is on the root of a page that has used its own controls, as a story's play function does.
	MarkPlayed MarkKind = "played"
)

// Fact is a list of numbers that a renderer has measured on a node. The plugin protocol and recordings carry facts of
// any kind, so a new kind needs no change in either.
type Fact struct {
	Node   NodeID
	Kind   FactKind
	Values []float64
}

// FactKind says what a Fact's values mean. A node has at most one fact of a kind, and readers ignore kinds that they
// do not know.
type FactKind string

// A rectangle in a fact is four values: left, right, top and bottom, measured from the top left corner of the node's box.
const (
	// FactLines has a rectangle for each line of a text, in reading order.
	FactLines FactKind = "lines"
	// FactPaintedEdges has 1 for each edge that a background, border or shadow draws, and else 0: left, right, top and
	// bottom. It is needed only on boxes that some text or control within them crosses.
	FactPaintedEdges FactKind = "painted-edges"
	// FactOverlays has five values for each pseudo-element that is placed by coordinates: 1 for ::before or 2 for
	// ::after, and its rectangle.
	FactOverlays FactKind = "overlays"
	// FactNaturalSize is the width and height of an image's file.
	FactNaturalSize FactKind = "natural-size"
	// FactDeclaredSize is the width and height that the author gave a box, and then those that it has. It is needed only
	// where the layout has shrunk it.
	FactDeclaredSize FactKind = "declared-size"
	// FactBreakpoints lists, in order, each whole width at which a media query's answer differs from the width below.
	FactBreakpoints FactKind = "breakpoints"
)

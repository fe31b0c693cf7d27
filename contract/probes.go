package contract

import (
	"context"

	"github.com/koder-dev/koder-audit/geometry"
)

// Inspector says more about the few nodes that end up in a finding than a tree could carry for all.
type Inspector interface {
	// Inspect returns one Detail for each node. A run of text is described as the element that holds it.
	Inspect(ctx context.Context, nodes []geometry.NodeID, properties []string) ([]Detail, error)
}

// Detail describes one node.
type Detail struct {
	// Selector finds the node and no other. " >>> " steps into a shadow root or a frame.
	Selector string
	// ID is the identifier that the author gave it, if any.
	ID string
	// Text is the start of what it says.
	Text string
	// Kind is equal for nodes that are built alike, such as the cards of one list.
	Kind string
	// Rigid is set when the node's width cannot shrink: it has a fixed length, or is text that cannot wrap.
	Rigid bool
	// FontSize and RootFontSize give em and rem their length.
	FontSize, RootFontSize float64
	// Declarations holds the winning declaration of each property asked for that the author has set.
	Declarations []Declaration
	// Within lists those of Target.Selectors that find the node or one of its ancestors.
	Within []string
}

// Declaration is the author's style declaration that decides one property.
type Declaration struct {
	// Property is the one asked for.
	Property string
	// Name and Value are as written, so Name may be a shorthand or the logical equivalent of Property.
	Name, Value string
	// Variables holds the value, on this node, of each custom property that Value names.
	Variables map[string]string
	// URL is where it was written. Line and Column start at 1, and are 0 when unknown.
	URL          string
	Line, Column int
	// AllowedBy is the reference in an allowed-by comment on its line.
	AllowedBy string
}

// ScrollProber tries a scroller with real input: a finger on a mobile viewport, a wheel on a desktop one.
type ScrollProber interface {
	// TryScroll tries to bring in the content that lies beyond one edge of the node.
	TryScroll(ctx context.Context, node geometry.NodeID, towards geometry.Edge) (ScrollResult, error)
}

// ScrollResult is what real input did.
type ScrollResult uint8

const (
	// Untried means that input could not be aimed at the node.
	Untried ScrollResult = iota
	// Moved means that the node's content moved.
	Moved
	// Stuck means that it did not.
	Stuck
)

// Looker says what lies over a node once it has been scrolled to a place.
type Looker interface {
	// Look scrolls as a user could, to put the node's top left corner as near to the point as it will go,
	// and says which of the bars then lie over it.
	Look(ctx context.Context, node geometry.NodeID, at geometry.Point, bars []geometry.NodeID) (View, error)
}

// View is the answer to Look.
type View struct {
	// Box is the node's box after scrolling.
	Box geometry.Rect
	// Over lists the bars that overlap it and are drawn on top of it.
	Over []Placed
	// Under lists the bars that overlap it and are drawn beneath it.
	Under []Placed
}

// Placed is where a node lies at one moment.
type Placed struct {
	Node   geometry.NodeID
	Box    geometry.Rect
	Hidden bool
}

// Sampler reads a surface in mid-animation.
type Sampler interface {
	// Sample returns, for each request, one frame for each of its times.
	Sample(ctx context.Context, samples []Take) ([][]Pose, error)
}

// Take is a request for animation samples: where some nodes are while some animations play. All others stay stopped.
type Take struct {
	// Animations are positions in Measurement.Animations.
	Animations []int
	// Times are milliseconds on the shared clock.
	Times []float64
	Nodes []geometry.NodeID
}

// Pose is one animation frame: the answer to a Take for one of its times.
type Pose struct {
	// Nodes are in the order of Take.Nodes.
	Nodes []Placed
	// Extent is the horizontal span that the user can scroll or pan over at that moment.
	Extent geometry.Span
}

// Photographer takes screenshots.
type Photographer interface {
	Screenshot(ctx context.Context, shot Shot) (Photo, error)
}

// Shot is a request for a screenshot of the viewport.
type Shot struct {
	// Nodes are those whose places in the picture are wanted. The first is brought as near to At as a user could
	// scroll it, as for Look. With none, the page is not scrolled.
	Nodes []geometry.NodeID
	At    geometry.Point
	// Animations are set to Time, as for a Take.
	Animations []int
	Time       float64
}

// Photo is the screenshot that answers a Shot. Its coordinates are those of the viewport at that moment.
type Photo struct {
	PNG []byte
	// Area is what the PNG shows, at any scale. It may be wider than Screen.
	Area geometry.Rect
	// Screen is the part that the user sees, chrome that lies over it included.
	Screen geometry.Rect
	// Nodes are in the shot's order.
	Nodes []Placed
}

// Surveyor lists a surface's links, breakpoints and controls that open something.
type Surveyor interface {
	Survey(ctx context.Context) (Survey, error)
}

// Survey describes a surface in its current state.
type Survey struct {
	// Location is its address after any redirects, and Links are the addresses that it links to.
	Location string
	Links    []string
	// Openers are the controls that say they will open something, and do not submit a form.
	Openers []geometry.NodeID
	// OpenerNames holds the accessible name of each opener. It may be empty.
	OpenerNames []string
	// Breakpoints are the widths at which its styles or scripts ask to change.
	Breakpoints []float64
	// Regime is a fingerprint of its other layout conditions, such as container queries. It changes when one of them does.
	Regime string
}

// Keeper exports a login, so that other sessions can reuse it.
type Keeper interface {
	// Keep returns the cookies and storage of the surface's current origin.
	Keep(ctx context.Context) (origin string, credentials Credentials, err error)
}

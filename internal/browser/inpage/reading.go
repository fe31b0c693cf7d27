package inpage

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Reading is what page/measure.js returns.
type Reading struct {
	Page                sides
	Sides, Links, Flags packed
	Tables              map[string]packed
	Marks               []geometry.Mark
	Animations          []matrix.Animation
	Meta                string
	SafeArea            bool
	// AsksPointer is set when the page's styles or scripts ask whether there is a mouse.
	AsksPointer bool
	// Foreign is set when the page has sheets that scripts may not read; Readable then lists the others.
	Foreign  bool
	Readable []string
	Errors   PageErrors

	// Tree is set by Unpack.
	Tree *geometry.Tree `json:"-"`
}

// PageErrors are a page's failed requests and script errors, as page/errors.js finds them.
type PageErrors struct {
	Requests         []FailedRequest
	Uncaught, Logged []string
	// Overlay is what the error screen of a development server or a framework says.
	Overlay string
	// StorybookManager is set when the page is Storybook's own interface.
	StorybookManager bool
}

// FailedRequest has no Status if it got no answer.
type FailedRequest struct {
	URL    string
	Status int
}

// ReadOptions are explained in page/types.d.ts.
type ReadOptions struct {
	Width         int      `json:"width"`
	Height        int      `json:"height"`
	VhScale       float64  `json:"vhScale"`
	Keyboard      float64  `json:"keyboard"`
	TextScale     float64  `json:"textScale"`
	Mobile        bool     `json:"mobile"`
	Fresh         bool     `json:"fresh"`
	ForeignSheets []string `json:"foreignSheets"`
}

// Status is what "status" returns.
type Status struct {
	// Dependence is how much the layout may depend on the size at which the page was loaded.
	Dependence int
	// ReadsSize is set when that is more than a matter of measuring elements.
	ReadsSize bool
	// Changed is set when the page has changed itself since it was read.
	Changed bool
	// Elements counts its elements, and Started the timers and requests that it has started.
	Elements, Started int
}

// The dependences, as page/sensing.js counts them.
const (
	DependsOnNothing  = 0
	DependsOnWidth    = 1
	DependsOnAnything = 2
)

// sides are left, right, top and bottom.
type sides [4]float64

func (s sides) rect() geometry.Rect { return geometry.Rect{{Lo: s[0], Hi: s[1]}, {Lo: s[2], Hi: s[3]}} }

func (s sides) insets() geometry.Insets { return geometry.Insets{{s[0], s[1]}, {s[2], s[3]}} }

// packed is an array of 32-bit numbers.
type packed []byte

func (p packed) len() int { return len(p) / 4 }

func (p packed) word(i int) uint32 { return binary.LittleEndian.Uint32(p[4*i:]) }

// number reads a float. An absurd transform can overflow one, and is taken as merely very far.
func (p packed) number(i int) float64 {
	const far = 1e9
	value := float64(math.Float32frombits(p.word(i)))
	if math.IsNaN(value) {
		return 0
	}
	return max(-far, min(value, far))
}

func (p packed) sides(i int) sides {
	return sides{p.number(i), p.number(i + 1), p.number(i + 2), p.number(i + 3)}
}

// rows yields the node and the values of each row of a table that packTables wrote.
func (p packed) rows(yield func(geometry.NodeID, packed) bool) {
	for len(p) > 0 {
		end := 4 * (2 + int(p.number(1)))
		if !yield(geometry.NodeID(p.number(0)), p[8:end]) {
			return
		}
		p = p[end:]
	}
}

func (p packed) rowCount() (count int) {
	for range p.rows {
		count++
	}
	return count
}

// unpackNodes fills in what the reading leaves out from the nodes of the one before.
func (r *Reading) unpackNodes(before []geometry.Node) []geometry.Node {
	var nodes []geometry.Node
	if r.Links == nil {
		nodes = slices.Clone(before)
	} else {
		nodes = make([]geometry.Node, r.Links.len()/4)
	}
	for i := range r.Links.len() / 4 {
		nodes[i].Parent, nodes[i].Container = geometry.NodeID(r.Links.word(4*i)), geometry.NodeID(r.Links.word(4*i+1))
		nodes[i].Key = uint64(r.Links.word(4*i+2))<<32 | uint64(r.Links.word(4*i+3))
	}
	for i := range r.Flags.len() {
		nodes[i].Flags = geometry.Flags(r.Flags.word(i))
	}
	for at := 0; at < r.Sides.len(); at += 5 {
		nodes[int(r.Sides.number(at))].Box = r.Sides.sides(at + 1).rect()
	}
	return nodes
}

// Unpack builds the tree, given the nodes of the reading before.
func (r *Reading) Unpack(before []geometry.Node) {
	tree := &geometry.Tree{Page: r.Page.rect(), Nodes: r.unpackNodes(before), Marks: r.Marks}
	// These two can have a row for most nodes.
	tree.Paddings, tree.Facts = slices.Grow(tree.Paddings, r.Tables["padding"].rowCount()), slices.Grow(tree.Facts, r.Tables[string(geometry.FactLines)].rowCount())
	for _, kind := range slices.Sorted(maps.Keys(r.Tables)) {
		for node, values := range r.Tables[kind].rows {
			addRow(tree, kind, node, values)
		}
	}
	slices.SortStableFunc(tree.Facts, func(a, b geometry.Fact) int { return cmp.Compare(a.Node, b.Node) })
	r.Tree, r.Sides, r.Links, r.Flags, r.Tables = tree, nil, nil, nil, nil
}

func addRow(tree *geometry.Tree, kind string, node geometry.NodeID, values packed) {
	switch kind {
	case "clip":
		overflow := [2]geometry.Overflow{geometry.Overflow(values.number(0)), geometry.Overflow(values.number(1))}
		tree.Clips = append(tree.Clips, geometry.Clip{Node: node, Overflow: overflow, Border: values.sides(2).insets(), Range: values.sides(6).insets()})
	case "sticky":
		tree.Stickies = append(tree.Stickies, geometry.Sticky{Node: node, Travel: values.sides(0).insets()})
	case "padding":
		tree.Paddings = append(tree.Paddings, geometry.Padding{Node: node, Insets: values.sides(0).insets()})
	case "shift":
		tree.Shifts = append(tree.Shifts, geometry.Shift{Node: node, By: geometry.Point{values.number(0), values.number(1)}})
	default:
		fact := geometry.Fact{Node: node, Kind: geometry.FactKind(kind), Values: make([]float64, values.len())}
		for i := range fact.Values {
			fact.Values[i] = values.number(i)
		}
		tree.Facts = append(tree.Facts, fact)
	}
}

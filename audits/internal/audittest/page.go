// Package audittest builds rect trees, and stands in for a renderer's probes, for tests that need no browser.
package audittest

import (
	"testing"

	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Page is a measurement of a 360 × 800 phone that is being built. Add its nodes in depth-first order.
type Page struct {
	*geometry.Tree
	Cell        matrix.Cell
	Measurement contract.Measurement
	Session     Session
}

// NewPage starts a page that scrolls down by so much.
func NewPage(scrollRange float64) *Page {
	viewport := geometry.XYWH(0, 0, 360, 800)
	tree := &geometry.Tree{
		Page: viewport, Nodes: []geometry.Node{{Box: viewport, Parent: geometry.Screen, Container: geometry.Screen}},
		Clips: []geometry.Clip{{Overflow: [2]geometry.Overflow{geometry.Scrolls, geometry.Scrolls}, Range: geometry.NewInsets(0, 0, scrollRange, 0)}},
	}
	return &Page{Tree: tree, Cell: matrix.NewCell(matrix.Viewports()[0]), Measurement: contract.Measurement{Tree: tree}}
}

// Add adds a node at x, y with a width and a height.
func (p *Page) Add(parent geometry.NodeID, x, y, width, height float64, flags geometry.Flags) geometry.NodeID {
	p.Nodes = append(p.Nodes, geometry.Node{Box: geometry.XYWH(x, y, width, height), Parent: parent, Container: parent, Flags: flags})
	return geometry.NodeID(len(p.Nodes) - 1)
}

// Fix pins a node to the viewport.
func (p *Page) Fix(id geometry.NodeID) geometry.NodeID {
	p.Nodes[id].Container, p.Nodes[id].Flags = geometry.Screen, p.Nodes[id].Flags|geometry.OutOfFlow
	return id
}

// Clip gives a node overflow: hidden.
func (p *Page) Clip(id geometry.NodeID) geometry.NodeID {
	p.Clips = append(p.Clips, geometry.Clip{Node: id, Overflow: [2]geometry.Overflow{geometry.Crops, geometry.Crops}})
	return id
}

// Scroll lets a node scroll down by so much.
func (p *Page) Scroll(id geometry.NodeID, by float64) geometry.NodeID {
	p.Clips = append(p.Clips, geometry.Clip{Node: id, Overflow: [2]geometry.Overflow{geometry.Crops, geometry.Scrolls}, Range: geometry.NewInsets(0, 0, by, 0)})
	return id
}

// Shift says that a node was translated to where it is.
func (p *Page) Shift(id geometry.NodeID, x, y float64) geometry.NodeID {
	p.Shifts = append(p.Shifts, geometry.Shift{Node: id, By: geometry.Point{x, y}})
	return id
}

// Mark marks a node.
func (p *Page) Mark(id geometry.NodeID, kind geometry.MarkKind, value string) geometry.NodeID {
	p.Marks = append(p.Marks, geometry.Mark{Node: id, Kind: kind, Value: value})
	return id
}

// Loop gives a node an animation of one second that never ends. Session.Motion says where it moves the node.
func (p *Page) Loop(id geometry.NodeID) geometry.NodeID {
	p.Measurement.Animations = append(p.Measurement.Animations, matrix.Animation{Node: id, Name: "drift", Duration: 1000, Loops: true})
	return id
}

// Open ends the building. The prober has the capabilities given, and p.Session answers it.
func (p *Page) Open(t *testing.T, capabilities ...contract.Capability) (*visibility.View, *probe.Prober) {
	t.Helper()
	if err := p.Validate(); err != nil {
		t.Fatal(err)
	}
	p.Session.tree = p.Tree
	renderer := probe.Renderer{Info: contract.Info{Capabilities: capabilities}, Session: &p.Session}
	return visibility.New(p.Cell, &p.Measurement), probe.New(t.Context(), renderer, p.Tree)
}

// Package wiretest makes measurements for tests of the protocol.
package wiretest

import (
	"fmt"
	"math/rand/v2"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Measurement is valid, depends only on its arguments, and leaves no field at zero. Its flags and kinds include
// some that no release knows.
func Measurement(seed uint64, nodes int) *contract.Measurement {
	random := rand.New(rand.NewPCG(seed, 0))
	length := func() float64 { return random.Float64() * 1e6 }
	insets := func() geometry.Insets { return geometry.NewInsets(length(), length(), length(), length()) }
	tree := &geometry.Tree{Page: geometry.XYWH(1, 2, 360, 800)}
	var path []geometry.NodeID
	for id := range geometry.NodeID(nodes) {
		node := geometry.Node{
			Box: geometry.XYWH(-length(), length(), length(), length()), Key: random.Uint64(), Flags: geometry.Flags(random.Uint64()),
			Parent: geometry.Screen, Container: geometry.Screen,
		}
		if id > 0 {
			path = path[:1+random.IntN(len(path))]
			node.Parent, node.Container = path[len(path)-1], path[random.IntN(len(path))]
		}
		path, tree.Nodes = append(path, id), append(tree.Nodes, node)
		if id%10 == 1 {
			overflow := [2]geometry.Overflow{geometry.Crops, geometry.Scrolls}
			tree.Clips = append(tree.Clips, geometry.Clip{Node: id, Border: insets(), Overflow: overflow, Range: insets()})
			tree.Stickies = append(tree.Stickies, geometry.Sticky{Node: id, Travel: insets()})
			tree.Paddings = append(tree.Paddings, geometry.Padding{Node: id, Insets: insets()})
			tree.Shifts = append(tree.Shifts, geometry.Shift{Node: id, By: geometry.Point{-length(), length()}})
			tree.Marks = append(tree.Marks, geometry.Mark{Node: id, Kind: "new-kind", Value: fmt.Sprint("é", id)})
			tree.Facts = append(tree.Facts, geometry.Fact{Node: id, Kind: "new-kind", Values: []float64{length(), -length()}})
		}
	}
	return &contract.Measurement{
		Tree: tree, Overlay: insets(), Pannable: true, Scripted: true,
		Fit: contract.Fit{Meta: "width=device-width", Adapts: true, Cover: true, UsesSafeArea: true},
		Animations: []matrix.Animation{{
			Node: geometry.NodeID(nodes - 1), Name: "spin", Delay: -5, Duration: 100.5,
			Loops: true, Reversed: true, Alternates: true, Keyframes: []float64{0.1, 1},
		}},
		Notices: []contract.Notice{{Kind: "new-kind", Subject: "a.css", Detail: "404"}},
	}
}

// Package blame finds the element and the style declaration that most likely caused a finding.
package blame

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// Suspect is a node and those of its properties that could have caused a finding, likeliest first.
type Suspect struct {
	Node       geometry.NodeID
	Properties []string
}

// On makes a Suspect.
func On(node geometry.NodeID, properties ...string) Suspect { return Suspect{node, properties} }

// neutralValues leave a box as the browser would have it.
var neutralValues = []string{"0", "0px", "auto", "0 auto", "none", "normal", "visible", "wrap", "initial", "unset", "inherit", "1", "static"}

// Declarations gives, for each list of suspects, the first declaration that is not neutral, or nil. It asks about the
// first suspects of all the lists together, and then about the next suspects of the lists that are still open.
func Declarations(prober *probe.Prober, lists [][]Suspect) []*contract.Declaration {
	blamed := make([]*contract.Declaration, len(lists))
	if !prober.Can(contract.Declarations) {
		return blamed
	}
	settled := make([]bool, len(lists))
	for round := 0; ; round++ {
		var open []int
		var suspects []Suspect
		for i, list := range lists {
			if !settled[i] && round < len(list) {
				open, suspects = append(open, i), append(suspects, list[round])
			}
		}
		if len(open) == 0 {
			return blamed
		}
		for at, declarations := range declaredBy(prober, suspects) {
			i := open[at]
			blamed[i], settled[i] = likeliest(declarations, blamed[i])
		}
	}
}

// inspectedAtOnce keeps each question well within the timeout.
const inspectedAtOnce = 100

// declaredBy puts the suspects that have the same properties in one question.
func declaredBy(prober *probe.Prober, suspects []Suspect) [][]contract.Declaration {
	alike := map[string][]int{}
	for i, suspect := range suspects {
		if key := strings.Join(suspect.Properties, " "); suspect.Node != geometry.Screen {
			alike[key] = append(alike[key], i)
		}
	}
	declared := make([][]contract.Declaration, len(suspects))
	for _, key := range slices.Sorted(maps.Keys(alike)) {
		for positions := range slices.Chunk(alike[key], inspectedAtOnce) {
			nodes := make([]geometry.NodeID, len(positions))
			for at, i := range positions {
				nodes[at] = suspects[i].Node
			}
			for at, detail := range prober.Inspect(nodes, suspects[positions[0]].Properties) {
				declared[positions[at]] = detail.Declarations
			}
		}
	}
	return declared
}

// likeliest takes the fallback of the suspects before. A width of 100% is such a fallback: it is to blame only together
// with something else, so anything else is named first.
func likeliest(declarations []contract.Declaration, fallback *contract.Declaration) (blamed *contract.Declaration, isSettled bool) {
	for _, declaration := range declarations {
		switch value := strings.ToLower(declaration.Value); {
		case value == "100%" && declaration.Property == "width":
			fallback = cmp.Or(fallback, &declaration)
		case !slices.Contains(neutralValues, value):
			return &declaration, true
		}
	}
	return fallback, false
}

// Overflow gives the suspects for a box that crosses an edge. It tells one that is too large for the room from one
// that is out of place.
func Overflow(v *visibility.View, id geometry.NodeID, edge geometry.Edge, room float64) []Suspect {
	if v.Is(id, geometry.Text) {
		return []Suspect{On(id, "white-space", "text-indent", "font-size")}
	}
	size := []string{"zoom", "scale", "min-width", "width", "flex-basis", "grid-template-columns", "white-space"}
	position := []string{"transform", "translate", "left", "right", "margin-left", "margin-right"}
	if edge.Axis == geometry.Y {
		size, position = []string{"min-height", "height", "max-height"}, []string{"top", "bottom", "margin-top", "transform", "translate"}
	}
	shifted := v.ShiftOf(id)[edge.Axis] != 0
	if (shifted || v.Is(id, geometry.OutOfFlow)) && (v.Box(id)[edge.Axis].Len() <= room || shifted && edge.Axis == geometry.X) {
		size, position = position, size
	}
	return []Suspect{{id, size}, On(v.Nodes[id].Parent, "grid-template-columns", "white-space"), {id, position}}
}

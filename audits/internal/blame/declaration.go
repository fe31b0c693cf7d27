// Package blame finds the element and the style declaration that most likely caused a finding.
package blame

import (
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

// Declaration gives the first declaration of the suspects that is not neutral, or nil.
func Declaration(prober *probe.Prober, suspects []Suspect) *contract.Declaration {
	if !prober.Can(contract.Declarations) {
		return nil
	}
	// A width of 100% is to blame only together with something else, so anything else is named first.
	var fallback *contract.Declaration
	for _, suspect := range suspects {
		if suspect.Node == geometry.Screen {
			continue
		}
		for _, declaration := range prober.Inspect([]geometry.NodeID{suspect.Node}, suspect.Properties)[0].Declarations {
			value := strings.ToLower(declaration.Value)
			switch {
			case value == "100%" && declaration.Property == "width":
				if fallback == nil {
					fallback = &declaration
				}
			case !slices.Contains(neutralValues, value):
				return &declaration
			}
		}
	}
	return fallback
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

package audits

import (
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// suspect is a node and those of its properties that could have caused a fault, likeliest first.
type suspect struct {
	node       nodeID
	properties []string
}

func suspecting(node nodeID, properties ...string) suspect { return suspect{node, properties} }

// innocent values leave a box as the browser would have it.
var innocent = []string{"0", "0px", "auto", "0 auto", "none", "normal", "visible", "wrap", "initial", "unset", "inherit", "1", "static"}

func (s *scene) findBlame(suspects []suspect) *contract.Declaration {
	if !s.judge.info.Can(contract.Declarations) {
		return nil
	}
	// A width of 100% is to blame only together with something else, so anything else is named first.
	var fallback *contract.Declaration
	for _, suspect := range suspects {
		if suspect.node == screen {
			continue
		}
		for _, declaration := range s.inspect([]nodeID{suspect.node}, suspect.properties)[0].Declarations {
			value := strings.ToLower(declaration.Value)
			switch {
			case value == "100%" && declaration.Property == "width":
				if fallback == nil {
					fallback = &declaration
				}
			case !slices.Contains(innocent, value):
				return &declaration
			}
		}
	}
	return fallback
}

// overflowSuspects tells a box that is too large for the room from one that is out of place.
func (s *scene) overflowSuspects(id nodeID, edge geometry.Edge, room float64) []suspect {
	parent := s.Nodes[id].Parent
	if s.is(id, geometry.Text) {
		return []suspect{suspecting(id, "white-space", "text-indent", "font-size")}
	}
	size := []string{"zoom", "scale", "min-width", "width", "flex-basis", "grid-template-columns", "white-space"}
	position := []string{"transform", "translate", "left", "right", "margin-left", "margin-right"}
	if edge.Axis == geometry.Y {
		size, position = []string{"min-height", "height", "max-height"}, []string{"top", "bottom", "margin-top", "transform", "translate"}
	}
	moved := s.is(id, geometry.OutOfFlow) || s.ShiftOf(id)[edge.Axis] != 0
	if moved && (s.box(id)[edge.Axis].Len() <= room || s.ShiftOf(id)[edge.Axis] != 0 && edge.Axis == geometry.X) {
		size, position = position, size
	}
	return []suspect{{id, size}, suspecting(parent, "grid-template-columns", "white-space"), {id, position}}
}

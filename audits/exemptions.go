package audits

import (
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
)

// referenceIn reads "allowed-by:<spec-ref>". It is empty when the value has any other form.
func referenceIn(value string) string {
	kind, reference, _ := strings.Cut(value, ":")
	if !strings.EqualFold(strings.TrimSpace(kind), "allowed-by") {
		return ""
	}
	return strings.TrimSpace(reference)
}

// overflowExemptions holds the nodes that carry a valid exemption from category A, and whether each has been used.
type overflowExemptions struct {
	*scene
	used map[nodeID]bool
}

func (s *scene) overflowExemptions() overflowExemptions {
	e := overflowExemptions{s, map[nodeID]bool{}}
	for _, mark := range s.Marks {
		if mark.Kind == geometry.MarkOverflow && referenceIn(mark.Value) != "" {
			e.used[mark.Node] = false
		}
	}
	return e
}

// over finds the nearest exemption that covers a node, or screen.
func (e overflowExemptions) over(id nodeID) nodeID {
	if len(e.used) > 0 {
		for ancestor := range e.Lineage(id, root) {
			if _, found := e.used[ancestor]; found {
				return ancestor
			}
		}
	}
	return screen
}

// spare reports whether a node is exempt, and counts that as a use.
func (e overflowExemptions) spare(id nodeID) bool {
	holder := e.over(id)
	if holder != screen {
		e.used[holder] = true
	}
	return holder != screen
}

func (e overflowExemptions) list() {
	var marks []geometry.Mark
	var nodes []nodeID
	for _, mark := range e.Marks {
		if _, valid := e.used[mark.Node]; valid && mark.Kind == geometry.MarkOverflow {
			marks, nodes = append(marks, mark), append(nodes, mark.Node)
		}
	}
	for i, detail := range e.describe(nodes...) {
		e.verdict.Exemptions = append(e.verdict.Exemptions, Exemption{
			Rule: e.rule.ID, Element: detail, Reference: referenceIn(marks[i].Value), Idle: !e.used[nodes[i]],
		})
	}
}

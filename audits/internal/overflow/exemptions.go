package overflow

import (
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/geometry"
)

// Exemption is a valid data-visual-overflow attribute.
type Exemption struct {
	Node      geometry.NodeID
	Reference string
	Used      bool
}

// Exemptions holds those of one tree.
type Exemptions struct {
	tree *geometry.Tree
	// All is in the order of the tree.
	All    []Exemption
	byNode map[geometry.NodeID]int
}

// FindExemptions reads a tree's marks.
func FindExemptions(tree *geometry.Tree) *Exemptions {
	e := &Exemptions{tree: tree, byNode: map[geometry.NodeID]int{}}
	for _, mark := range tree.Marks {
		if reference := finding.AllowedBy(mark.Value); mark.Kind == geometry.MarkOverflow && reference != "" {
			e.byNode[mark.Node], e.All = len(e.All), append(e.All, Exemption{Node: mark.Node, Reference: reference})
		}
	}
	return e
}

// Use reports whether a node is exempt, and marks the nearest exemption around it as used.
func (e *Exemptions) Use(id geometry.NodeID) bool {
	if len(e.All) > 0 {
		for ancestor := range e.tree.Lineage(id, geometry.Root) {
			if at, found := e.byNode[ancestor]; found {
				e.All[at].Used = true
				return true
			}
		}
	}
	return false
}

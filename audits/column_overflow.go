package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "column-overflow", Category: matrix.Overflow, Severity: Error,
	Summary: "A table, box or control is too wide for the terminal.",
	Doc: `At 40, 60, 80 or 120 columns, the terminal wraps or cuts a table, a box or a control. Wrapped prose is a warning.
This is the only layout rule on a terminal, and it applies nowhere else.

A terminal's tree is measured in columns and lines. A line keeps its true length, so whatever the terminal wrapped or
cut passes the root's right edge, and one column counts. Tables and boxes have the flag ` + "`Table`" + `, controls
` + "`Control`" + `, and other lines ` + "`Text`" + `. The outermost table, box or control answers for all within it, and is
named by its ` + "`name`" + ` mark. Lines below the screen are harmless, as is the content of a box that scrolls sideways.`,
	Hint:     "lay it out for the terminal's width: wrap or drop columns, or stack them when it is narrow",
	Needs:    []contract.Capability{contract.UnclippedBounds},
	terminal: true,
	check:    checkColumnOverflow,
})

// rigid things lose their shape when they are wrapped.
const rigid = geometry.Table | geometry.Control

func checkColumnOverflow(s *scene) {
	exemptions := s.overflowExemptions()
	// answering is the node that answers for each, and worst the widest that each of those answers for.
	answering, worst := make([]nodeID, len(s.Nodes)), make([]nodeID, len(s.Nodes))
	scrolled := make([]bool, len(s.Nodes))
	for id := root + 1; int(id) < len(s.Nodes); id++ {
		parent := s.Nodes[id].Parent
		clip, _ := s.ClipOf(parent)
		scrolled[id] = scrolled[parent] || parent != root && clip.Overflow[geometry.X] == geometry.Scrolls
		if outer := answering[parent]; outer != root && (s.is(outer, rigid) || !s.is(id, rigid)) {
			answering[id] = outer
		} else if s.is(id, rigid|geometry.Text) {
			answering[id] = id
		}
		culprit := answering[id]
		shows := !scrolled[id] && !s.is(id, geometry.Hidden) && !s.box(id).Empty()
		if culprit != root && shows && s.columnsPast(id) > 0 && !exemptions.spare(id) && s.columnsPast(id) > s.columnsPast(worst[culprit]) {
			worst[culprit] = id
		}
	}
	for culprit, victim := range worst {
		if victim != root {
			s.report(s.columnFault(nodeID(culprit), victim))
		}
	}
	exemptions.list()
}

func (s *scene) columnsPast(id nodeID) float64 { return s.box(id).Past(s.box(root), geometry.Right) }

func (s *scene) columnFault(culprit, victim nodeID) fault {
	by := s.columnsPast(victim)
	f := fault{node: culprit, amount: by, unit: "columns", shown: Evidence{Victim: victim, Edge: geometry.Right, By: by}}
	noun, excess := "this control", figure(by)+" columns"
	if by == 1 {
		excess = "1 column"
	}
	if s.is(culprit, geometry.Table) {
		noun = "this table or box"
	} else if !s.is(culprit, rigid) {
		noun, f.doubt, f.hint = "this text", "prose may still be readable", "break its lines between words, at the terminal's width"
	}
	f.message = fmt.Sprintf("%s is %s too wide for the terminal, which wraps or cuts it", noun, excess)
	return f
}

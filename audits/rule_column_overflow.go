package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/overflow"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "column-overflow", Category: matrix.Overflow, Severity: Error,
	Summary: "A table, box or control is too wide for the terminal.",
	Doc: `At 40, 60, 80 or 120 columns, the terminal wraps or cuts off a table, a box or a control. Wrapped prose is a warning.
This is the only layout rule on a terminal, and it applies nowhere else.

A terminal's tree is measured in columns and lines. A line keeps its true length, so whatever the terminal wrapped or
cut off passes the root's right edge, and one column is enough. Tables and boxes have the flag ` + "`Table`" + `, controls
` + "`Control`" + `, and other lines ` + "`Text`" + `. The finding is on the outermost table, box or control, which is named by
its ` + "`name`" + ` mark. Lines below the screen are ignored, and so is the content of a box that scrolls sideways.`,
	Hint: "lay it out for the terminal's width: wrap or drop columns, or stack them when it is narrow",
	Example: Example{
		Failing: `echo '+--------------------------------------------+'
echo '| Build 1284 passed on main, 4 minutes ago   |'
echo '+--------------------------------------------+'`,
		Passing: `echo '+-------------------+'
echo '| Build 1284 passed |'
echo '+-------------------+'`,
	},
	Needs:    []contract.Capability{contract.UnclippedBounds},
	terminal: true,
	cells:    anyChrome,
	check:    checkColumnOverflow,
})

// rigid things lose their shape when they are wrapped.
const rigid = geometry.Table | geometry.Control

func checkColumnOverflow(c *ruleContext) {
	exemptions := overflow.FindExemptions(c.Tree)
	// culprits holds the node that each one is reported under, and widest the worst node of each culprit.
	culprits, widest := make([]geometry.NodeID, len(c.Nodes)), make([]geometry.NodeID, len(c.Nodes))
	scrolled := make([]bool, len(c.Nodes))
	for id := geometry.Root + 1; int(id) < len(c.Nodes); id++ {
		parent := c.Nodes[id].Parent
		clip, _ := c.ClipOf(parent)
		scrolled[id] = scrolled[parent] || parent != geometry.Root && clip.Overflow[geometry.X] == geometry.Scrolls
		if outer := culprits[parent]; outer != geometry.Root && (c.Is(outer, rigid) || !c.Is(id, rigid)) {
			culprits[id] = outer
		} else if c.Is(id, rigid|geometry.Text) {
			culprits[id] = id
		}
		culprit := culprits[id]
		shows := !scrolled[id] && !c.Is(id, geometry.Hidden) && !c.Box(id).Empty()
		if culprit != geometry.Root && shows && columnsPast(c, id) > 0 && !exemptions.Use(id) && columnsPast(c, id) > columnsPast(c, widest[culprit]) {
			widest[culprit] = id
		}
	}
	for culprit, worst := range widest {
		if worst != geometry.Root {
			c.report(columnDraft(c, geometry.NodeID(culprit), worst))
		}
	}
	c.listOverflowExemptions(exemptions)
}

func columnsPast(c *ruleContext, id geometry.NodeID) float64 {
	return c.Box(id).Past(c.Box(geometry.Root), geometry.Right)
}

func columnDraft(c *ruleContext, culprit, worst geometry.NodeID) finding.Draft {
	by := columnsPast(c, worst)
	d := finding.Draft{Node: culprit, Amount: by, Unit: "columns", Evidence: finding.Evidence{Victim: worst, Edge: geometry.Right, By: by}}
	noun, excess := "this control", finding.Number(by)+" columns"
	if by == 1 {
		excess = "1 column"
	}
	if c.Is(culprit, geometry.Table) {
		noun = "this table or box"
	} else if !c.Is(culprit, rigid) {
		noun, d.WarningReason, d.Hint = "this text", "prose may still be readable", "break its lines between words, at the terminal's width"
	}
	d.Message = fmt.Sprintf("%s is %s too wide for the terminal, which wraps or cuts it", noun, excess)
	return d
}

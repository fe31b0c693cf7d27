package audits

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/target"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "target-size", Category: matrix.Input, Severity: Error, WCAG: "2.5.8",
	Summary: "A control is too small to tap, and too close to another.",
	Doc: "A control's hit area is under 24×24 px, and a 24 px circle on its centre meets another control, or the circle of " +
		"another small one. Labels and pseudo-elements count as hit area. Links within a sentence, disabled controls and native " +
		"controls at the browser's own size are excepted. A control that is covered, inert, closed or off screen is neither " +
		fmt.Sprintf("judged nor counted as a neighbour. After %d crowded controls in one layout, the rest are undecided.", target.MaxCandidates),
	Hint: "make it 24×24 px with padding or min-width and min-height, or move it further from its neighbours",
	Example: Example{
		Failing: `<style>button { width: 16px; height: 16px; padding: 0; border: 0; background: teal }</style>
<p>Photos</p><button aria-label="Previous"></button><button aria-label="Next"></button>`,
		Passing: `<style>button { width: 24px; height: 24px; padding: 0; border: 0; background: teal }</style>
<p>Photos</p><button aria-label="Previous"></button><button aria-label="Next"></button>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.PointerTargets},
	cells: matrix.Cell.Plain,
	check: checkTargetSize,
})

func checkTargetSize(c *ruleContext) {
	targets, answered := target.All(c.View, c.probe)
	if !answered {
		c.judgedNothing = true
		c.undecided(geometry.Screen, "the hit areas of the controls could not be measured")
		return
	}
	c.listOpaqueFrames()
	crowded, untested := target.FindCrowded(c.View, c.probe, targets)
	if len(untested) > 0 {
		c.undecided(untested[0], "the page has too many small controls close together, so this one and others were not checked: fix those that are listed, and run again")
	}
	// A row of dots or a list of links is one finding, though its current item has a class of its own.
	var drafts []finding.Draft
	draftOf := map[geometry.NodeID]int{}
	for _, each := range crowded {
		reason := each.WarningReason(c.View, targets)
		at, found := draftOf[each.Neighbour.Node]
		if found && drafts[at].WarningReason == reason {
			drafts[at].Peers = append(drafts[at].Peers, each.Node)
		} else {
			at, drafts = len(drafts), append(drafts, draftCrowdedTarget(c, each, reason))
		}
		draftOf[each.Node] = at
	}
	for _, d := range drafts {
		c.report(d)
	}
}

func draftCrowdedTarget(c *ruleContext, crowded target.Crowded, warningReason string) finding.Draft {
	width, height, neighbour := crowded.Spots[0].Width(), crowded.Spots[0].Height(), crowded.Neighbour.Node
	properties := []string{"height", "line-height", "font-size", "padding-top"}
	if width < height {
		properties = []string{"width", "padding-left", "font-size"}
	}
	return finding.Draft{
		Node: crowded.Node, Related: []geometry.NodeID{neighbour}, WarningReason: warningReason,
		Message: fmt.Sprintf("its hit area is %s×%s, and %s leaves it a clear circle of only %s; it needs 24×24 px, or a clear circle of 24 px",
			finding.Number(width), finding.Px(height), c.probe.Selector(neighbour), finding.Px(crowded.Room)),
		Amount: target.MinSize - min(width, height), Unit: "px",
		Evidence: finding.Evidence{Against: neighbour, Label: "too small"}, Suspects: []blame.Suspect{blame.On(crowded.Node, properties...)},
	}
}

package audits

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/focus"
	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var _ = register(Rule{
	ID: "focus-obscured", Category: matrix.Input, Severity: Error, WCAG: "2.4.11",
	Summary: "The control that has the keyboard focus is hidden or off screen.",
	Doc: "Tab is pressed through the page, and then Shift+Tab. It is an error when the focused control is wholly hidden by a " +
		"fixed or sticky element, or lies off screen. It is a warning when the control is partly hidden, or shows through the " +
		"element. A field that is hidden on purpose is judged by its label. One bar that hides many controls is one finding. " +
		fmt.Sprintf("After %d stops in one direction, the rest of the page is undecided.", focusLimits.Stops),
	Hint: "give the scroller a scroll-padding as large as the bar, such as html { scroll-padding-top: 5rem }",
	Example: Example{
		Failing: `<p style="margin-top: 90vh"><a href="/terms">Terms</a></p><p style="height: 100vh"></p>
<div style="position: fixed; inset: auto 0 0; height: 20vh; background: white">Sale ends today</div>`,
		Passing: `<style>html { scroll-padding-bottom: 22vh }</style>
<p style="margin-top: 90vh"><a href="/terms">Terms</a></p><p style="height: 100vh"></p>
<div style="position: fixed; inset: auto 0 0; height: 20vh; background: white">Sale ends today</div>`,
	},
	Needs: []contract.Capability{contract.UnclippedBounds, contract.FocusOrder},
	cells: matrix.Cell.Plain,
	check: checkFocusObscured,
})

var focusLimits = contract.FocusLimits{Stops: 500, Comparisons: 9, ComparisonsPerLayer: 3}

// focusFault is a stop at which the control could not be seen in full.
type focusFault struct {
	contract.FocusStop
	focus.Sight
}

func checkFocusObscured(c *ruleContext) {
	walk, _ := probe.Ask(c.probe, contract.WalkFocus, focusLimits)
	c.judgedNothing = !walk.Tried
	listUnwalked(c, walk)
	var causes []geometry.NodeID
	faults := map[geometry.NodeID][]focusFault{}
	for _, stop := range walk.Stops {
		if fault := (focusFault{stop, focus.Judge(stop)}); fault.Outcome != focus.Visible {
			cause := causeOfFocusFault(c, fault)
			if faults[cause] = append(faults[cause], fault); len(faults[cause]) == 1 {
				causes = append(causes, cause)
			}
		}
	}
	for _, cause := range causes {
		c.report(draftFocusFinding(c, cause, faults[cause]))
	}
}

// listUnwalked leaves undecided what the focus did not come to.
func listUnwalked(c *ruleContext, walk contract.FocusWalk) {
	c.listOpaqueFrames()
	isOpen := func(id geometry.NodeID) bool { return c.IsShown(id) && !c.Is(id, geometry.Inert) }
	// A popup that a step has opened is meant to keep the focus.
	keepsFocus := c.FollowsSteps() && len(c.Popups()) > 0
	switch at := slices.IndexFunc(walk.Unreached, isOpen); {
	case walk.OutOfStops:
		c.undecided(geometry.Screen, fmt.Sprintf("only the first %d stops of the Tab key were checked", focusLimits.Stops))
	case walk.OutOfTime:
		c.undecided(geometry.Screen, "the time ran out before the Tab key had reached every control: raise --timeout")
	case !walk.Tried:
		c.undecided(geometry.Screen, "the Tab key could not be pressed through a copy of this page, so the focus was not followed")
	case at >= 0 && !keepsFocus:
		c.undecided(walk.Unreached[at], "the page keeps the focus in one part, so the Tab key did not reach this control")
	}
}

// causeOfFocusFault is the layer that hides the control, or else the outermost box that is out of view with it. It is
// geometry.Screen for the layers that the tree does not show.
func causeOfFocusFault(c *ruleContext, fault focusFault) geometry.NodeID {
	if fault.Outcome != focus.Offscreen && fault.Outcome != focus.Clipped {
		return fault.Cover.Layer
	}
	cause := fault.Node
	for id := range c.Lineage(fault.Node, geometry.Root) {
		if box := c.Box(id); box.Width() == 0 && box.Height() == 0 {
			continue
		} else if seen := box.Intersect(c.Window(id).Reach); min(seen.Width(), seen.Height()) > geometry.Rounding || c.Is(id, geometry.Body) {
			break
		}
		cause = id
	}
	if track := c.Nodes[cause].Parent; track > geometry.Root && c.Is(track, geometry.Slides) && !c.Is(track, geometry.Body) {
		return track
	}
	return cause
}

// draftFocusFinding describes the worst of the faults that have one cause.
func draftFocusFinding(c *ruleContext, cause geometry.NodeID, faults []focusFault) finding.Draft {
	certainty := func(fault focusFault) int { return -min(len(focusWarningReason(c, fault)), 1) }
	worst := slices.MaxFunc(faults, func(a, b focusFault) int {
		return cmp.Or(cmp.Compare(certainty(a), certainty(b)), cmp.Compare(a.Outcome, b.Outcome), cmp.Compare(a.Share, b.Share))
	})
	if cause == geometry.Screen {
		cause = worst.Node
	}
	controls := []geometry.NodeID{worst.Node}
	for _, fault := range faults {
		if fault.Outcome == worst.Outcome && !slices.Contains(controls, fault.Node) {
			controls = append(controls, fault.Node)
		}
	}
	control := "this control"
	if worst.Node != cause {
		control = "the control " + c.probe.Selector(worst.Node)
	}
	message := "after " + map[bool]string{false: "Tab", true: "Shift+Tab"}[worst.Backward] + ", " + control + " has the focus and "
	d := finding.Draft{Node: cause, Related: controls, WarningReason: focusWarningReason(c, worst), Evidence: finding.Evidence{Victim: worst.Node}}
	if worst.Outcome == focus.Offscreen || worst.Outcome == focus.Clipped {
		message += describeOutOfView(&d, worst)
	} else {
		message += describeCovered(c, &d, worst)
	}
	if others := len(controls) - 1; others == 1 {
		message += ", as is 1 other control"
	} else if others > 1 {
		message += fmt.Sprintf(", as are %d other controls", others)
	}
	d.Message = message
	return d
}

func describeOutOfView(d *finding.Draft, fault focusFault) string {
	d.Hint = "show it when it has the focus, or take it out of the tab order while it is closed, with inert or visibility: hidden"
	d.Suspects = []blame.Suspect{blame.On(d.Node, "transform", "translate", "left", "right", "top", "bottom", "margin-left", "margin-right", "max-height")}
	if fault.Outcome == focus.Clipped {
		return "is clipped out of view"
	}
	edge := slices.MaxFunc(geometry.Edges[:], func(a, b geometry.Edge) int {
		return cmp.Compare(fault.Box.Past(fault.Screen, a)-fault.Box[a.Axis].Len(), fault.Box.Past(fault.Screen, b)-fault.Box[b.Axis].Len())
	})
	d.Amount, d.Unit = fault.Box.Past(fault.Screen, edge), "px"
	d.Evidence.Edge, d.Evidence.By = edge, d.Amount
	return "is off screen, past the " + edge.String() + " edge"
}

func describeCovered(c *ruleContext, d *finding.Draft, fault focusFault) string {
	d.Amount, d.Unit, d.Evidence.At = 100*fault.Share, "%", new(fault.Own.Box.Corner())
	layer := "a fixed or sticky element that appeared later"
	if fault.Cover.Layer != geometry.Screen {
		layer, d.Evidence.Against = "this fixed or sticky element", d.Node
		d.Suspects = []blame.Suspect{blame.On(d.Node, "position")}
	}
	if c.Window(fault.Node).Fixed != geometry.Root && c.Window(fault.Node).Scroller == geometry.Screen {
		d.Hint = "move the control clear of this element, or give it a higher z-index"
	} else if c.IsCovered(fault.Node) {
		d.Hint = "keep the focus in the open layer, by making the page behind it inert"
	}
	if fault.Outcome == focus.PartlyHidden {
		return "is partly hidden by " + layer
	}
	return map[focus.Outcome]string{focus.Dimmed: "lies wholly under ", focus.Hidden: "is wholly hidden by "}[fault.Outcome] + layer
}

func focusWarningReason(c *ruleContext, fault focusFault) string {
	switch layer := fault.Cover.Layer; {
	case fault.Outcome == focus.PartlyHidden:
		return "some of it still shows"
	case fault.Outcome == focus.Dimmed:
		return "it may still show through"
	case fault.Outcome == focus.Clipped:
		return "no fixed or sticky element hides it"
	case fault.StandIn:
		return "the field itself is not drawn, so its focus may show somewhere else"
	case fault.Outcome == focus.Offscreen:
	case fault.Cover.Popup || layer == geometry.Screen && !fault.IsUnderBar:
		return "that may be a popup that the user can close"
	case layer == geometry.Screen:
	// WCAG excepts what the user has opened, and can close without moving the focus.
	case c.FollowsSteps() && c.probe.TryDismiss(layer, contract.EscapeInput).By != "":
		return "the Escape key closes it"
	}
	return ""
}

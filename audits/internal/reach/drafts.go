package reach

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Draft starts the finding for an unreachable node: its amount, the likely declaration and the fix.
func (f *Finder) Draft(u Unreachable) finding.Draft {
	v := f.view
	d := finding.Draft{Node: u.Node, Cause: f.CauseKey(u), WarningReason: u.WarningReason, Amount: u.By, Unit: "px"}
	d.Evidence = finding.Evidence{Victim: u.Node, Edge: u.Edge, By: u.By + v.Box(u.Node).Past(v.PaintedBox(u.Node), u.Edge), Scrolled: true}
	overflow := [2]string{"overflow-x", "overflow-y"}[u.Edge.Axis]
	switch u.Kind {
	case UnderBar:
		d.Evidence.Against = u.Cause
		d.Hint = "leave room for the bar at the end of the page (padding of its height), or make it position: sticky"
		d.Suspects = []blame.Suspect{blame.On(u.Cause, "position")}
		if takesClicksUnseen(v, u.Cause) {
			d.Hint = "give the invisible box pointer-events: none, or hide it with visibility: hidden or display: none"
		} else if !v.IsAtTopOrBottom(u.Cause) || v.Box(u.Cause).Width() < v.Page.Width()/2 {
			d.Hint = "move one of the two, or leave room at the end of the page for the box that floats over it"
		}
	case StuckScroller:
		d.Evidence = finding.Evidence{Victim: u.Cause, Area: v.PaintedBox(u.Node), Label: "out of view"}
		d.Hint = "let the input through: check touch-action, pointer-events, and wheel or touchmove handlers that call preventDefault()"
		d.Suspects = []blame.Suspect{blame.On(u.Cause, "touch-action", "pointer-events")}
	case BeyondScroller:
		d.Hint = "keep the scroller within the space that is visible (flex: 1 with min-height: 0, in place of height: 100%)"
		d.Suspects = []blame.Suspect{blame.On(u.Cause, [2]string{"width", "height"}[u.Edge.Axis])}
		if u.Cause == u.Clipper {
			parent := v.Nodes[v.OutermostClipped(u.Clipping)].Parent
			d.Hint = "centre it with margin: auto or safe center, which give way when it does not fit"
			d.Suspects = []blame.Suspect{blame.On(u.Cause, "align-items", "justify-content", "align-content"), blame.On(parent, "align-items", "justify-content")}
		}
	default:
		d.Hint = "let it scroll (" + overflow + ": auto on the box that clips it), or make it fit"
		d.Suspects = blame.Overflow(v, v.OutermostClipped(u.Clipping), u.Edge, u.Window.Reach[u.Edge.Axis].Len())
		if u.Clipper > geometry.Root {
			d.Suspects = append([]blame.Suspect{blame.On(u.Clipper, overflow)}, d.Suspects...)
		} else if u.Clipper == geometry.Root && len(v.Nodes) > 2 && u.Edge == v.FarEdge(geometry.Root, u.Edge.Axis) {
			d.Suspects = append([]blame.Suspect{blame.On(geometry.Root+1, overflow), blame.On(geometry.Root+2, overflow)}, d.Suspects...)
		}
	}
	return d
}

// ControlDraft is the whole finding for a group of controls. The noun names the first, as in "this control".
func (f *Finder) ControlDraft(group Group, noun string) finding.Draft {
	u := group[0]
	if u.Kind == Squeezed {
		return f.squeezedDraft(group)
	}
	d := f.Draft(u)
	d.Peers, d.Related = group[1:].Nodes(), []geometry.NodeID{u.Cause}
	switch u.Kind {
	case UnderBar:
		d.Message = fmt.Sprintf("at every scroll position, %s stays under %s", noun, f.NameCover(u.Cause))
	case StuckScroller:
		d.Message = fmt.Sprintf("%s lies %s out of view, in a scroller that %s does not move", noun, finding.Px(u.By), finding.ScrollInput(f.view.Cell))
	default:
		clipper := "the box that clips it"
		if u.PastViewport {
			clipper = "the viewport"
		}
		d.Message = fmt.Sprintf("at every scroll position, %s stays %s past the %s edge of %s", noun, finding.Px(u.By), u.Edge, clipper)
		d.Related = append(d.Related, f.view.OutermostClipped(u.Clipping))
	}
	return d
}

func (f *Finder) squeezedDraft(group Group) finding.Draft {
	panel := group[0].Cause
	d := finding.Draft{
		Node: panel, Related: group.Nodes(), Cause: f.CauseKey(group[0]), WarningReason: group[0].WarningReason, Amount: group.Furthest(), Unit: "px",
		Message:  fmt.Sprintf("this panel is open, but is only %s high, so its controls do not show", finding.Px(f.view.Box(panel).Height())),
		Hint:     "give the open panel room for its content",
		Suspects: []blame.Suspect{blame.On(panel, "max-height", "height")},
	}
	if property, captured := f.view.MarkOf(panel, geometry.MarkCaptured); captured {
		holder := max(f.view.Nodes[panel].Container, geometry.Root)
		d.Related, d.Suspects = append([]geometry.NodeID{holder}, d.Related...), []blame.Suspect{blame.On(holder, property)}
		d.Message += fmt.Sprintf(": it is fixed, and the %s of %s makes that box its viewport", property, f.probe.Selector(holder))
		d.Hint = fmt.Sprintf("move the panel out of that box, or move the %s to a pseudo-element", property)
	}
	return d
}

// ChromeDraft starts the finding for a node that chrome hides, within the box that should have made room.
func (f *Finder) ChromeDraft(c visibility.Clipping, holder geometry.NodeID) finding.Draft {
	v, edge := f.view, c.Edge
	content := v.ContentBox(c.Node)
	d := finding.Draft{Node: c.Node, Related: []geometry.NodeID{holder}, Amount: min(c.By, content[edge.Axis].Len()), Unit: "px"}
	d.Evidence = finding.Evidence{Edge: edge, By: c.By + v.Box(c.Node).Past(content, edge), Scrolled: true}
	switch {
	case v.Cell.Chrome.Kind == matrix.Keyboard:
		d.Hint = "raise it by env(keyboard-inset-height), or ask for interactive-widget=resizes-content and size it in dvh"
	case v.Measurement.Overlay.At(edge) > 0:
		d.Hint = fmt.Sprintf("pad the box that holds it with env(safe-area-inset-%s)", edge)
		d.Suspects = []blame.Suspect{blame.On(holder, "padding-"+edge.String(), edge.String(), "height")}
	default:
		d.Hint = "size the box that holds it in dvh, not vh or px, and let it scroll"
		d.Suspects = []blame.Suspect{blame.On(holder, "height", "max-height", "min-height")}
	}
	return d
}

// NameCover names, for a message, the box that a control stays under.
func (f *Finder) NameCover(id geometry.NodeID) string {
	if takesClicksUnseen(f.view, id) {
		return f.probe.Selector(id) + ", which is invisible and takes its clicks"
	}
	return "the fixed or sticky " + f.probe.Selector(id)
}

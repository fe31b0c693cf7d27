package overflow

import (
	"fmt"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
)

// The reasons beside those of package visibility.
const (
	belowTheFold   visibility.IgnoreReason = "content that the page scrolls to"
	inScroller     visibility.IgnoreReason = "content inside a scroller"
	invisible      visibility.IgnoreReason = "invisible or empty"
	contentIsWhole visibility.IgnoreReason = "a box whose text and controls are not cut off"
	clippedByBox   visibility.IgnoreReason = "clipped by a box of its own, not by the viewport"
	behindLayer    visibility.IgnoreReason = "behind a modal or another layer that blocks the page"
	stillMoving    visibility.IgnoreReason = "still being moved by a script"
	reachedByInput visibility.IgnoreReason = "content that the wheel, a swipe or a drag brings in"
	exempted       visibility.IgnoreReason = "exempted by data-visual-overflow"
)

// findIgnored accounts for each outermost box that crosses an edge of the viewport and was not reported. If strict,
// it reports those that are not exempt.
func (o *check) findIgnored(strict bool) map[visibility.IgnoreReason][]geometry.NodeID {
	ignored := map[visibility.IgnoreReason][]geometry.NodeID{}
	for id := geometry.Root + 1; int(id) < len(o.Nodes); id++ {
		edge, crosses := o.edgeCrossed(id)
		if !crosses {
			continue
		}
		switch reason := o.ignoreReason(id, edge); {
		case reason == belowTheFold:
			if parent := o.Nodes[id].Parent; parent == geometry.Root || o.Box(parent).Within(o.Page, geometry.Rounding) {
				ignored[reason] = append(ignored[reason], id)
			}
			// Its descendants may still cross a side.
			continue
		case o.isReported(id):
		case o.exemptions.Use(id) || o.exemptions.Use(o.culprit(id, edge)):
			// An exemption is in use if --strict would need it, so that one page can serve both modes.
			ignored[exempted] = append(ignored[exempted], id)
		case strict:
			o.report(o.strictDraft(id, edge, reason))
		default:
			ignored[reason] = append(ignored[reason], id)
		}
		id = o.After(id) - 1
	}
	return ignored
}

func (o *check) strictDraft(id geometry.NodeID, edge geometry.Edge, reason visibility.IgnoreReason) finding.Draft {
	by := o.Box(id).Past(o.Page, edge)
	return finding.Draft{
		Node: id, Amount: by, Unit: "px", Evidence: finding.Evidence{Edge: edge, By: by}, Suspects: blame.Overflow(o.View, id, edge, o.Page[edge.Axis].Len()),
		Message: fmt.Sprintf("%s crosses the %s edge by %s, which only --strict reports: %s", o.noun(id), edge, finding.Px(by), reason),
		Hint:    `keep it on screen, or mark it data-visual-overflow="allowed-by:<spec-ref>"`,
	}
}

func (o *check) edgeCrossed(id geometry.NodeID) (geometry.Edge, bool) {
	box, bounds := o.Box(id), o.Page
	if o.Window(id).Fixed != geometry.Root {
		bounds = o.Box(geometry.Root)
	}
	for _, edge := range geometry.Edges {
		if box.Past(bounds, edge) > geometry.Rounding && box != (geometry.Rect{}) {
			return edge, true
		}
	}
	return geometry.Edge{}, false
}

func (o *check) ignoreReason(id geometry.NodeID, edge geometry.Edge) visibility.IgnoreReason {
	window, box := o.Window(id), o.Box(id)
	scrollsThere := box.Past(window.Reach, edge) <= geometry.Rounding
	switch {
	case edge.Axis == geometry.Y && (scrollsThere || window.Fixed == geometry.Root && edge == geometry.Bottom):
		return belowTheFold
	case o.Is(id, geometry.Hidden) || box.Empty():
		return invisible
	case window.Shut || !o.IsDrawn(id):
		return visibility.Closed
	case o.IsCovered(id):
		return behindLayer
	case o.Is(id, geometry.Moving):
		return stillMoving
	case o.reached[id]:
		return reachedByInput
	case window.Scroller > geometry.Root && (scrollsThere || window.Cutter(edge) == window.Scroller):
		return inScroller
	}
	switch _, intent := o.Unintended(visibility.Clippings(o.Layout, id, box)); {
	case intent.IgnoreReason != "":
		return intent.IgnoreReason
	case !o.HoldsAny(id, geometry.Text|geometry.Control):
		return visibility.Ornament
	case o.IsWholePage(window.Cutter(edge)):
		return contentIsWhole
	}
	return clippedByBox
}

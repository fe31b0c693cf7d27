package audits

import (
	"fmt"
	"maps"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

const mostExamples = 3

// takeCensus accounts for each outermost box that crosses an edge of the viewport and was not reported.
func (o overflowCheck) takeCensus() {
	options := o.judge.options
	if !options.Explain && !options.Strict && len(o.used) == 0 {
		return
	}
	byReason := map[string][]nodeID{}
	reported := slices.Collect(maps.Keys(o.faultOf))
	for id := root + 1; int(id) < len(o.Nodes); id++ {
		edge, crosses := o.edgeCrossed(id)
		if !crosses {
			continue
		}
		reason := o.reasonToPass(id, edge)
		if reason == belowTheFold {
			// Its descendants may still cross a side.
			if parent := o.Nodes[id].Parent; parent == root || o.box(parent).Within(o.Page, rounding) {
				byReason[reason] = append(byReason[reason], id)
			}
			continue
		}
		if !slices.ContainsFunc(reported, func(outer nodeID) bool { return o.Holds(outer, id) || o.Holds(id, outer) }) {
			o.pass(id, edge, reason, byReason)
		}
		id = o.After(id) - 1
	}
	if options.Explain {
		o.listHarmless(byReason)
	}
}

func (o overflowCheck) pass(id nodeID, edge geometry.Edge, reason string, byReason map[string][]nodeID) {
	// An exemption is in use if it spares a box from --strict, so that one page can serve both modes.
	if o.spare(id) || o.spare(o.culprit(id, edge)) {
		reason = exempted
	} else if o.judge.options.Strict {
		by := o.box(id).Past(o.Page, edge)
		o.report(fault{
			node: id, amount: by, unit: "px", shown: Evidence{Edge: edge, By: by}, suspects: o.overflowSuspects(id, edge, o.Page[edge.Axis].Len()),
			message: fmt.Sprintf("%s crosses the %s edge by %s, which only --strict reports: %s", o.noun(id), edge, px(by), reason),
			hint:    `keep it on screen, or mark it data-visual-overflow="allowed-by:<spec-ref>"`,
		})
		return
	}
	byReason[reason] = append(byReason[reason], id)
}

func (o overflowCheck) edgeCrossed(id nodeID) (geometry.Edge, bool) {
	box, bounds := o.box(id), o.Page
	if o.Window(id).Fixed != root {
		bounds = o.box(root)
	}
	for _, edge := range geometry.Edges {
		if box.Past(bounds, edge) > rounding && box != (geometry.Rect{}) {
			return edge, true
		}
	}
	return geometry.Edge{}, false
}

func (o overflowCheck) reasonToPass(id nodeID, edge geometry.Edge) string {
	window, box := o.Window(id), o.box(id)
	cuts := cutsOf(o.Layout, id, box)
	scrollsThere := box.Past(window.Reach, edge) <= rounding
	switch {
	case edge.Axis == geometry.Y && (scrollsThere || window.Fixed == root && edge == geometry.Bottom):
		return belowTheFold
	case o.is(id, geometry.Hidden) || box.Empty():
		return invisible
	case window.Shut || !o.isDrawn(id):
		return closed
	case o.isCovered(id):
		return behindLayer
	case o.is(id, geometry.Moving):
		return stillMoving
	case o.reached[id]:
		return reachedByInput
	case window.Scroller > root && (scrollsThere || window.Cutter(edge) == window.Scroller):
		return inScroller
	}
	if _, why := o.excuseFor(cuts); why.reason != "" {
		return why.reason
	}
	if !slices.ContainsFunc(o.Nodes[id:o.After(id)], func(node geometry.Node) bool { return node.Is(geometry.Text | geometry.Control) }) {
		return ornament
	}
	if o.isWholePage(window.Cutter(edge)) {
		return "a box whose text and controls are not cut"
	}
	return cropped
}

func (o overflowCheck) listHarmless(byReason map[string][]nodeID) {
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		nodes := byReason[reason]
		harmless := Harmless{Reason: reason, Examples: o.describe(nodes[:min(len(nodes), mostExamples)]...)}
		for _, id := range nodes {
			harmless.Keys = append(harmless.Keys, o.key(id))
		}
		o.verdict.Harmless = append(o.verdict.Harmless, harmless)
	}
}

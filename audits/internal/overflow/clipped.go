package overflow

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// checkClipped looks at text, a control or an image that is painted at rect, and that no scrolling shows whole.
func (o *check) checkClipped(id geometry.NodeID, rect geometry.Rect) {
	all := visibility.Clippings(o.Layout, id, rect)
	if !slices.ContainsFunc(all, func(c visibility.Clipping) bool { return o.isByViewport(c, rect) }) {
		return
	}
	// What a box of its own hides altogether cannot be seen to be cut off.
	if slices.ContainsFunc(all, func(c visibility.Clipping) bool { return c.HidesAll(rect) && !o.isByViewport(c, rect) }) {
		return
	}
	kept, intent := o.Unintended(all)
	for _, c := range kept {
		lost, littleLost := o.Loses(c)
		if !lost || !o.isByViewport(c, rect) || o.reach.IsScrollLocked(c) || o.exemptions.Use(id) {
			continue
		}
		if trial := o.reach.Try(c); trial.Reachable {
			o.reached[o.OutermostClipped(c)] = true
		} else {
			o.reportClipped(c, cmp.Or(intent.WarningReason, littleLost, trial.WarningReason))
			return
		}
	}
}

func (o *check) isByViewport(c visibility.Clipping, rect geometry.Rect) bool {
	if o.Is(c.Node, geometry.Image) && !o.Is(c.Node, geometry.Control) && o.isCroppedOnPurpose(c, rect) {
		return false
	}
	if c.Edge.Axis == geometry.X {
		return o.IsAtViewportSide(c, rect)
	}
	// A page behind a modal is often locked by fixing it in place.
	if o.Cell.Chrome.Kind == matrix.Keyboard || o.Is(c.Node, geometry.Inert|geometry.Covered) {
		return false
	}
	return c.Clipper == geometry.Screen && c.Window.Fixed != geometry.Root || c.Edge == geometry.Top && o.IsWholePage(c.Clipper) && c.Window.Scroller <= geometry.Root
}

// isCroppedOnPurpose is true of an image that a box of its own clips, and of a backdrop.
func (o *check) isCroppedOnPurpose(c visibility.Clipping, rect geometry.Rect) bool {
	if !o.IsWholePage(c.Clipper) {
		return true
	}
	floats := false
	for id := range o.Lineage(c.Node, geometry.Root) {
		floats = floats || o.Is(id, geometry.OutOfFlow) && o.Box(id).Area() <= 2*rect.Area()
	}
	spansPage := rect.Past(o.Page, geometry.Left) >= -geometry.Rounding && rect.Past(o.Page, geometry.Right) >= -geometry.Rounding
	return floats && (spansPage || o.Is(c.Node, geometry.Ornament) || o.isUnlabelled(c.Node))
}

func (o *check) isUnlabelled(id geometry.NodeID) bool {
	return o.probe.Can(contract.Inspection) && o.probe.Describe(id)[0].Text == ""
}

func (o *check) reportClipped(c visibility.Clipping, warningReason string) {
	outer := o.OutermostClipped(c)
	if at, known := o.findingOf[outer]; known {
		o.findings[at].Related = append(o.findings[at].Related, c.Node)
		if warningReason == "" {
			o.findings[at].WarningReason = ""
		}
		return
	}
	culprit := o.culprit(outer, c.Edge)
	if o.exemptions.Use(culprit) {
		return
	}
	by := max(c.By, o.Box(culprit).Past(o.Window(culprit).Reach, c.Edge))
	outcome := "no scrolling brings it in"
	if culprit != c.Node && !o.Is(culprit, geometry.Control) {
		outcome = "no scrolling brings in the content that is cut off"
	}
	d := finding.Draft{
		Node: culprit, Related: []geometry.NodeID{c.Node}, WarningReason: warningReason, Amount: by, Unit: "px",
		Message:  fmt.Sprintf("%s crosses the %s edge by %s, and %s", o.noun(culprit), c.Edge, finding.Px(by), outcome),
		Evidence: finding.Evidence{Edge: c.Edge, By: by},
		Suspects: blame.Overflow(o.View, culprit, c.Edge, c.Window.Reach[c.Edge.Axis].Len()),
	}
	if c.Edge.Axis == geometry.Y {
		d.Hint = "keep it within the visible height (max-height: 100dvh, or inset: 0), and let it scroll with overflow-y: auto"
	}
	o.reportUnder(outer, d)
}

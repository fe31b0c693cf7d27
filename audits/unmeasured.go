package audits

import (
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/reach"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// What could not be measured must not pass. These methods list it.

// skipBehind lists the first layer that blocks the page. The page is undecided if no step opened that layer.
func (c *ruleContext) skipBehind(layer geometry.NodeID) {
	if c.skippedLayer {
		return
	}
	gap := Gap{Element: &c.probe.Describe(layer)[0], Skipped: true, Reason: "this layer blocks the page, so what lies behind it is not checked in this state"}
	if !c.FollowsSteps() {
		gap.Skipped, gap.Reason = false, "this layer blocks the page as it opens, so what lies behind it was not checked: close it in a setup step"
	}
	c.verdict.Gaps, c.skippedLayer = append(c.verdict.Gaps, gap), true
}

// listOpaqueFrames leaves undecided the frames that the renderer could not see into.
func (c *ruleContext) listOpaqueFrames() {
	for id := range c.Drawn(geometry.Opaque) {
		if c.IsShown(id) && !c.IsCovered(id) {
			c.undecided(id, "its content comes from another origin and was not measured: audit that address on its own")
		}
	}
}

// listFramesWithShapes is listOpaqueFrames for the rules of decoratives. A page with none is taken to embed none, unless
// they are all that the run looks for.
func (c *ruleContext) listFramesWithShapes() {
	isOther := func(category matrix.Category) bool {
		return category != matrix.Proportion && category != matrix.Collision
	}
	if !slices.ContainsFunc(c.options.CategoriesOn(), isOther) || len(c.shapes()) > 0 {
		c.listOpaqueFrames()
	}
}

// listOtherNotices leaves the page undecided for each notice that no rule reports, such as one of a kind that is not known.
func (c *ruleContext) listOtherNotices() {
	for _, notice := range c.Measurement.Notices {
		switch notice.Kind {
		case contract.ResourceFailed, contract.SideScript, contract.Redirected, contract.RequestFailed, contract.ScriptError, contract.LoggedError, contract.ErrorOverlay:
		default:
			c.verdict.Gaps = append(c.verdict.Gaps, Gap{Reason: fmt.Sprintf("%s: %s", notice.Kind, notice.Detail)})
		}
	}
}

const unknownRange = "how far it scrolls is not known, so all that is in it was taken to be in reach"

func anyWay(geometry.Way) bool { return true }

// listUntriedScrollers leaves undecided the scrollers that the rule relies on, and that real input could not be tried on.
func (c *ruleContext) listUntriedScrollers(reliesOn func(geometry.Way) bool) {
	for _, clip := range c.Clips {
		if c.Is(clip.Node, geometry.OpenEnded) && c.IsShown(clip.Node) {
			c.undecided(clip.Node, unknownRange)
			continue
		}
		for _, edge := range geometry.Edges {
			way := geometry.Way{Node: clip.Node, Towards: edge}
			if clip.Room(edge) > geometry.Rounding && reliesOn(way) && reach.IsNeeded(c.View, way) && !isUnderPopup(c.View, clip.Node) &&
				c.probe.TryScroll(clip.Node, edge) == contract.Untried {
				c.undecided(clip.Node, "real input could not be tried on this scroller, so it was taken to work")
				break
			}
		}
	}
}

// isUnderPopup reports whether a scroller is left to a state in which no popup lies over it.
func isUnderPopup(v *visibility.View, id geometry.NodeID) bool {
	return v.FollowsSteps() &&
		slices.ContainsFunc(v.Popups(), func(popup geometry.NodeID) bool {
			return !v.AreNested(popup, id) && !v.Box(popup).Intersect(v.Box(id)).Empty()
		})
}

package visibility

import (
	"cmp"

	"github.com/koder-dev/koder-audit/geometry"
)

// IgnoreReason says why a box that crosses an edge is not reported. Users see it under --explain.
type IgnoreReason string

// The reasons that IntentOf gives.
const (
	Offscreen      IgnoreReason = "off screen on purpose, like a closed drawer or a skip link"
	OffscreenSlide IgnoreReason = "a carousel slide that is not the current one"
	Closed         IgnoreReason = "inside a closed or screen-reader-only box"
	Ornament       IgnoreReason = "a clipped background, image or ornament"
	Truncated      IgnoreReason = "text that ends in an ellipsis or a line clamp"
)

// Intent says why a clipping is intentional, or else why it may be. The zero Intent gives no reason.
type Intent struct {
	IgnoreReason  IgnoreReason
	WarningReason string
}

// Unintended drops the intentional clippings of one node. It takes them all at once, since a box that was moved off
// screen past one edge may cross others too.
func (v *View) Unintended(all []Clipping) (kept []Clipping, intent Intent) {
	if len(all) > 0 && all[0].Window.Reach.Empty() {
		// What clips the node is itself out of sight, wherever the node may stick out of it.
		if clipper := max(all[0].Window.Clipper[geometry.X], all[0].Window.Clipper[geometry.Y]); clipper > geometry.Root {
			if rest, outer := v.Unintended(Clippings(all[0].Layout, clipper, v.Box(clipper))); len(rest) == 0 && outer.IgnoreReason != "" {
				return nil, outer
			}
		}
	}
	for _, c := range all {
		switch own := v.IntentOf(c); {
		case own.IgnoreReason != "" && c.HidesAll(v.Box(c.Node)):
			return nil, own
		case own.IgnoreReason != "":
			intent.IgnoreReason = own.IgnoreReason
		default:
			kept, intent.WarningReason = append(kept, c), cmp.Or(intent.WarningReason, own.WarningReason)
		}
	}
	return kept, intent
}

// IntentOf looks at one clipping alone.
func (v *View) IntentOf(c Clipping) Intent {
	switch {
	case v.IsWithin(c.Node, geometry.Decorative), v.Is(c.Node, geometry.Ornament) && !v.Is(c.Node, geometry.Control|geometry.Image):
		return Intent{IgnoreReason: Ornament}
	case v.Is(c.Clipper, geometry.Image) && !v.holdsDocument(c.Clipper):
		return Intent{IgnoreReason: Ornament}
	case v.isTruncated(c):
		return Intent{IgnoreReason: Truncated}
	case v.isCollapsed(c):
		return Intent{IgnoreReason: Closed}
	}
	if intent := v.carouselIntent(c); intent != (Intent{}) {
		return intent
	}
	if intent := v.offscreenIntent(c); intent != (Intent{}) {
		return intent
	}
	return v.closedSectionIntent(c)
}

// holdsDocument tells a frame, whose content is a page, from a picture.
func (v *View) holdsDocument(id geometry.NodeID) bool {
	return id+2 < v.After(id) && v.Is(id+2, geometry.Body)
}

// isTruncated allows for an ellipsis marking only lines of text, and not blocks.
func (v *View) isTruncated(c Clipping) bool {
	if !v.Is(c.Clipper, geometry.Truncates) {
		return false
	}
	for id := range v.Lineage(c.Node, c.Clipper) {
		if c.Edge.Axis == geometry.X && v.Is(id, geometry.Table) {
			return false
		}
	}
	return true
}

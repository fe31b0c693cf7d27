package visibility

import (
	"github.com/koder-dev/koder-audit/geometry"
)

// isCollapsed looks for a box, around the node, that a control says it will open.
func (v *View) isCollapsed(c Clipping) bool {
	if !v.IsWithin(c.Node, geometry.Collapsed) {
		return false
	}
	for id := range v.Lineage(c.Node, geometry.Root) {
		if !v.Is(id, geometry.Collapsed) {
			continue
		}
		// A menu bar that a hidden button would open on a smaller screen is not closed.
		clipsItself := c.Clipper > geometry.Root && v.Holds(id, c.Clipper)
		inClosedWrapper := v.Nodes[id].Parent == c.Clipper && c.Edge.Axis == geometry.Y && !v.IsWholePage(c.Clipper)
		if clipsItself || inClosedWrapper || c.HidesAll(v.Box(id)) {
			return true
		}
	}
	return false
}

// clippedContent counts what a box with hidden overflow shows and hides.
type clippedContent struct {
	shown, shownControls, hiddenControls int
	// split is set when the box's edge runs through some of it.
	split bool
}

// closedSectionIntent looks for a menu or a section that is closed, and has no ARIA attribute that says so.
func (v *View) closedSectionIntent(c Clipping) Intent {
	clip, _ := v.ClipOf(c.Clipper)
	if v.IsWholePage(c.Clipper) || clip.Overflow[c.Edge.Axis] != geometry.Crops || !c.HidesAll(v.ContentBox(c.Node)) || v.isDeclaredOpen(c.Node) {
		return Intent{}
	}
	content := v.contentOf(c.Clipper)
	isBar := c.Edge == geometry.Bottom && v.Box(c.Clipper).Height() <= MaxBarHeight*v.Cell.TextScale
	switch {
	case content.split:
	case content.shown == 0 && v.Opening(c.Clipper)[c.Edge.Axis].Len() < v.Page[c.Edge.Axis].Len()/4:
		return Intent{IgnoreReason: Closed}
	case isBar && content.hiddenControls >= 2 && (content.shownControls <= 2 || v.CountIn(v.OutermostClipped(c), geometry.Control) >= 2):
		return Intent{WarningReason: "it may be part of a menu that is closed"}
	}
	return Intent{}
}

func (v *View) contentOf(box geometry.NodeID) clippedContent {
	content, known := v.contents[box]
	if known {
		return content
	}
	opening := v.Opening(box)
	for id := box + 1; id < v.After(box); id++ {
		if !v.Is(id, geometry.Text|geometry.Control) || !v.IsDrawn(id) {
			continue
		}
		rect := v.ContentBox(id)
		if glyphs, found := v.glyphsOf(id); found {
			rect = glyphs
		}
		seen := rect.Intersect(opening)
		shown := min(seen.Width(), seen.Height()) > Tiny
		content.split = content.split || shown && !rect.Within(opening, borderWidth)
		if shown {
			content.shown++
		}
		if v.Is(id, geometry.Control) && shown {
			content.shownControls++
		} else if v.Is(id, geometry.Control) {
			content.hiddenControls++
		}
	}
	v.contents[box] = content
	return content
}

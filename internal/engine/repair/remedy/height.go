package remedy

import (
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
)

// grow lets a box be as tall as what it holds.
func grow(p *proposals, e *Element) {
	if !p.runsAlong(geometry.Y) || e.Is(geometry.Image) || !p.holdsContent(e.ID) {
		return
	}
	if e.declares("height") && !e.Is(geometry.Inline) {
		cost := 0.9
		if e.scrolls(geometry.Y) {
			cost = 4
		}
		p.add(e, cost, "height", "height: auto", "min-height: "+e.value("height"))
		if p.hasChild(e, geometry.Text) {
			// With large text, a word that was lost in the overlap may not fit the line.
			p.add(e, cost+0.1, "height", "height: auto", "min-height: "+e.value("height"), "overflow-wrap: break-word")
		}
	}
	if e.declares("max-height") && !e.scrolls(geometry.Y) {
		p.add(e, 1.1, "max-height", "max-height: none")
	}
	for _, rows := range []string{"grid-auto-rows", "grid-template-rows"} {
		if e.isGrid() && e.declaresLength(rows) {
			p.add(e, 0.9, rows, rows+": "+trackList.ReplaceAllStringFunc(e.Declared[rows].Resolved, func(track string) string {
				if strings.HasPrefix(track, "minmax") || strings.HasSuffix(track, "fr") {
					return track
				}
				return "minmax(" + track + ", auto)"
			}))
		}
	}
	if e.declares("min-height") {
		p.add(e, 3, "min-height", "min-height: 0")
	}
	if lines := e.px("line-height"); p.is("text-overlap", "text-clipped") && lines > 0 && e.declares("line-height") {
		p.add(e, 1, "line-height", "line-height: 1.35")
	}
	if lines := e.px("line-height"); p.is("text-overlap", "text-clipped") && lines > 0 && lines < 1.1*e.px("font-size") {
		p.add(e, 2, "line-height", "line-height: 1.2")
	}
	if e.declares("margin-top") && e.px("margin-top") < 0 {
		p.add(e, 2, "margin-top", "margin-top: 0")
	}
	fitScroller(p, e)
}

// fitScroller keeps a scroller within the box that crops it.
func fitScroller(p *proposals, e *Element) {
	if e.isItem() && e.has("min-height", "auto") && p.holdsVictim(e) {
		p.add(e, 0.3, "min-height", "min-height: 0").Default = "min-height: auto"
	}
	if e.scrolls(geometry.Y) && e.parent.has("display", "block") && e.parent.declares("height") {
		p.add(e.parent, 0.2, "", "display: flex", "flex-direction: column")
	}
	if e.declares("height") && e.has("box-sizing", "content-box") {
		p.add(e, 1.5, "height", "box-sizing: border-box")
	}
}

// unfloat makes a box hold its floats, or puts a float back in the flow.
func unfloat(p *proposals, e *Element) {
	if !e.has("float", "left", "right", "inline-start", "inline-end") || p.isDecorative() {
		return
	}
	p.add(e, 2, "float", "float: none")
	if e.parent.has("display", "block") {
		p.add(e.parent, 0.5, "", "display: flow-root")
	}
}

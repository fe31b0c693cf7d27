package remedy

import (
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
)

// narrow lets a box that has a size of its own fit the room.
func narrow(p *proposals, e *Element) {
	if !p.runsAlong(geometry.X) || e.Is(geometry.Inline) {
		return
	}
	isTooSmall := p.is("text-clipped", "content-spill", "text-overlap", "content-squashed")
	switch width := e.Declared["width"].Resolved; {
	case e.Is(geometry.Image) || slices.Contains([]string{"iframe", "select", "input", "textarea"}, e.Tag):
		if e.Is(geometry.Image) && e.Tag != "iframe" && e.Tag != "canvas" || e.Tag == "canvas" && e.declares("height") {
			p.add(e, 0.9, "width", "max-width: 100%", "height: auto")
		}
		p.add(e, 1, "width", "max-width: 100%")
		p.add(e, 1.1, "width", "max-width: 100%", "box-sizing: border-box")
	case strings.Contains(width, "vw") || width == "100%":
		// An empty box that is placed by coordinates would vanish.
		if !e.Is(geometry.OutOfFlow) || p.holdsContent(e.ID) {
			p.add(e, 1, "width", "width: auto")
		}
		p.add(e, 1.1, "width", "box-sizing: border-box")
		p.add(e, 1.2, "width", "width: 100%", "box-sizing: border-box")
	case e.declares("width"):
		if isTooSmall && e.declaresLength("width") {
			p.add(e, 1, "width", "width: fit-content", "min-width: "+e.value("width"))
		}
		p.add(e, 1.3, "width", "max-width: 100%")
		p.add(e, 1.4, "width", "max-width: 100%", "box-sizing: border-box")
		if e.Is(geometry.OutOfFlow) {
			p.add(e, 2, "width", "max-width: calc(100vw - 32px)", "box-sizing: border-box")
		}
		if p.holdsContent(e.ID) {
			p.add(e, 2.5, "width", "width: auto")
		}
	}
	if e.declares("min-width") {
		p.add(e, 1, "min-width", "min-width: min("+e.value("min-width")+", 100%)")
		p.add(e, 1.1, "min-width", "min-width: 0")
	}
	if e.declaresLength("max-width") {
		p.add(e, 0.8, "max-width", "max-width: min("+e.value("max-width")+", 100%)")
		if isTooSmall {
			p.add(e, 2, "max-width", "max-width: 100%")
		}
	}
	dropMargins(p, e)
	tighten(p, e)
}

// dropMargins keeps a box that is pulled out on both sides centred.
func dropMargins(p *proposals, e *Element) {
	if e.Is(geometry.OutOfFlow) {
		return
	}
	if e.px("margin-left") < 0 && e.px("margin-right") < 0 {
		p.add(e, 1.4, "margin-right", "margin-inline: 0")
		return
	}
	for _, side := range []string{"margin-left", "margin-right"} {
		if e.declares(side) && e.px(side) < 0 {
			p.add(e, 1.5, side, side+": 0")
		} else if e.declares(side) && e.px(side) > 0 {
			p.add(e, 4, side, side+": 0")
		}
	}
}

// tighten takes the room from the spacing, which is the last resort.
func tighten(p *proposals, e *Element) {
	const kept = 0.6
	if e.declares("column-gap") && e.px("column-gap") > 8 {
		p.add(e, 5, "column-gap", "column-gap: "+px(kept*e.px("column-gap")))
	}
	for _, property := range []string{"padding-left", "padding-inline-start"} {
		if e.declares(property) && e.px("padding-left") > 8 && e.px("padding-left") == e.px("padding-right") {
			p.add(e, 5, property, "padding-inline: "+px(kept*e.px("padding-left")))
		}
	}
}

var (
	trackList    = regexp.MustCompile(`minmax\([^()]*\)|[\d.]+(?:px|r?em|fr)\b`)
	autoFitFloor = regexp.MustCompile(`minmax\(([\d.]+(?:px|r?em|ch)),`)
)

// letShrink frees the items of a flex row or a grid.
func letShrink(p *proposals, e *Element) {
	if !p.runsAlong(geometry.X) {
		return
	}
	if e.parent.isFlexRow() && e.has("flex-shrink", "0") {
		// An icon or a button is rigid on purpose more often than a wide box is.
		cost := 2.5 - 2*min(1, e.Box.Width()/max(1, e.parent.Box.Width()))
		p.add(e, cost, "flex-shrink", "flex-shrink: 1")
		p.add(e, cost+0.1, "flex-shrink", "flex-shrink: 1", "min-width: 0")
	}
	if e.Tag == "fieldset" && !e.declares("min-width") {
		p.add(e, 0.5, "min-width", "min-width: 0").Default = "min-inline-size: min-content"
	} else if e.isItem() && e.has("min-width", "auto") {
		p.add(e, 1.8, "min-width", "min-width: 0").Default = "min-width: auto"
	}
	if !e.isGrid() {
		return
	}
	const columns = "grid-template-columns"
	if tracks := e.Declared[columns].Resolved; !e.declares(columns) {
		p.add(e, 2, columns, columns+": minmax(0, 1fr)")
	} else if strings.Contains(tracks, "auto-fi") {
		p.add(e, 0.5, columns, columns+": "+autoFitFloor.ReplaceAllString(tracks, "minmax(min($1, 100%),"))
	} else {
		p.add(e, 0.8, columns, columns+": "+trackList.ReplaceAllStringFunc(tracks, func(track string) string {
			if _, most, isRange := strings.Cut(track, ","); isRange {
				return "minmax(0," + most
			}
			return "minmax(0, " + track + ")"
		}))
		p.add(e, 3.2, columns, columns+": repeat(2, minmax(0, 1fr))")
		p.add(e, 3.3, columns, columns+": minmax(0, 1fr)")
	}
}

// letWrap lets text and rows go on in another line.
func letWrap(p *proposals, e *Element) {
	if !p.runsAlong(geometry.X) {
		return
	}
	// A table with wrapped cells is harder to read than one that scrolls.
	var inTable float64
	if p.inTable(e.ID) {
		inTable = 2
	}
	if e.has("text-wrap-mode", "nowrap") && !e.Is(geometry.Truncates) {
		if e.Tag == "pre" {
			p.add(e, 2.5, "text-wrap-mode", "white-space: pre-wrap").Default = "white-space: pre"
		} else if e.declares("text-wrap-mode") {
			p.add(e, 1.2+inTable, "text-wrap-mode", "white-space: normal")
			p.add(e, 3+inTable, "text-wrap-mode", "white-space: normal", "overflow-wrap: anywhere")
			if e.declaresLength("height") {
				p.add(e, 1.3+inTable, "text-wrap-mode", "white-space: normal", "height: auto", "min-height: "+e.value("height"))
			}
		}
	}
	if p.hasChild(e, geometry.Text|geometry.Inline) && !e.Is(geometry.Body) {
		p.add(e, 2.2+inTable, "overflow-wrap", "overflow-wrap: break-word")
		p.add(e, 2.8+inTable, "overflow-wrap", "overflow-wrap: anywhere")
	}
	if e.isFlexRow() && e.has("flex-wrap", "nowrap") {
		p.add(e, 2, "flex-wrap", "flex-wrap: wrap")
		if e.declaresLength("height") {
			p.add(e, 2.6, "flex-wrap", "flex-wrap: wrap", "height: auto", "min-height: "+e.value("height"))
		}
		p.add(e, 4.5, "flex-direction", "flex-direction: column")
	}
	if e.Is(geometry.Table) && e.has("table-layout", "fixed") {
		p.add(e, 0.5, "table-layout", "table-layout: auto")
	}
}

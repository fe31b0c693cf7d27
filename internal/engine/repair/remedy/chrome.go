package remedy

import (
	"regexp"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var tallUnit = regexp.MustCompile(`(?i)(\d)l?vh\b`)

// followURLBar puts dvh in the place of vh.
func followURLBar(p *proposals, e *Element) {
	if p.Cell.Chrome.Kind != matrix.URLBar && !p.is("static-vh") {
		return
	}
	for _, property := range []string{"height", "max-height", "min-height", "top", "bottom", "margin-top"} {
		value := e.value(property)
		if !tallUnit.MatchString(value) {
			value = e.Declared[property].Resolved
		}
		if tallUnit.MatchString(value) {
			p.add(e, 0, property, property+": "+tallUnit.ReplaceAllString(value, "${1}dvh")).Unseen = true
		}
	}
}

// clearInsets keeps a box out from under the system bars or the keyboard.
func clearInsets(p *proposals, e *Element) {
	if !p.holdsVictim(e) || e.Is(geometry.Inline) || p.cover() != geometry.Root {
		return
	}
	edge := p.Evidence.Edge
	switch p.Cell.Chrome.Kind {
	case matrix.Keyboard:
		inset(p, e, 0, map[geometry.Edge]string{geometry.Bottom: "env(keyboard-inset-height, 0px)"})
	case matrix.SystemInsets:
		// A phone that is turned has its notch at a side.
		for i, edges := range [][]geometry.Edge{{edge}, {edge, geometry.Left, geometry.Right}, geometry.Edges[:]} {
			insets := map[geometry.Edge]string{}
			for _, each := range edges {
				insets[each] = "env(safe-area-inset-" + each.String() + ")"
			}
			inset(p, e, float64(i)/20, insets)
		}
	}
}

// inset adds lengths to some sides of a box. A bar that lies against the edge is padded, so that its background still
// reaches the edge. A box that stands off from the edge is moved.
func inset(p *proposals, e *Element, cost float64, insets map[geometry.Edge]string) {
	var padded, moved []string
	for _, edge := range geometry.Edges {
		if length, side := insets[edge], edge.String(); length != "" {
			padded = append(padded, "padding-"+side+": "+plus(e.lengthOf("padding-"+side), length))
			if e.isAnchoredAt(side) {
				moved = append(moved, side+": "+plus(e.value(side), length))
			}
		}
	}
	side := p.Evidence.Edge.String()
	if isPlaced := e.has("position", "fixed", "absolute", "sticky"); isPlaced && len(moved) > 0 {
		standsOff := 1.5
		if e.declares(side) {
			standsOff = 0
		}
		p.add(e, cost+standsOff, side, moved...)
	} else if !isPlaced {
		cost++
	}
	if e.Is(geometry.Control) {
		return
	}
	p.add(e, cost+0.5, "padding-"+side, padded...)
	if length := insets[p.Evidence.Edge]; length != "" && p.Evidence.Edge.Axis == geometry.Y && e.declaresLength("height") && e.has("box-sizing", "border-box") {
		p.add(e, cost+0.4, "padding-"+side, append(padded, "height: "+plus(e.value("height"), length))...)
	}
}

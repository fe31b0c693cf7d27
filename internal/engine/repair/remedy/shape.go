package remedy

import (
	"fmt"
	"math"
	"regexp"
	"strconv"

	"github.com/koder-dev/koder-audit/geometry"
)

// unsquash gives back the size that the layout has taken from a box.
func unsquash(p *proposals, e *Element) {
	if !p.is("content-squashed", "text-clipped", "content-spill", "text-overlap") {
		return
	}
	if e.Is(geometry.Image) {
		p.add(e, 0, "height", "height: auto")
		p.add(e, 3, "", "object-fit: contain").Unseen = true
	}
	if e.isItem() && !e.parent.isGrid() && !e.has("flex-shrink", "0") {
		cost := 2.0
		if p.is("content-squashed") && !p.victim().Is(geometry.Text) {
			cost = 0
		}
		p.add(e, cost, "flex-shrink", "flex-shrink: 0").Default = "flex-shrink: 1"
	}
}

// align puts the boxes of a row in line.
func align(p *proposals, e *Element) {
	if !p.is("row-misaligned") {
		return
	}
	if e.parent.has("display", "flex") && e.parent.has("flex-direction", "column") && e.distance == 0 {
		p.add(e, 0, "margin-top", "margin-top: auto")
	}
	if e.isGrid() || e.isFlexRow() {
		p.add(e, 0.2, "align-items", "align-items: end")
	}
}

var clampFloor = regexp.MustCompile(`^(clamp|max)\([^,]+(,\s*([\d.]+)vw.*)`)

// scaleShape lets a decorative shrink with the screen.
func scaleShape(p *proposals, e *Element) {
	if !p.isDecorative() || !e.Is(geometry.Decorative) || !e.declares("width") {
		return
	}
	if parts := clampFloor.FindStringSubmatch(e.Declared["width"].Resolved); parts != nil {
		share, _ := strconv.ParseFloat(parts[3], 64)
		const narrowestPhone = 320
		p.add(e, 0, "width", "width: "+parts[1]+"("+px(share*narrowestPhone/100)+parts[2])
	} else if room := e.parent.Box.Width(); room > 0 && e.declaresLength("width") && !e.declares("height") && p.Sample == "" {
		for _, kept := range []float64{0.9, 0.8, 0.7} {
			p.add(e, 1-kept, "width", fmt.Sprintf("width: min(%s, %g%%)", e.value("width"), math.Floor(100*kept*e.Box.Width()/room)))
		}
	}
}

// enlargeTarget makes a control easy to hit, or keeps the focus out from under a bar.
func enlargeTarget(p *proposals, e *Element) {
	if p.is("target-size") && e.distance == 0 {
		p.add(e, 0, "width", "min-width: 24px", "min-height: 24px")
		p.add(e, 0.1, "width", "min-width: 24px", "min-height: 24px", "display: inline-block")
	}
	if bar := p.Layout.Nodes[p.Evidence.Culprit].Box; p.is("focus-obscured") && e.Tag == "html" {
		side := map[bool]string{true: "top", false: "bottom"}[bar[geometry.Y].Lo < p.Layout.Page.Height()/2]
		p.add(e, -maxAncestors*stepCost, "", "scroll-padding-"+side+": "+px(bar.Height())).Unseen = true
	}
}

package overflow

import (
	"fmt"
	"regexp"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

const (
	// minColumnShare is the least part of a scroller's content that a column of text takes. With less, it is one of
	// several columns or slides.
	minColumnShare = 0.6
	// minWrappedHeight is in em. Text that is taller has more than one line.
	minWrappedHeight = 1.9
)

// needsTwoDimensions matches the Kind of an element that WCAG 1.4.10 excepts, or that may be one.
var needsTwoDimensions = regexp.MustCompile(`(?i)^(?:table|td|th|pre|code|samp|svg|figure|math)\.|^[^<]*(?:table|data-?grid|\bcell|\bmap|code|editor|diagram|chart|canvas|slide|preview)`)

// checkReflow finds running text that must be scrolled sideways, line by line, in a box of its own.
func (o *check) checkReflow() {
	if !o.probe.Can(contract.Inspection) {
		return
	}
	settled := map[geometry.NodeID]bool{}
	for text := range o.Drawn(geometry.Text) {
		scroller := o.Window(text).Clipper[geometry.X]
		if scroller <= geometry.Root || settled[scroller] || !o.isWiderThanScroller(text, scroller) || o.isReported(text) {
			continue
		}
		if detail := o.probe.Describe(text)[0]; detail.Rigid || o.Box(text).Height() < minWrappedHeight*detail.FontSize {
			continue
		}
		if settled[scroller] = true; !o.isExceptedFromReflow(text, scroller) {
			o.reportReflow(text, scroller)
		}
	}
}

func (o *check) isWiderThanScroller(text, scroller geometry.NodeID) bool {
	clip, _ := o.ClipOf(scroller)
	width, opening, room := o.Box(text).Width(), o.Opening(scroller).Width(), clip.Room(geometry.Left)+clip.Room(geometry.Right)
	return clip.Overflow[geometry.X] == geometry.Scrolls && room > visibility.Tiny && width > opening+visibility.Tiny && width >= minColumnShare*(opening+room) &&
		o.IsShown(text) && !o.IsCovered(text) && !o.Is(text, geometry.Moving|geometry.Inert) && !o.IsWithin(text, geometry.Table|geometry.Image|geometry.TextField)
}

func (o *check) isExceptedFromReflow(text, scroller geometry.NodeID) bool {
	var around []geometry.NodeID
	for id := range o.Lineage(text, o.Nodes[scroller].Parent) {
		around = append(around, id)
	}
	for _, detail := range o.probe.Describe(around...) {
		if needsTwoDimensions.MatchString(detail.Kind) {
			return true
		}
	}
	return false
}

func (o *check) reportReflow(text, scroller geometry.NodeID) {
	opening, culprit := o.Opening(scroller).Width(), text
	for id := range o.Lineage(text, scroller) {
		if o.Box(id).Width() > opening+visibility.Tiny {
			culprit = id
		}
	}
	if o.exemptions.Use(text) {
		return
	}
	edge, by := o.FarEdge(scroller, geometry.X), o.Box(text).Width()-opening
	o.report(finding.Draft{
		Node: culprit, Related: []geometry.NodeID{text, scroller}, Amount: by, Unit: "px", Evidence: finding.Evidence{Edge: edge, By: by},
		Suspects: blame.Overflow(o.View, culprit, edge, opening),
		Message:  fmt.Sprintf("lines of text are %s wider than the box that scrolls them, so each must be scrolled sideways to be read", finding.Px(by)),
		Hint:     "let the text wrap to its box (max-width: 100%, no min-width): only a table, map, code block or image may scroll sideways at this zoom",
	})
}

package modal

import (
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// screenCovers lists the boxes that take input over most of the screen, wherever the page is scrolled to.
func (f *finder) screenCovers() (covers []geometry.NodeID) {
	for i, node := range f.Nodes {
		id := geometry.NodeID(i)
		if !node.Is(geometry.OutOfFlow) || !node.Is(geometry.TakesInput) || node.Is(geometry.Body) || f.OnScreen(id).Area() < ScreenShare*f.Page.Area() {
			continue
		}
		travel := f.Window(id).Travel[geometry.Y]
		if f.Box(id).Height() >= ScreenShare*(f.Page.Height()+travel[geometry.Low]+travel[geometry.High]) {
			covers = append(covers, id)
		}
	}
	return covers
}

// coveringLayer finds the topmost cover that has text or a control behind it.
func (f *finder) coveringLayer(covers []geometry.NodeID) (topmost layer, found bool) {
	for _, cover := range covers {
		candidate, behind, above := f.compareWithContent(cover)
		// With most of the page's own content on top of it, it is a background.
		isCovering := behind > above || above == 0 && f.hasContentBehind(candidate) && (f.holdsDialog(candidate) || f.coversLockedPage(cover))
		isInFront := !found || f.isInFront(topmost, cover)
		if isCovering && isInFront && f.isMeantToBlock(candidate) && (!found || !f.Holds(topmost.node, cover) || f.hidesPartOf(cover, topmost.node)) {
			topmost, found = candidate, true
		}
	}
	return topmost, found
}

// compareWithContent counts the samples that lie behind a cover, and those of the page's own flow that lie above it.
func (f *finder) compareWithContent(cover geometry.NodeID) (candidate layer, behind, above int) {
	candidate = layer{cover, []geometry.NodeID{cover}}
	for _, sample := range f.samples {
		coverDepth := slices.IndexFunc(sample.stack, func(hit geometry.NodeID) bool { return f.Holds(cover, hit) })
		depth := f.depthOf(sample, cover)
		float, isFloat := f.floatApartFrom(sample.node, cover)
		switch {
		case f.Holds(cover, sample.node):
		case coverDepth >= 0 && coverDepth < depth:
			if f.Is(sample.node, geometry.Text|geometry.Control) {
				behind++
			}
		case depth < len(sample.stack):
			candidate.front = append(candidate.front, float)
			if coverDepth >= 0 && !isFloat {
				above++
			}
		}
	}
	return candidate, behind, above
}

// coversLockedPage and holdsDialog make up for a page whose text and controls are all off screen, where no hit test
// can find them.
func (f *finder) coversLockedPage(cover geometry.NodeID) bool {
	if page, _ := f.ClipOf(geometry.Root); page.Overflow[geometry.Y] != geometry.Crops {
		return false
	}
	samples := f.samples
	if len(samples) == 0 {
		samples = f.hitMiddles([]geometry.NodeID{cover})
	}
	return slices.ContainsFunc(samples, func(sample hitSample) bool {
		at := slices.Index(sample.stack, cover)
		return at >= 0 && slices.ContainsFunc(sample.stack[at:], func(hit geometry.NodeID) bool {
			return !f.AreNested(hit, cover) && f.NearestFloat(hit) == geometry.Root
		})
	})
}

func (f *finder) holdsDialog(l layer) bool {
	return slices.ContainsFunc(f.Popups(), func(popup geometry.NodeID) bool { return f.IsDialog(popup) && f.isInFront(l, popup) })
}

// hidesPartOf tells a second modal, opened within the first, from the first one's own backdrop or body.
func (f *finder) hidesPartOf(cover, outer geometry.NodeID) bool {
	return slices.ContainsFunc(f.samples, func(sample hitSample) bool {
		return f.Holds(outer, sample.node) && !f.Holds(cover, sample.node) && f.Is(sample.node, geometry.Control) && f.isTakenBy(sample, cover)
	})
}

// isMeantToBlock tells a layer from an invisible box that was left lying over the page.
func (f *finder) isMeantToBlock(l layer) bool {
	for id := l.node; id < f.After(l.node); id++ {
		if f.Is(id, geometry.Painted|geometry.Image) && f.IsDrawn(id) && f.OnScreen(id).Area() >= ScreenShare/2*f.Page.Area() {
			return true
		}
	}
	if slices.ContainsFunc(f.Popups(), func(popup geometry.NodeID) bool { return f.touchesFront(l, popup) }) {
		return true
	}
	answer := f.probe.TryDismiss(l.node, contract.EscapeInput, contract.ClickInput)
	return answer.By != "" || !answer.Tried
}

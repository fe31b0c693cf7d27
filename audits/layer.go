package audits

import (
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// layer is what blocks the page: a modal, a drawer with a backdrop, a menu that locks the page, a cookie wall.
type layer struct {
	node nodeID
	// front holds the boxes that the person can still use.
	front []nodeID
}

// hitSample is a piece of content on screen, and what takes input at its middle, topmost first.
type hitSample struct {
	node  nodeID
	at    geometry.Point
	stack []nodeID
}

const (
	maxHitSamples = 48
	// layerShare is the part of the screen from which a box may block the page.
	layerShare = 0.7
)

// setAsideCovered flags all that lies behind a layer as inert, so that it is judged only in a state where it is in front.
func (s *scene) setAsideCovered() {
	found, blocks := s.findLayer()
	if !blocks {
		return
	}
	tree := *s.Tree
	tree.Nodes = slices.Clone(tree.Nodes)
	for i := range tree.Nodes {
		if id := nodeID(i); !slices.ContainsFunc(found.front, func(front nodeID) bool { return s.areKin(front, id) }) {
			tree.Nodes[i].Flags |= geometry.Inert
			s.verdict.Covered = append(s.verdict.Covered, id)
		}
	}
	s.Tree, s.layer = &tree, found.node
	s.listLayer(found.node)
}

func (s *scene) isCovered(id nodeID) bool {
	_, found := slices.BinarySearch(s.verdict.Covered, id)
	return found
}

// isLayerOver reports whether a box belongs to the layer, and a node to what the layer leaves usable around it.
func (s *scene) isLayerOver(box, id nodeID) bool {
	return len(s.verdict.Covered) > 0 && s.areKin(s.layer, box) && !s.Holds(s.layer, id)
}

// listLayer leaves a page undecided when nobody asked for the layer.
func (s *scene) listLayer(id nodeID) {
	gap := Gap{Element: &s.describe(id)[0], Skipped: true, Reason: "this layer blocks the page, so what lies behind it is not checked in this state"}
	if s.cell.State == matrix.DefaultState {
		gap.Skipped, gap.Reason = false, "this layer blocks the page as it opens, so what lies behind it was not checked: close it in a setup step"
	}
	if !slices.ContainsFunc(s.verdict.Gaps, func(known Gap) bool { return known.Reason == gap.Reason }) {
		s.verdict.Gaps = append(s.verdict.Gaps, gap)
	}
}

func (s *scene) findLayer() (found layer, blocks bool) {
	if !s.experiments() {
		return found, false
	}
	covers, openBoxes := s.screenCovers(), s.openBoxes()
	if len(covers)+len(openBoxes) == 0 {
		return found, false
	}
	samples := s.hitSamples(slices.Concat(covers, openBoxes))
	if found, blocks = s.coveringLayer(covers, samples); !blocks {
		found, blocks = s.lockingLayer(openBoxes, samples)
	}
	if !blocks {
		return found, false
	}
	// A dialog that cannot be hit may be the very thing that is off screen.
	for _, popup := range s.popups() {
		if state, _ := s.MarkOf(popup, geometry.MarkOpen); state == "modal" && !slices.ContainsFunc(samples, func(each hitSample) bool { return s.Holds(popup, each.node) }) {
			found.front = append(found.front, popup)
		}
	}
	if at := slices.IndexFunc(s.popups(), func(popup nodeID) bool { return found.holds(s, popup) }); at >= 0 {
		found.node = s.popups()[at]
	}
	return found, true
}

// screenCovers lists the boxes that take input over most of the screen, wherever the page is scrolled to.
func (s *scene) screenCovers() (covers []nodeID) {
	for i, node := range s.Nodes {
		id := nodeID(i)
		if !node.Is(geometry.OutOfFlow) || !node.Is(geometry.TakesInput) || node.Is(geometry.Body) || s.onScreen(id).Area() < layerShare*s.Page.Area() {
			continue
		}
		travel := s.Window(id).Travel[geometry.Y]
		if s.box(id).Height() >= layerShare*(s.Page.Height()+travel[geometry.Low]+travel[geometry.High]) {
			covers = append(covers, id)
		}
	}
	return covers
}

// openBoxes lists what may have locked the page without covering it: popups, and panels that say they are open or are as
// tall as a drawer.
func (s *scene) openBoxes() []nodeID {
	boxes := slices.Clone(s.popups())
	for i, node := range s.Nodes {
		if id := nodeID(i); node.Is(geometry.TakesInput) && !node.Is(geometry.Control) && s.isShown(id) && s.Window(id).Fixed != root {
			if _, isOpen := s.MarkOf(id, geometry.MarkOpen); isOpen || node.Is(geometry.Panel) && s.onScreen(id).Height() >= s.Page.Height()/2 {
				boxes = append(boxes, id)
			}
		}
	}
	return boxes
}

// onScreen is the part of a node that shows with nothing scrolled.
func (s *scene) onScreen(id nodeID) geometry.Rect { return s.box(id).Intersect(s.Window(id).Visible) }

// hitSamples spreads over the content on screen, and takes in the first of each floating box. It is empty if all of the
// content lies within each of the boxes, as in an app shell.
func (s *scene) hitSamples(boxes []nodeID) (samples []hitSample) {
	var content []nodeID
	for id := range s.drawn(geometry.Text | geometry.Control | geometry.Image) {
		if seen := s.onScreen(id); min(seen.Width(), seen.Height()) > speck {
			content = append(content, id)
		}
	}
	holdsAll := func(box nodeID) bool { return s.Holds(box, content[0]) && s.Holds(box, content[len(content)-1]) }
	if len(content) == 0 || len(s.popups()) == 0 && !slices.ContainsFunc(boxes, func(box nodeID) bool { return !holdsAll(box) }) {
		return nil
	}
	var points []geometry.Point
	stride, lastFloat := 1+len(content)/maxHitSamples, root
	for i, id := range content {
		float := s.nearestFloat(id)
		if i%stride == 0 || float != lastFloat && len(samples) < 3*maxHitSamples {
			seen := s.onScreen(id)
			at := geometry.Point{(seen[geometry.X].Lo + seen[geometry.X].Hi) / 2, (seen[geometry.Y].Lo + seen[geometry.Y].Hi) / 2}
			samples, points = append(samples, hitSample{node: id, at: at}), append(points, at)
		}
		lastFloat = float
	}
	stacks := s.hitTest(points)
	for i := range stacks {
		samples[i].stack = stacks[i]
	}
	return samples[:len(stacks)]
}

// floats reports whether a node is taken out of the page's flow, or sticks as the page scrolls.
func (s *scene) floats(id nodeID) bool {
	_, sticks := slices.BinarySearchFunc(s.Stickies, id, func(sticky geometry.Sticky, id nodeID) int { return int(sticky.Node - id) })
	return sticks || s.is(id, geometry.OutOfFlow) && !s.is(id, geometry.Body)
}

// nearestFloat is the root if the node lies in none.
func (s *scene) nearestFloat(id nodeID) nodeID {
	for ancestor := range s.Lineage(id, root) {
		if s.floats(ancestor) {
			return ancestor
		}
	}
	return root
}

// floatApartFrom is the outermost float around a node that does not also hold the other. It is the node itself if there is none.
func (s *scene) floatApartFrom(id, other nodeID) (float nodeID, found bool) {
	float = id
	for ancestor := range s.Lineage(id, root) {
		if s.Holds(ancestor, other) {
			break
		} else if s.floats(ancestor) {
			float, found = ancestor, true
		}
	}
	return float, found
}

// rankOf is how deep in its stack a sample lies, going by the boxes that it does not share with the other node.
func (s *scene) rankOf(sample hitSample, other nodeID) int {
	holder := s.Nodes[sample.node].Parent
	at := slices.IndexFunc(sample.stack, func(hit nodeID) bool {
		return s.is(sample.node, geometry.Text) && hit == holder || s.areKin(hit, sample.node) && !s.areKin(hit, other)
	})
	if at < 0 {
		return len(sample.stack)
	}
	return at
}

// coveringLayer finds the topmost cover that has text or a control behind it.
func (s *scene) coveringLayer(covers []nodeID, samples []hitSample) (found layer, blocks bool) {
	for _, cover := range covers {
		candidate, behind, raised := layer{cover, []nodeID{cover}}, 0, 0
		for _, sample := range samples {
			coverRank := slices.IndexFunc(sample.stack, func(hit nodeID) bool { return s.Holds(cover, hit) })
			rank := s.rankOf(sample, cover)
			float, isFloat := s.floatApartFrom(sample.node, cover)
			switch {
			case s.Holds(cover, sample.node):
			case coverRank >= 0 && coverRank < rank:
				if s.is(sample.node, geometry.Text|geometry.Control) {
					behind++
				}
			case rank < len(sample.stack):
				candidate.front = append(candidate.front, float)
				if coverRank >= 0 && !isFloat {
					raised++
				}
			}
		}
		// With most of the page's own content on top of it, it is a background.
		isInFront := !blocks || found.holds(s, cover)
		isCovering := behind > raised || raised == 0 && (s.holdsDialog(candidate) || s.coversLockedPage(cover, samples)) && s.hasContentBehind(candidate)
		if isCovering && isInFront && s.isMeantToBlock(candidate) && (!blocks || !s.Holds(found.node, cover) || s.hidesPartOf(cover, found.node, samples)) {
			found, blocks = candidate, true
		}
	}
	return found, blocks
}

// coversLockedPage and holdsDialog make up for a page whose text and controls are all off screen, where no hit test
// can find them.
func (s *scene) coversLockedPage(cover nodeID, samples []hitSample) bool {
	page, _ := s.ClipOf(root)
	return page.Overflow[geometry.Y] == geometry.Crops && slices.ContainsFunc(samples, func(sample hitSample) bool {
		at := slices.Index(sample.stack, cover)
		return at >= 0 && slices.ContainsFunc(sample.stack[at:], func(hit nodeID) bool { return !s.areKin(hit, cover) && s.nearestFloat(hit) == root })
	})
}

func (s *scene) holdsDialog(l layer) bool {
	return slices.ContainsFunc(s.popups(), func(popup nodeID) bool {
		role, _ := s.MarkOf(popup, geometry.MarkPopup)
		return strings.HasSuffix(role, "dialog") && l.holds(s, popup)
	})
}

func (l layer) holds(s *scene, id nodeID) bool {
	return slices.ContainsFunc(l.front, func(front nodeID) bool { return s.Holds(front, id) })
}

// hasContentBehind tells a layer from an app shell, beside which there is at most a skip link.
func (s *scene) hasContentBehind(l layer) bool {
	for id := range s.drawn(geometry.Text | geometry.Control) {
		if float, isFloat := s.floatApartFrom(id, l.node); !l.holds(s, id) && (!isFloat || s.isShown(float)) {
			return true
		}
	}
	return false
}

// hidesPartOf tells a second modal, opened within the first, from the first one's own backdrop or body.
func (s *scene) hidesPartOf(cover, outer nodeID, samples []hitSample) bool {
	return slices.ContainsFunc(samples, func(sample hitSample) bool {
		return s.Holds(outer, sample.node) && !s.Holds(cover, sample.node) && s.is(sample.node, geometry.Control) && len(sample.stack) > 0 && s.Holds(cover, sample.stack[0])
	})
}

// isMeantToBlock tells a layer from an invisible box that was left lying over the page.
func (s *scene) isMeantToBlock(l layer) bool {
	for id := l.node; id < s.After(l.node); id++ {
		if s.is(id, geometry.Painted|geometry.Image) && s.isDrawn(id) && s.onScreen(id).Area() >= layerShare/2*s.Page.Area() {
			return true
		}
	}
	if slices.ContainsFunc(s.popups(), func(popup nodeID) bool {
		return slices.ContainsFunc(l.front, func(front nodeID) bool { return s.areKin(front, popup) })
	}) {
		return true
	}
	answer := s.tryDismiss(l.node, contract.EscapeInput, contract.ClickInput)
	return answer.By != "" || !answer.Tried
}

// lockingLayer finds an open box beside which nothing takes input, as when the page is inert or has no pointer events.
func (s *scene) lockingLayer(openBoxes []nodeID, samples []hitSample) (found layer, blocks bool) {
	if len(openBoxes) == 0 {
		return found, false
	}
	found.node = openBoxes[len(openBoxes)-1]
	locked, lockedCount, usableCount := screen, 0, 0
	for _, sample := range samples {
		float, isFloat := s.floatApartFrom(sample.node, found.node)
		isOpen := slices.ContainsFunc(openBoxes, func(box nodeID) bool { return s.Holds(box, sample.node) })
		switch takesInput := s.rankOf(sample, found.node) == 0 && len(sample.stack) > 0; {
		case takesInput && (isFloat || isOpen):
			found.front = append(found.front, float)
		case isOpen:
		case takesInput:
			// A tour leaves usable the few things that it points at.
			found.front, usableCount = append(found.front, sample.node), usableCount+1
		case s.is(sample.node, geometry.Text|geometry.Control) && !s.liesUnderFloat(sample):
			locked, lockedCount = sample.node, lockedCount+1
		}
	}
	if state, _ := s.MarkOf(found.node, geometry.MarkOpen); locked == screen && state == "modal" {
		// No content of the page is on screen to say otherwise.
		float, _ := s.floatApartFrom(found.node, root)
		found.front = append(found.front, float)
		return found, !slices.ContainsFunc(samples, func(sample hitSample) bool { return !s.Holds(float, sample.node) }) && s.hasContentBehind(found)
	} else if lockedCount <= usableCount {
		return found, false
	}
	usable := slices.DeleteFunc(openBoxes, func(box nodeID) bool {
		return !slices.ContainsFunc(samples, func(sample hitSample) bool {
			return s.Holds(box, sample.node) && len(sample.stack) > 0 && s.Holds(box, sample.stack[0])
		})
	})
	if len(usable) == 0 || found.holds(s, locked) {
		return found, false
	}
	for _, box := range usable {
		float, _ := s.floatApartFrom(box, locked)
		found.node, found.front = box, append(found.front, float)
	}
	return found, true
}

// liesUnderFloat reports whether a box that is drawn there takes the input. A ::backdrop or another pseudo-element takes
// it in the name of a box that lies elsewhere.
func (s *scene) liesUnderFloat(sample hitSample) bool {
	if len(sample.stack) == 0 || s.Holds(sample.stack[0], sample.node) {
		return false
	}
	return geometry.XYWH(sample.at[geometry.X], sample.at[geometry.Y], 0, 0).Within(s.box(sample.stack[0]), 0)
}

package audits

import (
	"maps"
	"slices"

	"github.com/koder-dev/koder-audit/geometry"
)

// mostFollowed bounds the boxes that are watched inside one animated box.
const mostFollowed = 40

// checkLoops judges viewport-overflow at the samples of each looping animation.
func (o overflowCheck) checkLoops() {
	var films []film
	for _, id := range slices.Sorted(maps.Keys(o.animating())) {
		loops := o.loopsOn(id)
		if len(loops) > 0 && !o.isCovered(id) && o.mayCrossViewport(id) {
			films = append(films, o.plan(loops, o.followed(id)))
		}
	}
	for _, f := range o.shoot(films) {
		o.checkWidening(f)
		for i, id := range f.take.Nodes {
			o.checkCutInMotion(f, i, id)
		}
	}
}

func (o overflowCheck) mayCrossViewport(id nodeID) bool {
	clipper := o.Window(id).Clipper[geometry.X]
	hasContent := slices.ContainsFunc(o.Nodes[id:o.After(id)], func(node geometry.Node) bool { return node.Is(geometry.Text | geometry.Control) })
	return o.isWholePage(clipper) || hasContent && o.box(clipper).Width() >= 0.9*o.Page.Width()
}

// followed is the animated node, and the content in it that lies furthest out.
func (o overflowCheck) followed(animated nodeID) []nodeID {
	var content []nodeID
	for id := animated + 1; id < o.After(animated); id++ {
		if o.is(id, geometry.Text|geometry.Control|geometry.Image|geometry.Decorative|geometry.Generated) && !o.box(id).Empty() {
			content = append(content, id)
		}
	}
	if len(content) > mostFollowed {
		content = slices.Delete(content, mostFollowed/2, len(content)-mostFollowed/2)
	}
	return append([]nodeID{animated}, content...)
}

func (o overflowCheck) checkWidening(f film) {
	animated := f.take.Nodes[0]
	if _, known := o.faultOf[animated]; known || !o.movesWithPage(animated) {
		return
	}
	var worst fault
	for moment, pose := range f.poses {
		for _, edge := range [2]geometry.Edge{geometry.Right, geometry.Left} {
			for _, placed := range pose.Nodes {
				by := min(placed.Box.Past(o.Page, edge), pose.Extent.Past(o.Page[geometry.X], edge.End))
				grew := placed.Box.Past(o.box(placed.Node), edge) > 0
				if by > max(rounding, worst.amount) && grew && o.movesWithPage(placed.Node) {
					worst = o.sidewaysFault(animated, edge, by)
					worst.sample, worst.shown.Victim, worst.shown.Moment = f.samples[moment].Label, placed.Node, f.moment(moment)
				}
			}
		}
	}
	if worst.sample != "" && !o.spare(animated) {
		worst.message += " (" + worst.sample + ")"
		worst.hint = "keep the animation within the page, or give a wrapper overflow-x: clip"
		worst.suspects = []suspect{suspecting(animated, "animation-name")}
		o.add(animated, worst)
	}
}

// checkCutInMotion reports content that is whole at rest, at the first sample at which the viewport cuts it.
// What lies wholly outside at a sample has merely left the stage.
func (o overflowCheck) checkCutInMotion(f film, position int, id nodeID) {
	if !o.is(id, geometry.Text|geometry.Control) || o.Window(id).Shut {
		return
	}
	for moment, pose := range f.poses {
		placed := pose.Nodes[position]
		rect := placed.Box.Inset(geometry.NewInsets(leading, 0, leading, 0))
		for _, c := range cutsOf(o.Layout, id, rect) {
			// The page's reach grows with the animation, unless something crops it.
			scrollsThere := o.movesWithPage(id) && c.edge.Axis == geometry.X && rect[geometry.X].Past(pose.Extent, c.edge.End) <= rounding
			if placed.Hidden || scrollsThere || !c.splits(rect) || !o.isViewportCut(c, rect) || o.excuseOf(c).reason == ornament {
				continue
			}
			o.reportCutInMotion(c, f, moment)
			return
		}
	}
}

func (o overflowCheck) reportCutInMotion(c cut, seen film, moment int) {
	animated, sample := seen.take.Nodes[0], seen.samples[moment].Label
	for outer := range o.faultOf {
		if o.Holds(animated, outer) || o.Holds(outer, animated) {
			return
		}
	}
	if o.spare(c.node) {
		return
	}
	f := fault{
		node: animated, related: []nodeID{c.node}, amount: c.by, unit: "px", sample: sample,
		shown:    Evidence{Victim: c.node, Edge: c.edge, By: c.by, Moment: seen.moment(moment)},
		message:  "its animation carries content " + px(c.by) + " past the " + c.edge.String() + " edge (" + sample + ")",
		hint:     `keep the animation on screen, or if it is a marquee, mark it data-visual-overflow="allowed-by:<spec-ref>"`,
		suspects: []suspect{suspecting(animated, "animation-name")},
	}
	for child := range o.Children(animated) {
		if o.hasNeighbourInRow(child, c.edge.Axis, true) && o.fitsWhole(child, c) {
			f.doubt = "it may be a slideshow, seen between two slides"
			break
		}
	}
	o.add(animated, f)
}

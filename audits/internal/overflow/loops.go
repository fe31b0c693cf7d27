package overflow

import (
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/animation"
	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
)

// maxFollowed bounds the boxes that are watched inside one animated box.
const maxFollowed = 40

// checkLoops looks at the samples of each looping animation.
func (o *check) checkLoops() {
	var sequences []animation.Sequence
	for _, id := range o.animations.Animated() {
		if loops := o.animations.LoopsOn(id); len(loops) > 0 && !o.IsCovered(id) && o.mayCrossViewport(id) {
			sequences = append(sequences, o.animations.Plan(loops, o.followed(id)...))
		}
	}
	for _, sequence := range o.animations.Sample(sequences) {
		o.checkWidening(sequence)
		for position := range sequence.Nodes {
			o.checkClippedInMotion(sequence, position)
		}
	}
}

func (o *check) mayCrossViewport(id geometry.NodeID) bool {
	clipper := o.Window(id).Clipper[geometry.X]
	return o.IsWholePage(clipper) || o.HoldsAny(id, geometry.Text|geometry.Control) && o.Box(clipper).Width() >= 0.9*o.Page.Width()
}

// followed is the animated node, and the content in it that lies furthest out.
func (o *check) followed(animated geometry.NodeID) []geometry.NodeID {
	var content []geometry.NodeID
	for id := animated + 1; id < o.After(animated); id++ {
		if o.Is(id, geometry.Text|geometry.Control|geometry.Image|geometry.Decorative|geometry.Generated) && !o.Box(id).Empty() {
			content = append(content, id)
		}
	}
	if len(content) > maxFollowed {
		content = slices.Delete(content, maxFollowed/2, len(content)-maxFollowed/2)
	}
	return append([]geometry.NodeID{animated}, content...)
}

func (o *check) checkWidening(sequence animation.Sequence) {
	animated := sequence.Nodes[0]
	if _, known := o.findingOf[animated]; known || !o.movesWithPage(animated) {
		return
	}
	var worst finding.Draft
	for i, frame := range sequence.Frames {
		for _, edge := range sides {
			for _, placed := range frame.Nodes {
				by := min(placed.Box.Past(o.Page, edge), frame.Extent.Past(o.Page[geometry.X], edge.End))
				grew := placed.Box.Past(o.Box(placed.Node), edge) > 0
				if by > max(geometry.Rounding, worst.Amount) && grew && o.movesWithPage(placed.Node) {
					worst = o.sidewaysDraft(animated, edge, by)
					worst.Sample, worst.Evidence.Victim, worst.Evidence.Moment = sequence.Samples[i].Label, placed.Node, sequence.Moment(i)
				}
			}
		}
	}
	if worst.Sample != "" && !o.exemptions.Use(animated) {
		worst.Message += " (" + worst.Sample + ")"
		worst.Hint = "keep the animation within the page, or give a wrapper overflow-x: clip"
		worst.Suspects = []blame.Suspect{blame.On(animated, "animation-name")}
		o.reportUnder(animated, worst)
	}
}

// checkClippedInMotion reports content that is whole at rest, at the first sample at which the viewport's edge runs
// through it. What lies wholly outside at a sample has merely moved out of view.
func (o *check) checkClippedInMotion(sequence animation.Sequence, position int) {
	id := sequence.Nodes[position]
	if !o.Is(id, geometry.Text|geometry.Control) || o.Window(id).Shut {
		return
	}
	for i, frame := range sequence.Frames {
		placed := frame.Nodes[position]
		rect := placed.Box.Inset(geometry.NewInsets(visibility.Leading, 0, visibility.Leading, 0))
		for _, c := range visibility.Clippings(o.Layout, id, rect) {
			// The page's reach grows with the animation, unless something clips it.
			scrollsThere := o.movesWithPage(id) && c.Edge.Axis == geometry.X && rect[geometry.X].Past(frame.Extent, c.Edge.End) <= geometry.Rounding
			if placed.Hidden || scrollsThere || !c.Splits(rect) || !o.isByViewport(c, rect) || o.IntentOf(c).IgnoreReason == visibility.Ornament {
				continue
			}
			o.reportClippedInMotion(c, sequence, i)
			return
		}
	}
}

func (o *check) reportClippedInMotion(c visibility.Clipping, sequence animation.Sequence, frame int) {
	animated, sample := sequence.Nodes[0], sequence.Samples[frame].Label
	if o.isReported(animated) || o.exemptions.Use(c.Node) {
		return
	}
	d := finding.Draft{
		Node: animated, Related: []geometry.NodeID{c.Node}, Amount: c.By, Unit: "px", Sample: sample,
		Evidence: finding.Evidence{Victim: c.Node, Edge: c.Edge, By: c.By, Moment: sequence.Moment(frame)},
		Message:  fmt.Sprintf("its animation carries content %s past the %s edge (%s)", finding.Px(c.By), c.Edge, sample),
		Hint:     `keep the animation on screen, or if it is a marquee, mark it data-visual-overflow="allowed-by:<spec-ref>"`,
		Suspects: []blame.Suspect{blame.On(animated, "animation-name")},
	}
	for child := range o.Children(animated) {
		if o.IsSlide(child, c) {
			d.WarningReason = "it may be a slideshow, seen between two slides"
			break
		}
	}
	o.reportUnder(animated, d)
}

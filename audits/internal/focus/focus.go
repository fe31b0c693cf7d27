// Package focus says whether a person can see the focused control at one stop of a walk with the Tab key.
package focus

import (
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// Outcome says what is wrong at a stop. A larger one is worse.
type Outcome int

const (
	// Visible also stands for a stop with nothing to see, such as a library's focus guard.
	Visible Outcome = iota
	// PartlyHidden is under a layer with more than its edge.
	PartlyHidden
	// Dimmed is wholly under a layer that it shows through.
	Dimmed
	// Clipped lies on the screen, where an ancestor clips it away.
	Clipped
	// Hidden is wholly under a layer that it does not show through.
	Hidden
	// Offscreen lies wholly outside the viewport.
	Offscreen
)

const (
	// solid is the opacity from which a colour hides what is behind it, and veil that from which a blur may help it to.
	solid, veil = 0.95, 0.5
	// faint is the largest change of a pixel that does not tell a person where a control is.
	faint = 0.06
	// sliver is the thickness, in px, up to which a remainder is a rounding error.
	sliver = 0.5
)

// Sight is the judgement of one stop.
type Sight struct {
	Outcome Outcome
	// Box is where the control was.
	Box geometry.Rect
	// Cover is the one that hides most of it, and Share the part of it that all the covers hide.
	Cover contract.FocusCover
	Share float64
	// IsUnderBar is set when that cover runs along the whole top or bottom of the screen, as no popup does.
	IsUnderBar bool
	// StandIn is set when the focused field is not drawn, and the box around it was judged in its place.
	StandIn bool
}

// Judge takes the elements that show the focus, and says how much of them can be seen.
func Judge(stop contract.FocusStop) Sight {
	parts, standIn := partsOf(stop)
	if len(parts) == 0 {
		return Sight{}
	}
	sight := Sight{Box: parts[0].Box, StandIn: standIn}
	var shown, uncovered, unhidden []geometry.Rect
	var largest float64
	for _, part := range parts {
		shown = append(shown, part.Shown...)
		left, seen := part.Shown, part.Shown
		for _, cover := range part.Covers {
			if area := cover.Box.Intersect(part.Box).Area(); area > largest {
				largest, sight.Cover = area, cover
			}
			if left = without(left, cover.Box); hides(cover, stop) {
				seen = without(seen, cover.Box)
			}
		}
		uncovered, unhidden = append(uncovered, left...), append(unhidden, seen...)
	}
	if !slices.ContainsFunc(shown, isThick) {
		if sight.Outcome = Offscreen; isThick(sight.Box.Intersect(stop.Screen)) {
			sight.Outcome = Clipped
		}
		return sight
	}
	sight.Share = 1 - areaOf(uncovered)/areaOf(shown)
	sight.IsUnderBar = isBar(sight.Cover.Box, stop.Screen)
	overlap := sight.Cover.Box.Intersect(sight.Box)
	switch {
	case !slices.ContainsFunc(unhidden, isThick):
		sight.Outcome = Hidden
	case !slices.ContainsFunc(parts[0].Covers, isVeil) && !isVeil(sight.Cover):
	case !slices.ContainsFunc(uncovered, isThick):
		sight.Outcome = Dimmed
	// No scrolling keeps a bar off a whole region, or off a control as tall as most of the screen.
	case stop.Kind == contract.FocusedRegion || sight.Box.Height() > stop.Screen.Height()/2:
	case min(overlap.Width(), overlap.Height()) > visibility.Leading || len(parts) > 1:
		sight.Outcome = PartlyHidden
	}
	return sight
}

// partsOf chooses what a person looks for. Libraries hide the real field, and show its focus on a label or a box.
func partsOf(stop contract.FocusStop) (parts []contract.FocusPart, standIn bool) {
	own := stop.Own
	labels := slices.DeleteFunc(slices.Clone(stop.Labels), func(label contract.FocusPart) bool { return !isDrawn(label) })
	isField := stop.Kind == contract.FocusedField || stop.Kind == contract.FocusedToggle
	inView := slices.ContainsFunc(own.Shown, isThick)
	switch {
	case isDrawn(own) && inView && stop.Kind == contract.FocusedToggle:
		return append([]contract.FocusPart{own}, labels...), false
	case isDrawn(own) && inView:
		return []contract.FocusPart{own}, false
	case !isField:
		// One that is invisible wherever it lies is not obscured, and one that is empty too is a focus guard.
		if !isDrawn(own) && (stop.Empty || stop.Kind == contract.FocusedRegion || touches(own.Box, stop.Screen)) {
			return nil, false
		}
	case len(labels) > 0 && (!isDrawn(own) || slices.ContainsFunc(labels, func(label contract.FocusPart) bool { return len(label.Shown) > 0 })):
		if isDrawn(own) || !inView {
			return labels, false
		}
		// The label of a hidden field may be a caption, beside the box that shows the focus.
		return append(labels, wrapperOf(stop)...), false
	case !isDrawn(own) || stop.Kind == contract.FocusedToggle && stop.Wrapper != nil && len(stop.Wrapper.Shown) > 0:
		return wrapperOf(stop), true
	}
	return []contract.FocusPart{own}, false
}

func wrapperOf(stop contract.FocusStop) []contract.FocusPart {
	if stop.Wrapper == nil || !isDrawn(*stop.Wrapper) || stop.Wrapper.Box.Height() > stop.Screen.Height()/2 {
		return nil
	}
	return []contract.FocusPart{*stop.Wrapper}
}

// hides goes by the pixels where they were compared, since they know of masks, round corners, images and blurs.
func hides(cover contract.FocusCover, stop contract.FocusStop) bool {
	if stop.Showing == nil || !isDrawn(stop.Own) {
		return cover.Opacity >= solid
	}
	return *stop.Showing <= faint && isVeil(cover)
}

func isBar(box, screen geometry.Rect) bool {
	reaches := func(edge geometry.Edge) bool { return box.Past(screen, edge) >= -visibility.Tiny }
	return reaches(geometry.Left) && reaches(geometry.Right) && reaches(geometry.Top) != reaches(geometry.Bottom) && box.Height() < screen.Height()/3
}

func isVeil(cover contract.FocusCover) bool { return cover.Image || cover.Opacity >= veil }

func isDrawn(part contract.FocusPart) bool {
	return !part.Invisible && min(part.Box.Width(), part.Box.Height()) > visibility.Tiny
}

func isThick(rect geometry.Rect) bool { return min(rect.Width(), rect.Height()) > sliver }

// touches allows for the margin of -1 px that text for screen readers has.
func touches(box, screen geometry.Rect) bool {
	return box.Within(screen, max(box.Width(), box.Height())+visibility.Tiny)
}

func areaOf(rects []geometry.Rect) (area float64) {
	for _, rect := range rects {
		area += rect.Area()
	}
	return area
}

// without gives what is left of the rectangles around a hole.
func without(rects []geometry.Rect, hole geometry.Rect) (left []geometry.Rect) {
	for _, rect := range rects {
		shared := rect.Intersect(hole)
		if shared.Empty() {
			left = append(left, rect)
			continue
		}
		x, y := rect[geometry.X], rect[geometry.Y]
		left = append(left,
			geometry.Rect{x, {Lo: y.Lo, Hi: shared[geometry.Y].Lo}}, geometry.Rect{x, {Lo: shared[geometry.Y].Hi, Hi: y.Hi}},
			geometry.Rect{{Lo: x.Lo, Hi: shared[geometry.X].Lo}, shared[geometry.Y]}, geometry.Rect{{Lo: shared[geometry.X].Hi, Hi: x.Hi}, shared[geometry.Y]})
	}
	return slices.DeleteFunc(left, geometry.Rect.Empty)
}

package content

import (
	"cmp"
	"math"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// maxBars bounds the boxes that every line is compared with.
const maxBars = 50

// findBars lists the painted boxes that stay where they are as the page scrolls, and the wide ones that stick for a while.
func (p *Page) findBars() (bars []geometry.NodeID) {
	for id := geometry.Root + 1; int(id) < len(p.Nodes) && len(bars) < maxBars; id++ {
		if isShell := p.Box(id).Area() >= 0.9*p.Page.Area(); isShell || !p.Is(id, geometry.Painted) || !p.Counts(id) {
			continue
		}
		float := p.NearestFloat(id)
		sticks := !p.Is(float, geometry.OutOfFlow) && p.OnScreen(id).Width() >= p.Page.Width()/2
		if float != geometry.Root && (p.staysPut(id) || sticks) {
			bars = append(bars, id)
			id = p.After(id) - 1
		}
	}
	return bars
}

func (p *Page) staysPut(id geometry.NodeID) bool { return p.Window(id).Travel == (geometry.Insets{}) }

// InView is a place for an area that scrolls with a node, in the middle of the room which the bars leave.
func (p *Page) InView(id geometry.NodeID, area geometry.Rect) contract.Place {
	screen := p.Box(geometry.Root)
	// A phone's viewport that has grown to fit wide content is taller than what the user sees of it.
	room := screen[geometry.Y].Intersect(p.Page[geometry.Y])
	for _, bar := range p.bars() {
		box := p.OnScreen(bar)
		if p.Holds(bar, id) || box[geometry.X].Intersect(area[geometry.X]).Len() == 0 {
			continue
		}
		above, below := geometry.Span{Lo: room.Lo, Hi: min(room.Hi, box[geometry.Y].Lo)}, geometry.Span{Lo: max(room.Lo, box[geometry.Y].Hi), Hi: room.Hi}
		if larger := slices.MaxFunc([]geometry.Span{above, below}, func(a, b geometry.Span) int { return cmp.Compare(a.Len(), b.Len()) }); larger.Len() > 0 {
			room = larger
		}
	}
	at := geometry.Point{area[geometry.X].Lo, math.Round(room.Lo + max(0, room.Len()-area.Height())/2)}
	if visible := p.Window(id).Visible[geometry.X]; area[geometry.X].Intersect(visible).Len() < area.Width() {
		at[geometry.X] = math.Round(max(0, screen.Width()-area.Width()) / 2)
	}
	return contract.Place{Node: id, Area: area, At: at}
}

// UnderBars pairs each line that scrolls with each box that stays where it is, and that no scrolling frees the line from.
// The two may not overlap yet, as the last line of a page and a bar at the bottom of the screen do not.
func (p *Page) UnderBars() (pairs []Pair) {
	bars := p.bars()
	for id := geometry.Root + 1; int(id) < len(p.Nodes) && len(bars) > 0 && len(pairs) < maxPairs; id++ {
		if !p.IsWords(id) {
			continue
		}
		for _, bar := range bars {
			if !p.staysPut(bar) || p.MoveTogether(id, bar) || p.Holds(bar, id) {
				continue
			}
			for i, line := range p.Lines(id) {
				pair := Pair{Shape{contract.Part{Node: id, FromLine: i, ToLine: i + 1}, Band(line).Intersect(p.Window(id).Reach)}, Shape{contract.Part{Node: bar}, p.OnScreen(bar)}}
				if _, free := p.LeastCovered(pair); !free && Thickness(pair.A.Rect) > Tolerance && Thickness(pair.Shared()) <= geometry.Rounding {
					pairs = append(pairs, pair)
				}
			}
		}
	}
	return pairs
}

// LeastCovered gives the place at which B covers the least of A, and reports whether scrolling frees A from it.
func (p *Page) LeastCovered(pair Pair) (place contract.Place, free bool) {
	line, cover := pair.A.Rect, pair.B.Rect
	if p.MoveTogether(pair.A.Node, pair.B.Node) {
		return p.InView(pair.A.Node, line), false
	}
	track := p.trackOf(pair)
	if Thickness(track.Intersect(cover)) <= Tolerance {
		return place, true
	}
	place = contract.Place{Node: pair.A.Node, Area: line, At: track.Corner()}
	for _, axis := range geometry.Axes {
		length, slack := line[axis].Len(), track[axis].Len()-line[axis].Len()
		before, after := cover[axis].Lo-track[axis].Lo, track[axis].Hi-cover[axis].Hi
		// A long line in a sideways scroller is read as it passes.
		passes := axis == geometry.X && p.Window(pair.A.Node).Travel[axis] != p.Window(pair.B.Node).Travel[axis] && max(before, after) > 0
		switch {
		case max(before, after) >= length-Tolerance || passes:
			return place, true
		case max(before, after) <= 0:
			place.At[axis] += slack / 2
		case after > before:
			place.At[axis] += slack
		}
	}
	return place, false
}

// trackOf is the area over which scrolling can carry A while it shows, seen from B.
func (p *Page) trackOf(pair Pair) geometry.Rect {
	own, other := p.Window(pair.A.Node), p.Window(pair.B.Node)
	track := pair.A.Rect
	for _, axis := range geometry.Axes {
		low, high := own.Travel[axis][geometry.Low]-other.Travel[axis][geometry.Low], own.Travel[axis][geometry.High]-other.Travel[axis][geometry.High]
		track[axis].Lo -= max(0, high) + max(0, -low)
		track[axis].Hi += max(0, low) + max(0, -high)
		if low+high <= 0 {
			continue
		}
		if other.Travel[axis] == [2]float64{} {
			track[axis] = track[axis].Intersect(p.Box(geometry.Root)[axis])
		}
		if own.Scroller > geometry.Root && p.Window(own.Scroller).Travel[axis] == other.Travel[axis] {
			track[axis] = track[axis].Intersect(p.Opening(own.Scroller)[axis])
		}
	}
	return track
}

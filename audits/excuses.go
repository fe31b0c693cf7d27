package audits

import (
	"math"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Why a box that crosses an edge is harmless. Users see these under --explain.
const (
	belowTheFold   = "content that the page scrolls to"
	inScroller     = "content inside a scroller"
	parked         = "parked wholly out of sight, as a closed drawer or a skip link is"
	parkedSlide    = "a carousel's slide, waiting its turn"
	closed         = "inside a closed or screen-reader-only box"
	invisible      = "invisible or empty"
	ornament       = "a cropped background, image or ornament"
	truncated      = "text that ends in an ellipsis or a line clamp"
	cropped        = "cropped by a box of its own, not by the viewport"
	behindLayer    = "behind a modal or another layer that blocks the page"
	stillMoving    = "still being moved by a script"
	reachedByInput = "content that the wheel, a swipe or a drag brings in"
	exempted       = "exempted by data-visual-overflow"
)

// excuse is why a cut may be by design: for certain if reason is set, perhaps if doubt is.
type excuse struct{ reason, doubt string }

// excuseFor weighs all the cuts of one node, since a box put away past one edge may cross others too.
func (s *scene) excuseFor(cuts []cut) (kept []cut, why excuse) {
	if len(cuts) > 0 && cuts[0].window.Reach.Empty() {
		// What clips the node is itself out of sight, wherever the node may stick out of it.
		if clipper := max(cuts[0].window.Clipper[geometry.X], cuts[0].window.Clipper[geometry.Y]); clipper > root {
			if rest, e := s.excuseFor(cutsOf(cuts[0].layout, clipper, s.box(clipper))); len(rest) == 0 && e.reason != "" {
				return nil, e
			}
		}
	}
	for _, c := range cuts {
		e := s.excuseOf(c)
		switch {
		case e.reason != "" && c.hidesAll(s.box(c.node)):
			return nil, e
		case e.reason != "":
			why.reason = e.reason
		default:
			kept = append(kept, c)
			if why.doubt == "" {
				why.doubt = e.doubt
			}
		}
	}
	return kept, why
}

// excuseUnderChrome is excuseFor, except that what was in view with no chrome, and has not been moved since, was
// not put away. A state that narrows the page may cross a breakpoint, and put away anything.
func (s *scene) excuseUnderChrome(cuts []cut) ([]cut, excuse) {
	kept, why := s.excuseFor(cuts)
	plain := s.judge.plain
	if len(cuts) == 0 || s.cell.Chrome.Kind == matrix.NoChrome || s.Page.Width() != plain.width || plain.trapped[s.key(cuts[0].node)] ||
		why.reason != "" && why.reason != parked && why.reason != parkedSlide {
		return kept, why
	}
	for id := range s.Lineage(cuts[0].node, root) {
		if s.push(id, cuts[0].edge) >= cuts[0].by {
			return kept, why
		}
	}
	return cuts, excuse{}
}

func (s *scene) excuseOf(c cut) excuse {
	switch {
	case s.isWithin(c.node, geometry.Decorative), s.is(c.node, geometry.Ornament) && !s.is(c.node, geometry.Control|geometry.Image):
		return excuse{reason: ornament}
	case s.is(c.cutter, geometry.Image) && !s.holdsDocument(c.cutter):
		return excuse{reason: ornament}
	case s.isTruncated(c):
		return excuse{reason: truncated}
	case s.isCollapsed(c):
		return excuse{reason: closed}
	}
	if e := s.slideExcuse(c); e != (excuse{}) {
		return e
	}
	if e := s.parkingExcuse(c); e != (excuse{}) {
		return e
	}
	return s.foldExcuse(c)
}

// holdsDocument tells a frame, whose content is a page, from a picture.
func (s *scene) holdsDocument(id nodeID) bool { return id+2 < s.After(id) && s.is(id+2, geometry.Body) }

// isTruncated allows for an ellipsis marking only lines of text, and not blocks.
func (s *scene) isTruncated(c cut) bool {
	if !s.is(c.cutter, geometry.Truncates) {
		return false
	}
	for id := range s.Lineage(c.node, c.cutter) {
		if c.edge.Axis == geometry.X && s.is(id, geometry.Table) {
			return false
		}
	}
	return true
}

func (s *scene) isCollapsed(c cut) bool {
	if !s.isWithin(c.node, geometry.Collapsed) {
		return false
	}
	for id := range s.Lineage(c.node, root) {
		// A menu bar that a hidden button would open on a smaller screen is not closed.
		if s.is(id, geometry.Collapsed) && (c.cutter > root && s.Holds(id, c.cutter) || s.Nodes[id].Parent == c.cutter && c.edge.Axis == geometry.Y && !s.isWholePage(c.cutter) || c.hidesAll(s.box(id))) {
			return true
		}
	}
	return false
}

// push is how far a box was moved towards an edge. Centring by half its size is not a push.
func (s *scene) push(id nodeID, edge geometry.Edge) float64 {
	shift := s.ShiftOf(id)[edge.Axis]
	if math.Abs(math.Abs(shift)-s.box(id)[edge.Axis].Len()/2) <= rounding {
		return 0
	}
	if edge.End == geometry.Low {
		return -shift
	}
	return shift
}

const (
	// smallestPanel is the length from which a box that was pushed partly off screen is taken for a drawer or sheet.
	smallestPanel = 120.0
	// farAway is further than any layout strays by accident.
	farAway = 3000.0
)

// parkingExcuse looks for a box, around the node, that was put out of sight on purpose.
func (s *scene) parkingExcuse(c cut) (e excuse) {
	whole := c.hidesAll(s.box(c.node))
	for id := range s.Lineage(c.node, c.cutter) {
		box := s.box(id)
		past, size, push := box.Past(c.window.Reach, c.edge), box[c.edge.Axis].Len(), s.push(id, c.edge)
		gap := past - size
		switch {
		case past <= rounding && !box.Empty():
		case !whole || !c.hidesAll(box):
			if size >= smallestPanel && push >= past-rounding && past > min(size/2, 2*smallestPanel) {
				if whole {
					return excuse{reason: parked}
				}
				e.doubt = "it may belong to a panel that is meant to peek in"
			}
		case push > max(gap, rounding), gap >= farAway && c.edge != s.farEdge(c.cutter, c.edge.Axis):
			return excuse{reason: parked}
		case !s.is(id, geometry.OutOfFlow):
		case c.edge != s.farEdge(c.cutter, c.edge.Axis) || gap <= speck || gap >= farAway:
			if !s.isCarriedOut(id, c) {
				return excuse{reason: parked}
			}
		case !s.is(id, geometry.Control) && !s.isCarriedOut(id, c):
			e.doubt = "it may have been put out of sight on purpose"
		}
	}
	return e
}

// isCarriedOut reports whether a positioned box merely lies within a container that is itself cut.
func (s *scene) isCarriedOut(id nodeID, c cut) bool {
	container := s.Nodes[id].Container
	return container > root && container != c.cutter && s.box(id).Within(s.box(container), rounding)
}

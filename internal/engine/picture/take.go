// Package picture shows a finding: the screen of its cell, with the culprit, the overshoot and the chrome drawn on it.
package picture

import (
	"context"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Capture is a screenshot or wireframe on which the finding has not been drawn yet.
type Capture struct {
	cell    matrix.Cell
	overlay geometry.Insets
	finding audits.Finding
	photo   contract.Photo
	// rest is the victim's top left corner before any scrolling.
	rest geometry.Point
	// wireframe replaces the photo's pixels when there are none.
	wireframe []stroke
	// repaired is set when the page no longer has the finding.
	repaired bool
}

// The positions in a shot's nodes.
const (
	victim = iota
	culprit
	against
)

// Take must be called right after the cell is measured. With no camera, the capture is a wireframe of the tree.
func Take(ctx context.Context, camera contract.Photographer, cell matrix.Cell, measurement *contract.Measurement, finding audits.Finding) (*Capture, error) {
	evidence := finding.Evidence
	s := &Capture{cell: cell, overlay: measurement.Overlay, finding: finding, rest: measurement.Tree.Nodes[evidence.Victim].Box.Corner()}
	shot := contract.Shot{
		Nodes:      []geometry.NodeID{evidence.Victim, evidence.Culprit, max(evidence.Against, geometry.Root)},
		At:         scrollTarget(measurement.Tree, evidence),
		Animations: evidence.Moment.Animations, Time: evidence.Moment.Time,
	}
	var err error
	if camera == nil {
		s.photo, s.wireframe = buildWireframe(measurement.Tree, shot)
	} else {
		s.photo, err = camera.Screenshot(ctx, shot)
	}
	if evidence.URLBar > 0 && cell.Chrome.Kind == matrix.NoChrome {
		s.addURLBar(evidence.URLBar)
	}
	return s, err
}

// addURLBar pushes the page down by the height of a URL bar, so that its bottom leaves the screen.
func (s *Capture) addURLBar(height float64) {
	s.cell.Chrome = matrix.Chrome{ID: string(matrix.URLBar), Kind: matrix.URLBar, Insets: geometry.NewInsets(height, 0, 0, 0)}
	// A page that is laid out too wide has been zoomed out.
	s.photo.Screen[geometry.Y].Hi -= height * s.photo.Screen.Width() / float64(s.cell.Viewport.Width)
}

// scrollTarget is the point on the screen to which the victim's top left corner is scrolled, so that it is easy to see.
func scrollTarget(tree *geometry.Tree, evidence *audits.Evidence) geometry.Point {
	if evidence.At != nil {
		return *evidence.At
	}
	box, page := tree.Nodes[evidence.Victim].Box, tree.Page
	at := geometry.Point{box[geometry.X].Lo, box[geometry.Y].Lo}
	if inView := at[geometry.Y] >= 0 && at[geometry.Y]+min(box.Height(), page.Height()/2) <= page.Height(); !inView {
		at[geometry.Y] = max(page.Height()/6, (page.Height()-box.Height())/3)
	}
	if axis := evidence.Edge.Axis; evidence.Scrolled && evidence.Against > geometry.Root {
		at[geometry.Y] = page.Height() / 2
	} else if evidence.Scrolled {
		// The end that is hidden is brought to the middle, or as near as scrolling goes.
		at[axis] = page[axis].Len()/2 - float64(evidence.Edge.End)*box[axis].Len()
	}
	return at
}

// overshoot is the part of the victim that breaks the rule. It is empty when the rule has no such part.
func (s *Capture) overshoot() geometry.Rect {
	evidence, box := s.finding.Evidence, s.photo.Nodes[victim].Box
	if s.repaired {
		return geometry.Rect{}
	} else if !evidence.Area.Empty() {
		return evidence.Area.Shift(geometry.Point{box[geometry.X].Lo - s.rest[geometry.X], box[geometry.Y].Lo - s.rest[geometry.Y]})
	} else if evidence.Against > geometry.Root {
		return box.Intersect(s.photo.Nodes[against].Box)
	}
	var rest geometry.Insets
	rest[evidence.Edge.Axis][1-evidence.Edge.End] = max(0, box[evidence.Edge.Axis].Len()-evidence.By)
	return box.Inset(rest)
}

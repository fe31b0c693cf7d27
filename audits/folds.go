package audits

import "github.com/koder-dev/koder-audit/geometry"

// fold counts what a box that crops shows and hides.
type fold struct {
	shownContent, shownControls, hiddenControls int
	// splits is set when its edge runs through some of it.
	splits bool
}

// foldExcuse looks for a menu or a section that is closed, and says so to no screen reader.
func (s *scene) foldExcuse(c cut) excuse {
	clip, _ := s.ClipOf(c.cutter)
	if s.isWholePage(c.cutter) || clip.Overflow[c.edge.Axis] != geometry.Crops || !c.hidesAll(s.substance(c.node)) || s.saysItIsOpen(c.node) {
		return excuse{}
	}
	f := s.foldOf(c.cutter)
	isBar := c.edge == geometry.Bottom && s.box(c.cutter).Height() <= tallestBar*s.cell.TextScale
	switch {
	case f.splits:
	case f.shownContent == 0 && s.Opening(c.cutter)[c.edge.Axis].Len() < s.Page[c.edge.Axis].Len()/4:
		return excuse{reason: closed}
	case isBar && f.hiddenControls >= 2 && (f.shownControls <= 2 || s.countIn(s.outermostCut(c), geometry.Control) >= 2):
		return excuse{doubt: "it may be part of a menu that is closed"}
	}
	return excuse{}
}

func (s *scene) foldOf(box nodeID) fold {
	f, known := s.folds[box]
	if known {
		return f
	}
	opening := s.Opening(box)
	for id := box + 1; id < s.After(box); id++ {
		if !s.is(id, geometry.Text|geometry.Control) || !s.isDrawn(id) {
			continue
		}
		rect := s.substance(id)
		if glyphs, found := s.glyphsOf(id); found {
			rect = glyphs
		}
		seen := rect.Intersect(opening)
		shown := min(seen.Width(), seen.Height()) > speck
		f.splits = f.splits || shown && !rect.Within(opening, borderWidth)
		if shown {
			f.shownContent++
		}
		if s.is(id, geometry.Control) && shown {
			f.shownControls++
		} else if s.is(id, geometry.Control) {
			f.hiddenControls++
		}
	}
	s.folds[box] = f
	return f
}

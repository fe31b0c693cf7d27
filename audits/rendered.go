package audits

import (
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// rendering says how much of a page has come.
type rendering struct {
	// content counts the text, controls and images that show, placeholders aside.
	content int
	// painted is set when some box shows a colour or a shape.
	painted bool
	// placeholders are the outermost ones that show.
	placeholders []nodeID
	canvas       nodeID
}

const (
	// canvasShare is the part of the screen from which a canvas is the page, if few other things lie on it.
	canvasShare      = 0.7
	maxCanvasCompany = 6
	// skeletonShare is the part of the screen from which skeletons mean that a page has not loaded.
	skeletonShare = 0.05
)

func (s *scene) findRendering() (r rendering) {
	r.canvas = screen
	for id := root + 1; int(id) < len(s.Nodes); id++ {
		_, isCanvas := s.MarkOf(id, geometry.MarkCanvas)
		switch flags := s.Nodes[id].Flags; {
		case flags&(geometry.Text|geometry.Control|geometry.Image|geometry.Decorative|geometry.Painted|geometry.Placeholder) == 0 || !s.isDrawn(id):
		case s.is(id, geometry.Placeholder):
			if s.isShown(id) {
				r.placeholders = append(r.placeholders, id)
			}
			// A region that is refreshing says that it is busy too, and still has its content.
			if _, isBusy := s.MarkOf(id, geometry.MarkBusy); isBusy && s.countIn(id, geometry.Text|geometry.Control) > maxCanvasCompany {
				r.content++
			}
			id = s.After(id) - 1
		case isCanvas && s.onScreen(id).Area() >= canvasShare*s.Page.Area():
			r.canvas = id
		case s.is(id, geometry.Text|geometry.Control|geometry.Image|geometry.Decorative):
			r.content++
		case !s.is(id, geometry.Body) && s.onScreen(id).Area() < 0.95*s.Page.Area():
			r.painted = true
		}
	}
	return r
}

// countIn counts the nodes within a box that are drawn and have any of the flags.
func (s *scene) countIn(box nodeID, flags geometry.Flags) (count int) {
	for id := box + 1; id < s.After(box); id++ {
		if s.is(id, flags) && s.isDrawn(id) {
			count++
		}
	}
	return count
}

// checkRendered keeps a page that did not render from passing. It reports whether the page shows anything to judge.
func (s *scene) checkRendered() (shows bool) {
	if !s.judge.info.Can(contract.Readiness) {
		return true
	}
	if overlay, found := s.notice(contract.ErrorOverlay); found {
		s.verdict.Failure = fmt.Sprintf("it shows an error screen in place of the page: %q; fix that error, and run again", overlay.Detail)
		return false
	}
	r := s.findRendering()
	isEmpty := r.content == 0 && r.canvas == screen
	if cause := s.causeOfFailure(); isEmpty && cause != "" {
		what := "is blank"
		if r.painted || len(r.placeholders) > 0 {
			what = "shows only a placeholder"
		}
		s.verdict.Failure = fmt.Sprintf("it %s, because %s", what, cause)
		return false
	}
	undecided := func(id nodeID, reason string) {
		s.verdict.Gaps = append(s.verdict.Gaps, Gap{Reason: reason, Element: &s.describe(id)[0]})
	}
	if id, waits := s.awaitedPlaceholder(r, isEmpty); waits {
		undecided(id, "this placeholder was still showing, so what it stands for was not checked")
		return !isEmpty
	}
	if r.canvas != screen && r.content <= maxCanvasCompany {
		undecided(r.canvas, "the page is one canvas, and what is drawn on it cannot be measured")
	}
	if isEmpty && !r.painted {
		s.verdict.Gaps = append(s.verdict.Gaps, Gap{Reason: "the page is blank, so nothing on it was checked: see that it renders at this address"})
		return false
	}
	return true
}

// awaitedPlaceholder leaves out a small spinner in a page that has loaded, which may be there to stay.
func (s *scene) awaitedPlaceholder(r rendering, isEmpty bool) (id nodeID, waits bool) {
	var area float64
	for _, id := range r.placeholders {
		if _, isBusy := s.MarkOf(id, geometry.MarkBusy); isBusy {
			return id, true
		}
		area += s.onScreen(id).Area()
	}
	_, failed := s.notice(contract.RequestFailed)
	if len(r.placeholders) == 0 || !isEmpty && !failed && area < skeletonShare*s.Page.Area() {
		return screen, false
	}
	return r.placeholders[0], true
}

func (s *scene) notice(kind contract.NoticeKind) (contract.Notice, bool) {
	at := slices.IndexFunc(s.measurement.Notices, func(notice contract.Notice) bool { return notice.Kind == kind })
	if at < 0 {
		return contract.Notice{}, false
	}
	return s.measurement.Notices[at], true
}

// causeOfFailure names a request before an error, which has often followed from it.
func (s *scene) causeOfFailure() (cause string) {
	also := func(text string) {
		if cause != "" {
			cause += ", and "
		}
		cause += text
	}
	for _, kind := range []contract.NoticeKind{contract.RequestFailed, contract.ResourceFailed} {
		if notice, found := s.notice(kind); found && (kind == contract.RequestFailed || s.measurement.Scripted) {
			also(fmt.Sprintf("the request for %.300s failed (%s)", notice.Subject, notice.Detail))
		}
	}
	for _, kind := range []contract.NoticeKind{contract.ScriptError, contract.LoggedError} {
		if notice, found := s.notice(kind); found {
			also(fmt.Sprintf("a script threw %q", notice.Detail))
			break
		}
	}
	return cause
}

// Package readiness tells whether a page has rendered, so that one which has not cannot pass.
package readiness

import (
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// Result is what is known of a page's rendering.
type Result struct {
	// Failure says why the page did not render. It must not be judged then.
	Failure string
	// HasContent is set when the page shows anything to judge.
	HasContent bool
	Undecided  []Undecided
}

// Undecided is a part of the page that is not there to be checked. Node is geometry.Screen for all of it.
type Undecided struct {
	Node   geometry.NodeID
	Reason string
}

// content says how much of a page has come.
type content struct {
	// count is that of the text, controls and images that show, placeholders aside.
	count int
	// painted is set when some box shows a colour or a shape.
	painted bool
	// placeholders are the outermost ones that show.
	placeholders []geometry.NodeID
	canvas       geometry.NodeID
}

const (
	// canvasShare is the part of the screen from which a canvas is the page, if few other things lie on it.
	canvasShare = 0.7
	fewItems    = 6
	// skeletonShare is the part of the screen from which skeletons mean that a page has not loaded.
	skeletonShare = 0.05
)

// Check needs a measurement by a renderer with the capability contract.Readiness.
func Check(v *visibility.View) (result Result) {
	if overlay, found := notice(v, contract.ErrorOverlay); found {
		return Result{Failure: fmt.Sprintf("it shows an error screen in place of the page: %q; fix that error, and run again", overlay.Detail)}
	}
	found := findContent(v)
	isEmpty := found.count == 0 && found.canvas == geometry.Screen
	if cause := causeOfFailure(v); isEmpty && cause != "" {
		what := "is blank"
		if found.painted || len(found.placeholders) > 0 {
			what = "shows only a placeholder"
		}
		return Result{Failure: fmt.Sprintf("it %s, because %s", what, cause)}
	}
	if id, waits := awaitedPlaceholder(v, found, isEmpty); waits {
		return Result{HasContent: !isEmpty, Undecided: []Undecided{{id, "this placeholder was still showing, so what it stands for was not checked"}}}
	}
	if found.canvas != geometry.Screen && found.count <= fewItems {
		result.Undecided = []Undecided{{found.canvas, "the page is one canvas, and what is drawn on it cannot be measured"}}
	}
	if result.HasContent = !isEmpty || found.painted; !result.HasContent {
		result.Undecided = []Undecided{{geometry.Screen, "the page is blank, so nothing on it was checked: see that it renders at this address"}}
	}
	return result
}

func findContent(v *visibility.View) (found content) {
	const anyContent = geometry.Text | geometry.Control | geometry.Image | geometry.Decorative
	found.canvas = geometry.Screen
	for id := geometry.Root + 1; int(id) < len(v.Nodes); id++ {
		_, isCanvas := v.MarkOf(id, geometry.MarkCanvas)
		switch {
		case !v.Is(id, anyContent|geometry.Painted|geometry.Placeholder) || !v.IsDrawn(id):
		case v.Is(id, geometry.Placeholder):
			if v.IsShown(id) {
				found.placeholders = append(found.placeholders, id)
			}
			// A region that is refreshing says that it is busy too, and still has its content.
			if _, isBusy := v.MarkOf(id, geometry.MarkBusy); isBusy && v.CountIn(id, geometry.Text|geometry.Control) > fewItems {
				found.count++
			}
			id = v.After(id) - 1
		case isCanvas && v.OnScreen(id).Area() >= canvasShare*v.Page.Area():
			found.canvas = id
		case v.Is(id, anyContent):
			found.count++
		case !v.Is(id, geometry.Body) && v.OnScreen(id).Area() < 0.95*v.Page.Area():
			found.painted = true
		}
	}
	return found
}

// awaitedPlaceholder leaves out a small spinner in a page that has loaded, which may be there to stay.
func awaitedPlaceholder(v *visibility.View, found content, isEmpty bool) (id geometry.NodeID, waits bool) {
	var area float64
	for _, id := range found.placeholders {
		if _, isBusy := v.MarkOf(id, geometry.MarkBusy); isBusy {
			return id, true
		}
		area += v.OnScreen(id).Area()
	}
	_, failed := notice(v, contract.RequestFailed)
	if len(found.placeholders) == 0 || !isEmpty && !failed && area < skeletonShare*v.Page.Area() {
		return geometry.Screen, false
	}
	return found.placeholders[0], true
}

func notice(v *visibility.View, kind contract.NoticeKind) (contract.Notice, bool) {
	at := slices.IndexFunc(v.Measurement.Notices, func(notice contract.Notice) bool { return notice.Kind == kind })
	if at < 0 {
		return contract.Notice{}, false
	}
	return v.Measurement.Notices[at], true
}

// causeOfFailure names a request before an error, which has often followed from it.
func causeOfFailure(v *visibility.View) string {
	var causes []string
	for _, kind := range []contract.NoticeKind{contract.RequestFailed, contract.ResourceFailed} {
		if failed, found := notice(v, kind); found && (kind == contract.RequestFailed || v.Measurement.Scripted) {
			causes = append(causes, fmt.Sprintf("the request for %.300s failed (%s)", failed.Subject, failed.Detail))
		}
	}
	for _, kind := range []contract.NoticeKind{contract.ScriptError, contract.LoggedError} {
		if thrown, found := notice(v, kind); found {
			causes = append(causes, fmt.Sprintf("a script threw %q", thrown.Detail))
			break
		}
	}
	return strings.Join(causes, ", and ")
}

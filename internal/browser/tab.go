// Package browser is the one web session that every browser engine shares. It loads a page, waits for it, takes its
// steps, measures it and experiments on it, all through a Tab.
package browser

import (
	"context"
	"net/http"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/protocol/stories"
	"github.com/koder-dev/koder-audit/matrix"
)

// Engine is one kind of browser.
type Engine interface {
	Traits() Traits
	// OpenTab gives a tab that has no cookies or storage of another visit, and can show the screen. Unless the engine
	// is Attached or has LateScripts, the tab runs inpage.VariantScripts for the screen's variant in each of its documents.
	OpenTab(ctx context.Context, target contract.Target, first Screen) (Tab, error)
}

// Traits say what an engine can do.
type Traits struct {
	// Phone is set when it obeys the viewport meta tag, and has a finger, safe areas and a keyboard.
	Phone bool
	// ScalesText is set when it takes a text scale other than 1.
	ScalesText bool
	// Attached is set when its one page belongs to a test, and must not be loaded again.
	Attached bool
	// OneTab is set when there may be no room for a second tab.
	OneTab bool
	// LateScripts is set when a document's own scripts run before the measuring script does.
	LateScripts bool
	// NoTabKey is set when its driver cannot move the focus with the Tab key.
	NoTabKey bool
	// PatchyHighlights is set when it paints no CSS highlight on some text, such as the label of a button.
	PatchyHighlights bool
}

// Capabilities are those of a renderer whose sessions run on such an engine.
func (t Traits) Capabilities() []contract.Capability {
	all := []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges, contract.Decoratives, contract.URLBarState}
	if t.Phone {
		all = append(all, contract.SystemInsetStates, contract.KeyboardState)
	}
	if t.ScalesText {
		all = append(all, contract.TextScale)
	}
	all = append(all, contract.ViewportMeta, contract.Inspection, contract.Declarations, contract.RealInput, contract.HitTesting,
		contract.Sampling, contract.Screenshots, contract.Surveys, contract.Experiments, contract.Readiness, contract.Origins, contract.Restyling)
	for _, name := range matrix.VariantNames() {
		if t.shows(name) {
			all = append(all, contract.VariantCapability(name))
		}
	}
	all = append(all, contentCapabilities...)
	all = append(all, inputCapabilities...)
	if !t.Attached {
		all = append(all, contract.StepsTaken, contract.Logins, contract.Databases, stories.Capability)
	}
	if !t.Attached && !t.NoTabKey {
		all = append(all, contract.FocusOrder)
	}
	return all
}

// Tab shows one target. It holds only what differs from one browser's protocol to another's.
type Tab interface {
	// Suits reports whether the tab can still show the screen.
	Suits(screen Screen, needsMouse bool) bool
	// Load forgets the last visit, and starts to open the target with its credentials.
	Load(ctx context.Context, on Screen) error
	// Arrive waits for the document that Load, or the page itself, has asked for.
	Arrive(ctx context.Context) (Document, error)
	Resize(ctx context.Context, to Screen) error
	// Call runs a function of page/api.js, and decodes what it returns. The result may be nil.
	// Once the page has left the document that arrived last, Call and Traffic return a Navigated.
	Call(ctx context.Context, result any, function string, args ...any) error
	Traffic(ctx context.Context) (Traffic, error)
	// Restrict refuses, until the next Load, the requests that send data or leave the page, if the browser can.
	Restrict(ctx context.Context) error
	// Cookies are those of an origin, whatever their path.
	Cookies(ctx context.Context, origin string) ([]contract.Cookie, error)
	// Declarations gives, for each node, the winning declarations of the properties that the author has set.
	Declarations(ctx context.Context, nodes []Styled, properties []string) ([][]contract.Declaration, error)
	// Screenshot gives a PNG of an area of the page, or else of the viewport.
	Screenshot(ctx context.Context, area geometry.Rect, scale float64) ([]byte, error)
	Input
	// Explain names the cause of an error, if the tab knows more of it. Its context may have ended.
	Explain(ctx context.Context, err error) error
	Close(ctx context.Context) error
}

// Input is real input, which a page cannot tell from a person's.
type Input interface {
	Wheel(ctx context.Context, at, by geometry.Point) error
	Mouse(ctx context.Context, phase Phase, at geometry.Point) error
	Press(ctx context.Context, chord Chord) error
	Type(ctx context.Context, text string) error
}

// Touchscreen is the Tab of an engine with the Phone trait.
type Touchscreen interface {
	Touch(ctx context.Context, phase Phase, at geometry.Point) error
	// Zoom sets the scale of the page. 0 restores the page's own. It may return errors.ErrUnsupported.
	Zoom(ctx context.Context, scale float64) error
}

// SheetEditor is a Tab that can read and change the stylesheets of other origins, which a script cannot.
type SheetEditor interface {
	// ForeignSheets gives the text of each linked sheet whose URL is not among the readable ones.
	ForeignSheets(ctx context.Context, readable []string) ([]string, error)
	// SetForeignSheets takes their new texts, in the same order.
	SetForeignSheets(ctx context.Context, texts []string) error
}

// Reusable is a Tab that another page of the run can have next, with the browser's caches still warm.
type Reusable interface {
	// Release takes the place of Close, for a tab that has shown no sign of trouble.
	Release()
}

// Replaying is a Tab that gives a page the answers that the server gave to an earlier load. Each takes as long as it first
// did, until it has been approved.
type Replaying interface {
	// ReplayNext sets the mode of the next Load.
	ReplayNext(ReplayMode)
	// FinishLoad follows the steps. It reports whether the page has had a slow answer that could come at once.
	FinishLoad() (waited bool)
	// ApproveReplay lets the answers that the page has had come at once in its later loads, in any tab.
	ApproveReplay()
}

// ReplayMode says how one load differs from the rest.
type ReplayMode int

const (
	// AsApproved is the usual mode.
	AsApproved ReplayMode = iota
	// AtOnce delays no answer.
	AtOnce
	// AllButThePage asks the server for the document.
	AllButThePage
)

// Phase is one event of a pointer.
type Phase int

// Hover moves a mouse with no button held, and Drag a pointer that is down. Only a touch can be cancelled.
const (
	Hover Phase = iota
	Down
	Drag
	Up
	Cancel
)

// OffPage is a mouse position that triggers no :hover style.
var OffPage = geometry.Point{-1, -1}

// Styled is a node, and the name of its pseudo-element if it is one.
type Styled struct {
	Node   geometry.NodeID
	Pseudo string
}

// Document is what a tab shows.
type Document struct {
	URL, Mime string
	// Status is 0 when it is not known.
	Status int
	// Static is set when our own server sent it, which sends every device the same.
	Static bool
}

// Traffic is what a tab knows of its document's requests.
type Traffic struct {
	Pending []Request
	// Started counts the requests for stylesheets, scripts and fonts so far.
	Started int
	// LastScript is when a script that another asked for last arrived. It may not have run yet.
	LastScript time.Time
	// Failed holds the cause for each of those that did not load.
	Failed map[string]string
	// Unseen is set when the requests could not be followed.
	Unseen bool
}

// Request is one whose response is not complete yet.
type Request struct {
	URL  string
	Kind RequestKind
}

// IsSafeMethod reports whether HTTP defines the method as one that changes nothing.
func IsSafeMethod(method string) bool {
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
}

// RequestKind says how long a request is waited for.
type RequestKind string

const (
	// Essential is a stylesheet, a font or the next document. Without it, a page would be judged falsely.
	Essential RequestKind = "essential"
	// Script is waited for within the target's Wait.
	Script RequestKind = "script"
	// Image may be a beacon, unless it is in the page.
	Image RequestKind = "image"
	// Data is a fetch or an XMLHttpRequest. The sensor knows these better, where it runs.
	Data RequestKind = "data"
)

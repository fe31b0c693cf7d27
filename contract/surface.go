// Package contract is what a renderer implements and the engine calls. A renderer measures; it holds no threshold
// and gives no verdict.
//
// The interfaces here never gain a method. A new ability is a new optional interface with a Capability of its own.
package contract

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Surface is a renderer that supplies rect trees. Several sessions may be open and in use at once.
// If it also implements io.Closer, it is closed when the plugin shuts down.
type Surface interface {
	// Start readies the renderer and says what it can do. It is called once, before Open.
	Start(ctx context.Context, settings Settings) (Info, error)
	// Open begins work on one target. ctx bounds the call, not the session.
	Open(ctx context.Context, target Target) (Session, error)
}

// Session is one target held open. Calls on it come one at a time.
// It may also implement Inspector, ScrollProber, Looker, Sampler, Photographer, Surveyor, Experimenter, Keeper and
// Asker, which all refer to the tree that Measure returned last, and leave the surface as they found it.
type Session interface {
	// Measure brings the target into the cell, lets it settle and reads it at rest.
	Measure(ctx context.Context, cell matrix.Cell) (*Measurement, error)
	Close(ctx context.Context) error
}

// ErrCrashed marks an error caused by the death of the renderer or of a program that it drives.
// The engine starts the renderer again and retries the target once.
var ErrCrashed = errors.New("the renderer stopped")

// Settings hold for a renderer's whole life.
type Settings struct {
	// Options are particular to one renderer, such as "browser" for the path of its executable.
	Options map[string]string
}

// Info describes a renderer.
type Info struct {
	Name string
	// Version names what really draws, such as the browser's build.
	Version      string
	Capabilities []Capability
}

// Can reports whether the renderer declares the capability.
func (i Info) Can(capability Capability) bool { return slices.Contains(i.Capabilities, capability) }

// Capability is something that a renderer can measure. A check that needs one that is missing is skipped.
type Capability string

const (
	// UnclippedBounds means that boxes keep their true size where they cross an edge.
	UnclippedBounds Capability = "unclipped-bounds"
	// ClippedBounds means that boxes are clipped to what shows, so what crosses an edge is undecided.
	ClippedBounds Capability = "clipped-bounds"
	// ScrollRanges means that Clips say how far each scroller goes, unless it is flagged geometry.OpenEnded.
	ScrollRanges Capability = "scroll-ranges"
	// Decoratives means that decoratives are flagged and their containers marked.
	Decoratives Capability = "decoratives"
	// URLBarState means that cells with matrix.URLBar chrome can be measured.
	URLBarState Capability = "chrome:url-bar"
	// SystemInsetStates means that cells with matrix.SystemInsets chrome can be measured.
	SystemInsetStates Capability = "chrome:system-insets"
	// KeyboardState means that cells with matrix.Keyboard chrome can be measured.
	KeyboardState Capability = "chrome:keyboard"
	// TextScale means that cells with larger text can be measured.
	TextScale Capability = "text-scale"
	// ViewportMeta means that Measurement.Fit is filled in.
	ViewportMeta Capability = "viewport-meta"
	// Inspection means that sessions implement Inspector.
	Inspection Capability = "inspect"
	// Declarations means that Inspect returns style declarations.
	Declarations Capability = "declarations"
	// RealInput means that sessions implement ScrollProber.
	RealInput Capability = "real-input"
	// HitTesting means that sessions implement Looker.
	HitTesting Capability = "hit-testing"
	// Sampling means that animations are listed and sessions implement Sampler.
	Sampling Capability = "sampling"
	// Screenshots means that sessions implement Photographer.
	Screenshots Capability = "screenshots"
	// StepsTaken means that Target.Steps are obeyed.
	StepsTaken Capability = "steps"
	// Logins means that Target.Credentials are obeyed, and sessions implement Keeper.
	Logins Capability = "logins"
	// Databases means that Credentials.IndexedDB is restored before each load, and that Keep fills it in.
	Databases Capability = "indexed-db"
	// Surveys means that sessions implement Surveyor.
	Surveys Capability = "survey"
	// Experiments means that sessions implement Experimenter, and that nodes are flagged geometry.TakesInput.
	Experiments Capability = "experiments"
	// Readiness means that Target.Wait is obeyed, that placeholders are flagged, and that notices report errors and
	// failed requests. A tree with nothing in it then counts as a blank page.
	Readiness Capability = "readiness"
	// OwnScreens means that sessions implement Screener.
	OwnScreens Capability = "own-screens"
	// OwnTargets means that targets are not web pages: Target.Location is what the user typed.
	OwnTargets Capability = "own-targets"
	// Commands means that Target.Command is run.
	Commands Capability = "commands"
)

// VariantCapability means that cells with the named variant can be measured.
func VariantCapability(name matrix.VariantName) Capability { return "variant:" + Capability(name) }

// Target is the thing to measure.
type Target struct {
	// Location is a URL for a web renderer, and whatever another renderer documents.
	Location string
	// Command is the program to run and its arguments, when the user gave one in place of a location.
	Command []string
	// Offline allows the target to reach only its own origin and AllowedOrigins.
	Offline        bool
	AllowedOrigins []string
	// Fresh turns off caching: each cell is loaded again and measured in full.
	Fresh bool
	// Steps are taken after each load, and lead to the layout state that is measured. They need StepsTaken.
	Steps []Step
	// Credentials need Logins.
	Credentials Credentials
	// Selectors are tested against each inspected node. Detail.Within lists those that match.
	Selectors []string
	// Secrets must not show in a picture.
	Secrets []string
	// Wait bounds the time that a page is given to become ready after each load or step. 0 means DefaultWait.
	Wait time.Duration
	// Run is equal for the sessions of one run, which may share what a server has answered and what they have learned of
	// a page. When it is empty, they share nothing, and every load asks the server.
	Run string
}

// AnyLoopback may be among a Target's AllowedOrigins. It stands for every port of localhost, its subdomains and the loopback
// addresses. A renderer that does not know it allows less than was asked, never more.
const AnyLoopback = "loopback"

// DefaultWait is the Wait of a Target that names none.
const DefaultWait = 10 * time.Second

// Measurement is one cell of a target, at rest.
type Measurement struct {
	Tree *geometry.Tree
	// Overlay is the part of the viewport that chrome lies over. Chrome that shrank the viewport is not in it.
	Overlay geometry.Insets
	// Pannable is set when the user can drag the surface out from under the overlay.
	Pannable   bool
	Fit        Fit
	Animations []matrix.Animation
	Notices    []Notice
	// Scripted is set when the surface runs code of its own, so that another load may give another layout.
	Scripted bool
}

// Fit is how a web page asks to be fitted to a mobile screen.
type Fit struct {
	// Meta is the content of its viewport meta tag, if it has one.
	Meta string
	// Adapts is set when the page is laid out at the device's width.
	Adapts bool
	// Cover is set under viewport-fit=cover.
	Cover bool
	// UsesSafeArea is set when its styles read the safe area's insets.
	UsesSafeArea bool
}

// Notice is a reason why a measurement may be incomplete or inaccurate.
type Notice struct {
	Kind NoticeKind
	// Subject is what it concerns, such as a URL.
	Subject string
	Detail  string
}

// NoticeKind says what a Notice is about. The engine lists a kind that it does not know as undecided.
type NoticeKind string

const (
	// ResourceFailed is a stylesheet, script or font that did not load.
	ResourceFailed NoticeKind = "resource-failed"
	// SideScript follows the ResourceFailed of a script that was blocked, and that the page shows no sign of needing.
	SideScript NoticeKind = "side-script"
	// Redirected is the address that was measured in place of the target's.
	Redirected NoticeKind = "redirected"
	// Unsettled is a surface that was still changing when it was read.
	Unsettled NoticeKind = "unsettled"
	// Unmeasured is a part of the surface that the renderer could not read.
	Unmeasured NoticeKind = "unmeasured"
	// Unsupported is a cell that the renderer could not show for this target, whatever its capabilities. The tree is not
	// judged, and the cell is listed as skipped, with Detail as the reason.
	Unsupported NoticeKind = "unsupported"
	// RequestFailed is a request for data that got no answer, or an error status.
	RequestFailed NoticeKind = "request-failed"
	// ScriptError is an error that the page's scripts did not catch.
	ScriptError NoticeKind = "script-error"
	// LoggedError is an error that a framework caught and wrote to the console.
	LoggedError NoticeKind = "logged-error"
	// ErrorOverlay is the error screen of a development server or a framework, shown in place of the page.
	ErrorOverlay NoticeKind = "error-overlay"
)

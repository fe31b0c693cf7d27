package audits

import (
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// Verdict is all that the rules made of one cell.
type Verdict struct {
	// Judged is set when some rule of a category ran.
	Judged bool
	// Failure says why the surface did not render. Nothing has been judged then.
	Failure string
	// Covered lists, in order, the nodes that lie behind a modal or another layer that blocks the page.
	Covered  []geometry.NodeID
	Findings []Finding
	// Candidates wait for Judge.Confirm, which drops each or moves it to Findings. There are none without Options.CompareAt.
	Candidates []Finding
	// Seams are the widths to give to Judge.Seam.
	Seams      []Seam
	Exemptions []Exemption
	// Allowed lists the allowances that exempted something.
	Allowed []Allowance
	Gaps    []Gap
	// Harmless is filled only when Options.Explain is set.
	Harmless []Harmless
}

// Finding is one cause that breaks one rule in one cell.
type Finding struct {
	Rule          string
	Severity      Severity
	Message, Hint string
	// MayBeIntentional is set on a warning that no level would make an error.
	MayBeIntentional bool
	// Element is the culprit. It is empty for a finding about the measurement itself.
	Element contract.Detail
	// Related are the other elements that it affects, and the boxes that take part.
	Related []contract.Detail
	// Alike counts the leading Related that have the same problem themselves, and might be named in its place.
	Alike int
	// Cause, when set, is equal for findings of other cells that have the same cause and other elements.
	Cause string
	// Blame is the declaration most likely to have caused it, if one was found.
	Blame *contract.Declaration
	// Amount is the rule's figure, in Unit.
	Amount float64
	Unit   string
	// Sample names the animation and the moment, when the problem does not show at rest.
	Sample string
	// Subject is what a finding about the measurement itself concerns, such as the URL that did not load.
	Subject string
	// WCAG lists the success criteria of WCAG 2.2 that it fails.
	WCAG []string
	// SideScript is set when Subject is a blocked script that the page shows no sign of needing.
	SideScript bool
	// Evidence is what a picture of it should show. It is nil for a finding about the measurement itself.
	Evidence *Evidence
}

// doubt makes it a warning, for a reason.
func (f *Finding) doubt(reason string) {
	f.Severity, f.Message, f.MayBeIntentional = Warning, f.Message+"; "+reason, true
}

// Evidence places a finding in the tree of its cell.
type Evidence struct {
	// Victim is the box that is clipped, hidden or hit. It may be the Culprit itself.
	Culprit, Victim geometry.NodeID
	// The overshoot is a strip of the victim, By thick, along Edge. When Against is above 0, it is instead what the
	// victim shares with that node.
	Edge    geometry.Edge
	By      float64
	Against geometry.NodeID
	// Area, if it is not empty, is the overshoot itself. It moves with the victim.
	Area geometry.Rect
	// At, if it is set, is the point on the screen to which the victim's top left corner must be scrolled to show the problem.
	At *geometry.Point
	// Scrolled is set when the problem is that the victim stays hidden however far the user scrolls towards it.
	Scrolled bool
	Moment   Moment
	// Label follows the finding's figure in the picture, where the figure alone would not be clear, as in "too wide".
	Label string
	// URLBar is the height of a URL bar to draw, for a fault that shows under one but is judged without it.
	URLBar float64
}

// Moment is a time at which some animations play together. The zero Moment is the surface at rest.
type Moment struct {
	Animations []int
	Time       float64
}

// Exemption is a place where the authors have turned a rule off or loosened it.
type Exemption struct {
	Rule            string
	Element         contract.Detail
	Reference, Note string
	// Declaration is set when the exemption is a comment beside it.
	Declaration *contract.Declaration
	// Idle is set when it exempted nothing in this cell. One that is idle in every cell breaks unused-exemption.
	Idle bool
}

// Allowance turns one rule off for the elements that a selector finds, and for all within them. The session's
// target must list the selector, or it finds only an element that is named exactly so.
type Allowance struct{ Selector, Rule, Reference string }

// Covers reports whether the allowance turns the rule off for the element.
func (a Allowance) Covers(rule string, element contract.Detail) bool {
	return a.Rule == rule && (a.Selector == element.Selector || slices.Contains(element.Within, a.Selector))
}

// Gap is a skipped or undecided check. It must not be read as a pass.
type Gap struct {
	// Rule is empty when the gap concerns every rule.
	Rule   string
	Reason string
	// Skipped tells a check that did not run from one that could not decide.
	Skipped bool
	// WarningOnly is set when the check could have given no error.
	WarningOnly bool
	Element     *contract.Detail
	// Renderer names the renderer, when the cause is something that it cannot measure.
	Renderer string
}

// Harmless lists the boxes that cross an edge and were ignored for one reason.
type Harmless struct {
	Reason string
	// Keys identify them across cells.
	Keys     []uint64
	Examples []contract.Detail
}

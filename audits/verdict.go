package audits

import "github.com/koder-dev/koder-audit/contract"

// Verdict is all that the rules made of one cell.
type Verdict struct {
	// Judged is set when some rule of a category ran.
	Judged     bool
	Findings   []Finding
	Exemptions []Exemption
	Gaps       []Gap
	// Harmless is filled only when Options.Explain is set.
	Harmless []Harmless
}

// Finding is one cause that breaks one rule in one cell.
type Finding struct {
	Rule          string
	Severity      Severity
	Message, Hint string
	// Element is the culprit. It is empty for a finding about the measurement itself.
	Element contract.Detail
	// Related are its other victims, and the boxes that take part.
	Related []contract.Detail
	// Alike counts the leading Related that have the same fault themselves, and might be named in its place.
	Alike int
	// Cause, when set, is equal for findings of other cells that have the same cause and other victims.
	Cause string
	// Blame is the declaration most likely to be at fault, if one was found.
	Blame *contract.Declaration
	// Amount is the rule's figure, in Unit.
	Amount float64
	Unit   string
	// Sample names the animation and the moment, when the fault does not show at rest.
	Sample string
}

// Exemption is a place where the authors have set a rule aside or loosened it.
type Exemption struct {
	Rule            string
	Element         contract.Detail
	Reference, Note string
	// Declaration is set when the exemption is a comment beside it.
	Declaration *contract.Declaration
	// Idle is set when it spared nothing in this cell. One that is idle in every cell breaks unused-exemption.
	Idle bool
}

// Gap is a check that must not be read as a pass.
type Gap struct {
	// Rule is empty when the gap concerns every rule.
	Rule   string
	Reason string
	// Skipped tells a check that did not run from one that could not decide.
	Skipped bool
	Element *contract.Detail
}

// Harmless lists the boxes that cross an edge and were let pass for one reason.
type Harmless struct {
	Reason string
	// Keys identify them across cells.
	Keys     []uint64
	Examples []contract.Detail
}

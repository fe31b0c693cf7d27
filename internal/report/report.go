// Package report holds the outcome of a run and writes it for people and for programs.
package report

// Schema is the version of the JSON report. Fields may be added under it, never changed or removed.
const Schema = 1

// Severity says whether a finding fails the run.
type Severity string

const (
	// Error fails the run.
	Error Severity = "error"
	// Warning marks what may be a design rather than a fault.
	Warning Severity = "warning"
)

// Report is everything that one run found, and everything that it could not judge.
type Report struct {
	Schema int    `json:"schema"`
	Tool   string `json:"tool"`
	// Incomplete is set when the run was interrupted.
	Incomplete bool        `json:"incomplete"`
	Targets    []Target    `json:"targets"`
	Findings   []Finding   `json:"findings"`
	Exemptions []Exemption `json:"exemptions"`
	Skipped    []Skip      `json:"skipped"`
	// Harmless is filled by --explain.
	Harmless []Harmless `json:"harmless,omitempty"`
	Failures []Failure  `json:"failures"`
}

// Target is a page or stylesheet that was judged, in whole or in part.
type Target struct {
	Target string `json:"target"`
	// Cells counts the cells judged.
	Cells int `json:"cells,omitempty"`
}

// Finding is one cause that breaks one rule, with every cell in which it shows.
type Finding struct {
	Target string `json:"target"`
	Rule   string `json:"rule"`
	// Category is A to E, or empty for a warning about the input itself.
	Category string    `json:"category"`
	Severity Severity  `json:"severity"`
	Message  string    `json:"message"`
	Hint     string    `json:"hint"`
	Element  Element   `json:"element"`
	Related  []Element `json:"related"`
	Source   *Source   `json:"source,omitempty"`
	Cells    []Cell    `json:"cells"`
}

// Element names a box so that a person can find it.
type Element struct {
	Selector string `json:"selector"`
	ID       string `json:"id"`
	Text     string `json:"text,omitempty"`
}

// Source is the declaration most likely to blame. Line and Column start at 1, and are 0 when unknown.
type Source struct {
	File        string `json:"file"`
	Line        int    `json:"line"`
	Column      int    `json:"column"`
	Declaration string `json:"declaration,omitempty"`
}

// Cell is one place in the matrix where a finding shows.
type Cell struct {
	Viewport string `json:"viewport"`
	Chrome   string `json:"chrome"`
	State    string `json:"state"`
	// TextScale is set when the text is not at its normal size.
	TextScale float64 `json:"textScale,omitempty"`
	// Sample names the animation and the moment, when the fault does not show at rest.
	Sample string `json:"sample,omitempty"`
	// Amount is the rule's figure in this cell, in Unit ("px" or "%").
	Amount float64 `json:"amount,omitempty"`
	Unit   string  `json:"unit,omitempty"`
}

// Exemption is a place where the authors have set a rule aside or loosened it.
type Exemption struct {
	Target    string  `json:"target"`
	Rule      string  `json:"rule"`
	Element   Element `json:"element"`
	Reference string  `json:"reference"`
	// Note says what was loosened, such as "limit raised to 12%".
	Note   string  `json:"note,omitempty"`
	Source *Source `json:"source,omitempty"`
}

// SkipKind tells a check that did not run from one that ran and could not decide.
type SkipKind string

const (
	// Skipped checks did not run.
	Skipped SkipKind = "skipped"
	// Undecided checks ran without reaching a verdict.
	Undecided SkipKind = "undecided"
)

// Skip is a check that must not be read as a pass.
type Skip struct {
	Target string   `json:"target"`
	Kind   SkipKind `json:"kind"`
	// Rule is empty when the reason holds for every rule.
	Rule    string   `json:"rule"`
	Reason  string   `json:"reason"`
	Element *Element `json:"element,omitempty"`
	Source  *Source  `json:"source,omitempty"`
	Cells   []Cell   `json:"cells,omitempty"`
}

// Harmless counts the boxes of one target that cross an edge and were let pass for one reason.
type Harmless struct {
	Target string `json:"target"`
	Reason string `json:"reason"`
	Count  int    `json:"count"`
	// Examples are the first few of them.
	Examples []Element `json:"examples"`
}

// Failure is a target that could not be audited, or with no Target, a fault of the whole run.
type Failure struct {
	Target string `json:"target"`
	// Message is one line that names the cause and the remedy.
	Message string `json:"message"`
}

// Exit codes of every command.
const (
	ExitClean    = 0
	ExitFindings = 1
	ExitTrouble  = 2
)

// ExitCode is 2 if anything could not be audited, else 1 if there is an error, else 0.
func (r *Report) ExitCode() int {
	if r.Incomplete || len(r.Failures) > 0 {
		return ExitTrouble
	}
	for _, finding := range r.Findings {
		if finding.Severity == Error {
			return ExitFindings
		}
	}
	return ExitClean
}

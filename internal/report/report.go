// Package report holds the outcome of a run. The packages below it write that in each format.
package report

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/matrix"
)

// Schema is the version of the JSON report. Fields may be added under it, never changed or removed.
const Schema = 1

// Severity says whether a finding fails the run.
type Severity string

const (
	// Error fails the run.
	Error Severity = "error"
	// Warning marks what might be intentional.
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
	// Scope says what was looked for, so that a baseline can tell a finding that is gone from one that was not looked for.
	Scope Scope `json:"scope,omitzero"`
	// Baseline is set when the findings were compared with one.
	Baseline *Baseline `json:"baseline,omitempty"`
	// Shard is set when the run took only a part of the pages.
	Shard *Shard `json:"shard,omitempty"`
}

// Scope is how a run differs from the standard one in what it looks for.
type Scope struct {
	// Categories is empty for the standard ones, A to F.
	Categories []string `json:"categories,omitempty"`
	// Off lists the rules that did not run, of those categories or of none.
	Off []string `json:"off,omitempty"`
	// InputEverywhere is set when keyboard and touch (G) was checked at every viewport, and not only the representative ones.
	InputEverywhere bool `json:"inputEverywhere,omitempty"`
	// WCAG is set by --wcag.
	WCAG bool `json:"wcag,omitempty"`
	// Chrome lists the chrome states of the user's own.
	Chrome []string `json:"chrome,omitempty"`
	// Extras are the flags that make it find more, such as --strict.
	Extras []string `json:"extras,omitempty"`
}

// Checks reports whether a run has a rule, of a category.
func (s Scope) Checks(rule, category string) bool {
	chosen := slices.Contains(s.Categories, category) || len(s.Categories) == 0 && category != string(matrix.Input)
	return (category == "" || chosen) && !slices.Contains(s.Off, rule)
}

// Baseline is what a comparison with a baseline took out of the findings, and what it missed among them.
type Baseline struct {
	File string `json:"file"`
	// Entries counts all that the file holds, whether or not the run looked for them. Entries that one finding
	// stands for count once.
	Entries int `json:"entries"`
	// Updated is set when the run rewrote the file.
	Updated bool `json:"updated,omitempty"`
	// Known findings are no worse than the baseline has them, and do not fail the run.
	Known []Known `json:"known"`
	// Fixed findings are in the baseline, were looked for, and are gone.
	Fixed []Known `json:"fixed"`
	// NewErrors lists the pages whose missing findings do not count as fixed, since an error may be hiding them.
	NewErrors []PageError `json:"newErrors,omitempty"`
}

// PageError is something that went wrong as a page loaded.
type PageError struct {
	Target string `json:"target"`
	Error  string `json:"error"`
}

// Known is a finding that a team has accepted for now.
type Known struct {
	Finding
	AllowedBy string `json:"allowedBy"`
}

// Shard says which part of a run a report holds.
type Shard struct {
	// Index runs from 1 to Count.
	Index int `json:"index"`
	Count int `json:"count"`
	// Pages lists those of the whole run, in order.
	Pages []string `json:"pages"`
	// Settings is a digest of all that must be equal in the shards of one run.
	Settings string `json:"settings"`
}

// Target is a page or stylesheet that was judged, in whole or in part.
type Target struct {
	Target string `json:"target"`
	// Cells counts the cells judged.
	Cells int `json:"cells,omitempty"`
	// Viewports and States list the viewports and layout states in which some cell was judged, in the run's order.
	Viewports []string `json:"viewports,omitempty"`
	States    []string `json:"states,omitempty"`
	// Variants gives, for each named variant, the viewports at which it was judged.
	Variants map[matrix.VariantName][]string `json:"variants,omitempty"`
	// Discovered lists those of the states that --discover found.
	Discovered []string `json:"discovered,omitempty"`
	// Sweep is set when the widths between the viewports were searched.
	Sweep *Sweep `json:"sweep,omitempty"`
	// Errors lists what went wrong in the page and is no finding: the errors that it logged, and those whose rule is off.
	Errors []string `json:"errors,omitempty"`
	// Unmatched lists the selectors of [[audit.allow]] that are known to find nothing on it, in any cell.
	Unmatched []string `json:"unmatched,omitempty"`
}

// Has reports whether the target was judged at a viewport, and in a variant unless that is empty.
func (t Target) Has(viewport string, variant matrix.VariantName) bool {
	if variant == "" {
		return slices.Contains(t.Viewports, viewport)
	}
	return slices.Contains(t.Variants[variant], viewport)
}

// AddVariant notes that a variant was judged at some viewports.
func (t *Target) AddVariant(name matrix.VariantName, viewports ...string) {
	// A copy of the target may share the map.
	variants := map[matrix.VariantName][]string{}
	maps.Copy(variants, t.Variants)
	variants[name] = union(variants[name], viewports, equal)
	t.Variants = variants
}

// Sweep is a search over a range of widths.
type Sweep struct {
	Widths
	// Layouts counts the widths that were laid out.
	Layouts int `json:"layouts"`
}

// Widths is a range of viewport widths, both ends included.
type Widths struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Finding is one cause that breaks one rule, with every cell in which it shows.
type Finding struct {
	Target string `json:"target"`
	Rule   string `json:"rule"`
	// Category is A to G, or empty for a warning about the input itself.
	Category string    `json:"category"`
	Severity Severity  `json:"severity"`
	Message  string    `json:"message"`
	Hint     string    `json:"hint"`
	Element  Element   `json:"element"`
	Related  []Element `json:"related"`
	Source   *Source   `json:"source,omitempty"`
	Cells    []Cell    `json:"cells"`
	// Problem is shared by the findings of one cause, on every page.
	Problem string `json:"problem,omitempty"`
	// Suspect is the first guess at Source, once that has been replaced. See Guess.
	Suspect *Source `json:"suspect,omitempty"`
	Origin  *Origin `json:"origin,omitempty"`
	Fix     *Fix    `json:"fix,omitempty"`
	// NoFix says why a search for a fix gave none, such as "no CSS change that was tried removes it".
	NoFix string `json:"noFix,omitempty"`
	// MayBeIntentional is set on a warning that no setting would make an error.
	MayBeIntentional bool `json:"mayBeIntentional,omitempty"`
	// WCAG lists the success criteria of WCAG 2.2 that were being tested where it shows.
	WCAG []string `json:"wcag,omitempty"`
	// WarningOnly is set when its rule could give no error in this run, however strong the evidence.
	WarningOnly bool `json:"warningOnly,omitempty"`
	// Widths are the ranges in which a sweep found it.
	Widths []Widths `json:"widths,omitempty"`
	// In a run with several renderers, Renderers are those that have the finding, and AbsentIn those that looked and do not.
	Renderers []string `json:"renderers,omitempty"`
	AbsentIn  []string `json:"absentIn,omitempty"`
	// Blocked is set on a finding about blocked scripts that the pages show no sign of needing. See Summarized.
	Blocked []BlockedScript `json:"blocked,omitempty"`
	// Worse says how it has grown past its entry in the baseline.
	Worse   string   `json:"worse,omitempty"`
	Picture *Picture `json:"picture,omitempty"`
	// Subject is what a finding with no element concerns, such as a URL. It is for Combine alone.
	Subject string `json:"-"`
}

// AddWCAG adds success criteria, and keeps them in the order of the standard.
func (f *Finding) AddWCAG(criteria ...string) {
	f.WCAG = slices.SortedFunc(slices.Values(union(f.WCAG, criteria, equal)), func(a, b string) int {
		// So that 1.4.4 comes before 1.4.10.
		return slices.CompareFunc(strings.Split(a, "."), strings.Split(b, "."), func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	})
}

// Picture shows one of a finding's cells, with the culprit, its overshoot and the chrome drawn on it.
type Picture struct {
	Cell Cell   `json:"cell"`
	PNG  []byte `json:"png"`
	// Wireframe is set when it was drawn from the tree, because the renderer has no pixels.
	Wireframe bool `json:"wireframe,omitempty"`
	// Focus is where the fault is, in pixels of the picture. It may reach past the picture's edges.
	Focus image.Rectangle `json:"-"`
}

// Element names a box so that a person can find it.
type Element struct {
	Selector string `json:"selector"`
	ID       string `json:"id"`
	Text     string `json:"text,omitempty"`
	// Kind is equal for elements that are built alike. On the web it is the tags and classes of the element and its
	// two nearest ancestors.
	Kind string `json:"kind,omitempty"`
	// Locator finds it in Playwright, such as getByRole('button', { name: 'Pay' }).
	Locator string `json:"locator,omitempty"`
}

// Source is the declaration to blame. Its Cause says how sure that is.
// Line and Column start at 1, and are 0 when unknown.
type Source struct {
	File        string `json:"file"`
	Line        int    `json:"line"`
	Column      int    `json:"column"`
	Declaration string `json:"declaration,omitempty"`
	Cause       Cause  `json:"cause,omitempty"`
	// Selector names what the cause applies to, after an experiment. It is that of the declaration's rule, or that of
	// the element if the rule is a utility class or a style attribute, or if there is no rule.
	Selector string `json:"selector,omitempty"`
}

// Cell is one place in the matrix where a finding shows.
type Cell struct {
	Viewport string `json:"viewport"`
	Chrome   string `json:"chrome"`
	State    string `json:"state"`
	matrix.Variant
	// Sample names the animation and the moment, when the finding does not show at rest.
	Sample string `json:"sample,omitempty"`
	// Amount is the rule's figure in this cell, in Unit ("px" or "%").
	Amount float64 `json:"amount,omitempty"`
	Unit   string  `json:"unit,omitempty"`
	// Warning is set in the cells of an error where it would be only a warning.
	Warning bool `json:"warning,omitempty"`
}

// CellOf gives a cell with no figures.
func CellOf(id matrix.CellID) Cell {
	return Cell{Viewport: id.Viewport, Chrome: id.Chrome, State: id.State, Variant: id.Variant}
}

// ID gives the cell's identity, whatever its figures.
func (c Cell) ID() matrix.CellID {
	return matrix.CellID{Viewport: c.Viewport, Chrome: c.Chrome, State: c.State, Variant: c.Variant}
}

// Exemption is a place where the authors have turned a rule off or loosened it.
type Exemption struct {
	Target    string  `json:"target"`
	Rule      string  `json:"rule"`
	Element   Element `json:"element"`
	Reference string  `json:"reference"`
	// Note says what was loosened, such as "limit raised to 12%".
	Note   string  `json:"note,omitempty"`
	Source *Source `json:"source,omitempty"`
	// Level is "off" or "warning" when the exemption is a setting of the whole run. Rule may then be a category's letter.
	Level string `json:"level,omitempty"`
	// Unmatched is set on an [[audit.allow]] whose selector finds nothing on any page of the run. See Summarized.
	Unmatched bool `json:"unmatched,omitempty"`
}

// Harmless counts the boxes of one target that cross an edge and were ignored for one reason.
type Harmless struct {
	Target string `json:"target"`
	Reason string `json:"reason"`
	Count  int    `json:"count"`
	// Examples are the first few of them.
	Examples []Element `json:"examples"`
}

// Failure is a target that could not be audited, or with no Target, a failure of the whole run.
type Failure struct {
	Target string `json:"target"`
	// Message is one line that names the cause and the remedy.
	Message string `json:"message"`
	// Kind is set on the failures that other code must recognise.
	Kind FailureKind `json:"kind,omitempty"`
}

// FailureKind tells failures apart.
type FailureKind string

// NothingJudged is the failure of a run in which every check was skipped.
const NothingJudged FailureKind = "nothing-judged"

// Exit codes of every command.
const (
	ExitClean    = 0
	ExitFindings = 1
	ExitTrouble  = 2
)

// Append adds the results of more pages.
func (r *Report) Append(part Report) {
	r.Incomplete = r.Incomplete || part.Incomplete
	r.Targets = append(r.Targets, part.Targets...)
	r.Findings = append(r.Findings, part.Findings...)
	r.Exemptions = append(r.Exemptions, part.Exemptions...)
	r.Skipped = append(r.Skipped, part.Skipped...)
	r.Harmless = append(r.Harmless, part.Harmless...)
	r.Failures = append(r.Failures, part.Failures...)
}

// FailIfUndecided makes undecided checks a failure of the whole run, unless they could have given no error.
func (r *Report) FailIfUndecided() {
	if slices.ContainsFunc(r.Skipped, func(skip Skip) bool { return skip.Kind == Undecided && !skip.WarningOnly }) {
		r.Failures = append(r.Failures, Failure{Message: "some checks are undecided, and --fail-on-undecided is set: see the report for their reasons"})
	}
}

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

// Line is the failure with its target, for people.
func (f Failure) Line() string {
	if f.Target == "" {
		return f.Message
	}
	return f.Target + ": " + f.Message
}

// WithoutPictures gives a copy whose findings have none.
func (r *Report) WithoutPictures() *Report {
	bare := *r
	bare.Findings = slices.Clone(r.Findings)
	for i := range bare.Findings {
		f := &bare.Findings[i]
		if f.Picture = nil; f.Fix != nil {
			f.Fix = new(*f.Fix)
			f.Fix.Picture = nil
		}
	}
	if r.Baseline != nil {
		bare.Baseline = new(*r.Baseline)
		bare.Baseline.Known = slices.Clone(r.Baseline.Known)
		for i := range bare.Baseline.Known {
			bare.Baseline.Known[i].Picture = nil
		}
	}
	return &bare
}

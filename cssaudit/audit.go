package cssaudit

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/koder-dev/koder-audit/cssaudit/internal/cascade"
	"github.com/koder-dev/koder-audit/cssaudit/internal/condition"
)

// Viewport is a screen size at which an audit checks the CSS. Sizes are in px.
type Viewport struct {
	Name          string
	Width, Height float64
	// Touch decides the hover and pointer media features.
	Touch bool
}

// Audit runs one rule over the files of a site. It is not safe for concurrent use.
type Audit struct {
	rule      rule
	viewports []Viewport
	files     []*file
}

// NewClampFloor looks for what [StuckFloor] reports in width, inline-size and any further properties.
func NewClampFloor(viewport Viewport, properties ...string) *Audit {
	return &Audit{rule: clampFloorRule(properties), viewports: []Viewport{viewport}}
}

// NewStaticVH looks for what [IsStaticVH] reports in a height or block-size that nothing overrides. It also gives
// a [Warning] for each of Tailwind's classes that stands for such a height, such as h-screen.
func NewStaticVH(viewports ...Viewport) *Audit {
	return &Audit{rule: staticVHRule(), viewports: slices.Clone(viewports)}
}

// Reads reports whether [Audit.Add] knows a file's extension. An audit of static-vh also reads JSX and TSX.
func (a *Audit) Reads(name string) bool { return Reads(name) || a.rule.readsAsJSX(name) }

// Add reads one file in UTF-8, or in UTF-16 with a byte order mark. The extension of its name tells CSS from HTML,
// Vue, Svelte and templ; with no extension, content that starts with a tag is HTML.
// It refuses a file of more than 64 MB, 1,000 levels of nesting or two million sizes and custom properties, and
// leaves the audit as it was when it fails.
func (a *Audit) Add(ctx context.Context, name string, content io.Reader) error {
	f, err := readFile(ctx, name, content, a.rule)
	if err == nil {
		a.files = append(a.files, f)
	}
	return err
}

// Judge returns one result for each file, in the order added. If a file does not set a custom property or the root font
// size, the values from the other files are used. If the context ends, it returns the results so far and the context's
// error.
func (a *Audit) Judge(ctx context.Context) ([]Result, error) {
	sheets := make([]*cascade.Sheet, len(a.files))
	for i, f := range a.files {
		sheets[i] = f.sheet
	}
	classSheets := map[*file]int{}
	for _, f := range a.files {
		if f.classes != nil {
			classSheets[f], sheets = len(sheets), append(sheets, f.classes.sheet)
		}
	}
	screenIsDynamic := len(classSheets) > 0 && slices.ContainsFunc(a.files, (*file).redefinesScreen)
	j := judge{rule: a.rule, viewports: a.viewports}
	for _, viewport := range a.viewports {
		device := condition.Device{Width: viewport.Width, Height: viewport.Height, Touch: viewport.Touch}
		j.sites = append(j.sites, cascade.NewSite(device, sheets))
	}
	var results []Result
	for i, f := range a.files {
		result, err := j.file(ctx, f, i)
		if err == nil && f.classes != nil {
			var inClasses Result
			inClasses, err = j.file(ctx, f.classes.file, classSheets[f])
			f.addClasses(&result, inClasses.Findings, screenIsDynamic)
		}
		if err != nil {
			return results, err
		}
		slices.SortStableFunc(result.Findings, func(a, b Finding) int {
			return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
		})
		results = append(results, result)
	}
	return results, nil
}

// Result is what an audit found in one file.
type Result struct {
	File string
	// Judged counts the declarations and lists of classes that were decided, including those that pass.
	Judged int
	// Findings are in the order of the file.
	Findings []Finding
}

// Kind says what a finding means for the run.
type Kind string

const (
	// Fault is an error: the declaration breaks the rule.
	Fault Kind = "fault"
	// Undecided could not be checked, and must not be read as a pass.
	Undecided Kind = "undecided"
	// Exempt would be an error or undecided, but has an allowed-by comment.
	Exempt Kind = "exempt"
	// Warning is a mistake in the file itself, such as CSS that a browser skips, or a class that breaks the rule
	// unless the project has redefined it.
	Warning Kind = "warning"
)

// Finding is a declaration that did not pass, or a part of a file that could not be read.
type Finding struct {
	Kind Kind
	// Rule is clamp-floor or static-vh, or for a mistake in the file, broken-css or bad-exemption.
	Rule string
	// Line and Column start at 1, and columns count characters.
	Line, Column          int
	Selector, Declaration string
	Message, Hint         string
	// Class is the utility class that Declaration stands for, if the finding is in one.
	Class string
	// Reference is what the comment of an exemption names.
	Reference string
	// Viewports names the viewports at which the finding appears.
	Viewports []string
	// Floor has the measurements of a clamp-floor error.
	Floor *Floor
}

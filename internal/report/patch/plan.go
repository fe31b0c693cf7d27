package patch

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
)

// Plan is what some fixes would change. Making one changes no file.
type Plan struct {
	Files     []File
	LeftAlone []LeftAlone
}

// File is one file before and after its fixes.
type File struct {
	// Name is the report's name for it. Path is absolute, and has no symbolic link in it.
	Name, Path    string
	Before, After string
	Fixes         []report.Fix
}

// LeftAlone is a fix that is not written.
type LeftAlone struct {
	Fix    report.Fix
	Reason string
}

// Line says which fix it is, and why it is not written.
func (l LeftAlone) Line() string { return "left alone: " + Describe(l.Fix) + ": " + l.Reason }

// Describe gives a fix's place and its change in one line.
func Describe(fix report.Fix) string {
	change := fmt.Sprintf("%s { %s }", fix.Selector, strings.Join(fix.Declarations, "; "))
	if fix.Media != "" {
		change = fmt.Sprintf("@media %s { %s }", fix.Media, change)
	}
	switch {
	case fix.File == "":
		return change
	case fix.NewRule || fix.Line == 0:
		return fix.File + ": " + change
	}
	return fmt.Sprintf("%s:%d: %s", fix.File, fix.Line, change)
}

// Fixes gives each verified fix of the findings once, in their order. One that only findings which may be intentional
// have is left alone.
func Fixes(findings []report.Finding) (fixes []report.Fix, left []LeftAlone) {
	seen := map[string]bool{}
	for _, intentional := range []bool{false, true} {
		for _, finding := range findings {
			fix := finding.Fix
			if fix == nil || !fix.Verified || finding.MayBeIntentional != intentional {
				continue
			}
			key := fmt.Sprint(Describe(*fix), " ", fix.Column)
			switch {
			case seen[key]:
			case intentional:
				left = append(left, LeftAlone{*fix, "the finding may be intentional"})
			default:
				fixes = append(fixes, *fix)
			}
			seen[key] = true
		}
	}
	return fixes, left
}

// New reads the files that the fixes name, and works out their new content.
func New(fixes []report.Fix) *Plan {
	plan := &Plan{}
	var paths []string
	byPath := map[string][]report.Fix{}
	for _, fix := range fixes {
		path, err := realPath(fix.File)
		if err != nil || fix.File == "" {
			path = fix.File
		}
		if byPath[path] == nil {
			paths = append(paths, path)
		}
		byPath[path] = append(byPath[path], fix)
	}
	for _, path := range paths {
		if err := plan.addFile(path, byPath[path]); err != nil {
			for _, fix := range byPath[path] {
				plan.LeftAlone = append(plan.LeftAlone, LeftAlone{fix, err.Error()})
			}
		}
	}
	return plan
}

var errNoPlace = errors.New("no stylesheet or <style> block of yours has a place for it")

func (p *Plan) addFile(path string, fixes []report.Fix) error {
	if path == "" {
		return errNoPlace
	}
	switch owner := Ownership(path); owner.Kind {
	case Generated:
		return fmt.Errorf("the file is generated (%s); make the change in its source", owner.Reason)
	case Vendored:
		return fmt.Errorf("the file is a library's (%s); override the rule in a stylesheet of yours", owner.Reason)
	case Elsewhere:
		return errors.New(owner.Reason)
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file := File{Name: fixes[0].File, Path: path, Before: string(content)}
	text := strings.TrimPrefix(file.Before, byteOrderMark)
	d, err := readDocument(path, text)
	if err != nil {
		return err
	}
	e := &editor{document: d}
	for _, fix := range fixes {
		change, err := d.resolve(fix)
		if err == nil && slices.ContainsFunc(e.edits, change.repeats) {
			continue
		}
		if err == nil && slices.ContainsFunc(e.edits, change.clashesWith) {
			err = errors.New("another fix changes the same property of this rule")
		}
		if err != nil {
			p.LeftAlone = append(p.LeftAlone, LeftAlone{fix, err.Error()})
			continue
		}
		e.edits, file.Fixes = append(e.edits, change), append(file.Fixes, fix)
	}
	for _, change := range e.edits {
		e.apply(change)
	}
	if file.After = file.Before[:len(file.Before)-len(text)] + e.text; file.After != file.Before {
		p.Files = append(p.Files, file)
	}
	return nil
}

func (e *edit) sameRule(other *edit) bool {
	return e.sheet == other.sheet && e.selector == other.selector && (e.selector != "" || e.rule == other.rule)
}

func (e *edit) repeats(other *edit) bool {
	return e.sameRule(other) && e.media == other.media && slices.Equal(e.declarations, other.declarations)
}

func (e *edit) clashesWith(other *edit) bool {
	touched := slices.Concat(other.declarations, other.replaces)
	return e.sameRule(other) && slices.ContainsFunc(slices.Concat(e.declarations, e.replaces), func(mine declaration) bool {
		return slices.ContainsFunc(touched, func(theirs declaration) bool { return mine.property == theirs.property })
	})
}

package display

import (
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
)

// DiffLine is one line of a fix.
type DiffLine struct {
	// Sign is "-" for a line that goes, "+" for one that is added, and " " for one that stays.
	Sign string
	// Text has its indentation.
	Text string
}

func (l DiffLine) String() string { return l.Sign + " " + l.Text }

// Diff gives a fix as the lines of a diff. It gives none for nil.
func Diff(fix *report.Fix) (lines []DiffLine) {
	if fix == nil {
		return nil
	}
	frame, indent, replaced := " ", "", fix.Replaces
	if fix.NewRule || fix.Media != "" {
		frame, replaced = "+", nil
	}
	if fix.Media != "" {
		lines, indent = append(lines, DiffLine{"+", "@media " + fix.Media + " {"}), "  "
	}
	add := func(sign string, declarations []string) {
		for _, declaration := range declarations {
			lines = append(lines, DiffLine{sign, indent + "  " + strings.TrimRight(declaration, "; ") + ";"})
		}
	}
	lines = append(lines, DiffLine{frame, indent + fix.Selector + " {"})
	add("-", replaced)
	add("+", fix.Declarations)
	lines = append(lines, DiffLine{frame, indent + "}"})
	if fix.Media != "" {
		lines = append(lines, DiffLine{"+", "}"})
	}
	return lines
}

// FixNote says how far a fix was tried.
func FixNote(fix *report.Fix) string {
	if fix.Verified {
		return "tried in the page, and it removes the problem"
	} else if fix.CutShort {
		return "it works in the layouts that were tried; raise --fix-budget to try the rest"
	}
	return "tried only on another page that has this problem"
}

// FixPlace says where a fix goes, such as "in app.css:41". It is empty if there is no such place.
func FixPlace(fix *report.Fix) string {
	rule := report.Source{File: fix.File, Line: fix.Line}.Position()
	switch {
	case fix.File == "" && fix.Within != "":
		return "in the styles inside " + fix.Within + ", which the page's CSS does not reach"
	case fix.File == "":
		return ""
	case fix.NewRule:
		return "at the end of the stylesheet at " + rule
	case fix.Media != "":
		return "after the rule at " + rule
	}
	return "in " + rule
}

// CauseNote says how a source is known to be the cause.
func CauseNote(source *report.Source) string {
	switch source.Cause {
	case report.Declared:
		return "proved by experiment"
	case report.Missing:
		return "this declaration is missing"
	case report.BrowserDefault:
		return "the browser's default"
	}
	return "a guess"
}

// DescribeOrigin is such as "src/Header.jsx:12:5 in <Header>, class w-96". It is empty for nil.
func DescribeOrigin(origin *report.Origin) string {
	if origin == nil {
		return ""
	}
	text := report.Source{File: origin.File, Line: origin.Line, Column: origin.Column}.Position()
	if origin.Component != "" {
		text += " in <" + origin.Component + ">"
	}
	if origin.Class != "" {
		text += ", class " + origin.Class
	}
	return strings.TrimLeft(text, ", ")
}

// UntriedNote goes with the general hint of a finding that has no fix, such as "untried: the time ran out".
func UntriedNote(f report.Finding) string {
	if f.NoFix == "" {
		return "untried"
	}
	return "untried: " + f.NoFix
}

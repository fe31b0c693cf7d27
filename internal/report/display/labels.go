package display

import (
	"fmt"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
)

// Count is such as "2 errors".
func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", number, noun)
}

// Heading names a target, with the position in it if it is its own source.
func Heading(target string, source *report.Source) string {
	if source != nil && source.File == target {
		return source.Position()
	}
	return target
}

// Label is an element's selector and text.
func Label(e report.Element) string {
	if e.Text == "" {
		return e.Selector
	}
	return strings.TrimSpace(e.Selector + ` "` + e.Text + `"`)
}

// Labels lists the elements shown, and counts the rest of the total.
func Labels(shown []report.Element, total int) []string {
	var lines []string
	for _, element := range shown {
		lines = append(lines, Label(element))
	}
	if total > len(shown) {
		lines = append(lines, fmt.Sprintf("and %d more", total-len(shown)))
	}
	return lines
}

// Renderers says which have a finding. It is empty in a run with one renderer.
func Renderers(f report.Finding) string {
	if len(f.AbsentIn) > 0 {
		return "only " + strings.Join(f.Renderers, ", ") + "; not " + strings.Join(f.AbsentIn, ", ")
	}
	return strings.Join(f.Renderers, ", ")
}

var criterionNames = map[string]string{
	"1.4.4": "Resize Text", "1.4.10": "Reflow", "1.4.12": "Text Spacing", "2.4.11": "Focus Not Obscured (Minimum)", "2.5.8": "Target Size (Minimum)",
}

// Criteria names success criteria of WCAG 2.2, such as "1.4.4 Resize Text, 1.4.10 Reflow".
func Criteria(numbers []string) string {
	names := make([]string, len(numbers))
	for i, number := range numbers {
		names[i] = strings.TrimSpace(number + " " + criterionNames[number])
	}
	return strings.Join(names, ", ")
}

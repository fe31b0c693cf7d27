package report

import (
	"fmt"
	"strings"
)

func count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", number, noun)
}

func place(target string, source *Source) string {
	if source != nil && source.File == target {
		return source.position()
	}
	return target
}

// sourceDetail is what the headline has not said about the source.
func sourceDetail(target string, source *Source) string {
	switch {
	case source == nil:
		return ""
	case source.File == target || source.File == "":
		return source.Declaration
	case source.Declaration == "":
		return source.position()
	}
	return source.position() + ": " + source.Declaration
}

func (s Source) position() string {
	switch {
	case s.Line == 0:
		return s.File
	case s.Column == 0:
		return fmt.Sprintf("%s:%d", s.File, s.Line)
	}
	return fmt.Sprintf("%s:%d:%d", s.File, s.Line, s.Column)
}

func (e Element) label() string {
	if e.Text == "" {
		return e.Selector
	}
	return strings.TrimSpace(e.Selector + ` "` + e.Text + `"`)
}

func labels(shown []Element, total int) []string {
	var lines []string
	for _, element := range shown {
		lines = append(lines, element.label())
	}
	if total > len(shown) {
		lines = append(lines, fmt.Sprintf("and %d more", total-len(shown)))
	}
	return lines
}

func (f Failure) line() string {
	if f.Target == "" {
		return f.Message
	}
	return f.Target + ": " + f.Message
}

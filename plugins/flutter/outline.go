package flutter

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/koder-dev/koder-audit/geometry"
)

// entry is one node of the text tree that Flutter's diagnostics print.
type entry struct {
	// role is what its parent calls it, such as "child 2" or "offstage 1".
	role, kind, header string
	line               int
	// properties have their wrapped lines joined again. words are the quoted ones of a text span.
	properties, words []string
	children          []*entry

	// column is that of its connector, and indent that of its properties.
	column, indent int
}

const rules = " │╎║╘═╦╚"

var (
	rootPattern    = regexp.MustCompile(`^(.*?)(_?\w*RenderView|SemanticsNode)#(?:0|[0-9a-f]{5})\b`)
	branchPattern  = regexp.MustCompile(`^([ │╎]*)[├└╎][─╌]+(.*)`)
	headerPattern  = regexp.MustCompile(`^(?:([^:#]*): )?([\w$]+)(?:<.*>)?#[0-9a-f]+`)
	closingPattern = regexp.MustCompile(`^ *└[─╌]no \w+ \w+`)
	logPrefix      = regexp.MustCompile(`^.*?\bflutter\s*(?:\(\s*\d+\))?\s*: ?`)
	numberPattern  = regexp.MustCompile(`-?\d+\.\d+(?:e[+-]?\d+)?|-?Infinity`)
)

func parseOutline(text string) (*entry, error) {
	var open []*entry
	var root *entry
	logged, ended, last := false, false, ""
	count, number := 0, 0
	for line := range strings.Lines(text) {
		line, number = strings.TrimRight(line, " \r\n"), number+1
		prefix := logPrefix.FindString(line)
		if logged || root == nil {
			line = line[len(prefix):]
		}
		if match := rootPattern.FindStringSubmatch(line); match != nil && match[1] == "" {
			if root != nil {
				return nil, fmt.Errorf("a second tree starts on line %d: keep one dump in each file", number)
			}
			root = &entry{kind: match[2], header: line, line: number, column: -1}
			open, logged, last = []*entry{root}, prefix != "", line
			continue
		}
		if root == nil || ended || line == "" || logged && prefix == "" {
			continue
		}
		if ended = !strings.HasPrefix(line, " "); ended {
			continue
		}
		last = line
		branch := branchPattern.FindStringSubmatch(line)
		if branch == nil {
			open[len(open)-1].addProperty(line)
			continue
		}
		child := &entry{header: branch[2], line: number, column: utf8.RuneCountInString(branch[1])}
		for open[len(open)-1].column >= child.column {
			open = open[:len(open)-1]
		}
		if header := headerPattern.FindStringSubmatch(child.header); header != nil {
			child.role, child.kind = header[1], header[2]
			open[len(open)-1].children = append(open[len(open)-1].children, child)
		}
		if open, count = append(open, child), count+1; count >= geometry.MaxNodes || len(open) >= geometry.MaxDepth {
			return nil, fmt.Errorf("it has more than %d nodes, or is nested %d deep, which are the limits", geometry.MaxNodes, geometry.MaxDepth)
		}
	}
	if root == nil {
		return nil, errors.New("it is not the output of debugDumpRenderTree or debugDumpSemanticsTree: check the file and --renderer")
	}
	// A line that runs down leads to a node that is still to come.
	expectsMore := strings.ContainsAny(last, "│╎║├╦└") && !closingPattern.MatchString(last)
	if expectsMore || !utf8.ValidString(last) || strings.HasSuffix(last, "\ufffd") || len(root.children) == 0 {
		return nil, truncatedError(number)
	}
	return root, nil
}

func truncatedError(line int) error {
	return fmt.Errorf("it is cut short at line %d: take the dump again, and see that the log drops no lines", line)
}

func (e *entry) addProperty(line string) {
	text := strings.TrimLeft(line, rules)
	indent := utf8.RuneCountInString(line) - utf8.RuneCountInString(text)
	switch {
	case text == "":
	case strings.ContainsAny(line[:len(line)-len(text)], "║╦"):
		if strings.HasPrefix(text, `"`) {
			e.words = append(e.words, strings.Trim(text, `"`))
		}
	case len(e.properties) > 0 && indent > e.indent:
		// No property that is read comes near this length, and joining without end would be slow.
		if last := &e.properties[len(e.properties)-1]; len(*last) < 4096 {
			*last += " " + text
		}
	default:
		e.properties, e.indent = append(e.properties, text), indent
	}
}

// get gives what follows the prefix in the first property that has it.
func (e *entry) get(prefix string) string {
	for _, property := range e.properties {
		if value, found := strings.CutPrefix(property, prefix); found {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

func numbers(text string) (all []float64) {
	for _, word := range numberPattern.FindAllString(text, -1) {
		value, _ := strconv.ParseFloat(word, 64)
		all = append(all, value)
	}
	return all
}

// pair reads the two numbers that follow a word, as in "offset=Offset(8.0, 0.0)".
func pair(text, word string) (geometry.Point, bool) {
	_, rest, _ := strings.Cut(text, word)
	rest, _, closed := strings.Cut(rest, ")")
	if values := numbers(rest); closed && len(values) == 2 {
		return geometry.Point(values), true
	}
	return geometry.Point{}, false
}

// single reads the number that follows a word, or gives 0.
func single(text, word string) float64 {
	_, rest, _ := strings.Cut(text, word)
	if at := numberPattern.FindStringIndex(rest); at != nil && at[0] == 0 {
		return numbers(rest[:at[1]])[0]
	}
	return 0
}

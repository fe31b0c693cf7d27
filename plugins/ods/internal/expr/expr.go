// Package expr works out the small languages of a spec: formulas, conditions, computed fields and aggregates.
package expr

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Lookup gives a field's value, which is empty when it is not set.
type Lookup func(field string) string

var (
	referencePattern  = regexp.MustCompile(`\{[^{}\s()]+\}`)
	comparisonPattern = regexp.MustCompile(`^(.*?)\s*(==|!=)\s*(.*)$`)
	ternaryPattern    = regexp.MustCompile(`^(\S*?)\s*(==|!=|<=|>=|<|>)\s*(\S*?)\s*\?\s*'([^']*)'\s*:\s*'([^']*)'$`)
	aggregatePattern  = regexp.MustCompile(`(?i)\{(COUNT|SUM|AVG|MIN|MAX|PCT)\(([^,(){}]+)(?:,([^,=(){}]+)([,=][^{}]*)?)?\)\}`)
)

// Substitute replaces each {field}.
func Substitute(text string, value Lookup) string {
	return referencePattern.ReplaceAllStringFunc(text, func(reference string) string { return value(reference[1 : len(reference)-1]) })
}

// Formula is empty while any field that it names is.
func Formula(text string, numeric bool, value Lookup) string {
	complete := true
	text = Substitute(text, func(field string) string {
		found := value(field)
		complete = complete && found != ""
		return found
	})
	switch {
	case !complete:
		return ""
	case numeric:
		return Arithmetic(text)
	}
	return text
}

// Holds tests a component's "visible". Values are put in after parsing, so that none is taken for an operator.
func Holds(condition string, value Lookup) bool {
	condition = strings.TrimSpace(condition)
	operand := func(text string) string { return Substitute(unquote(text), value) }
	if match := comparisonPattern.FindStringSubmatch(condition); match != nil {
		return (operand(match[1]) == operand(match[3])) == (match[2] == "==")
	}
	rest, negated := strings.CutPrefix(condition, "!")
	return slices.Contains([]string{"", "false", "0"}, operand(rest)) == negated
}

func unquote(text string) string {
	text = strings.TrimSpace(text)
	if last := len(text) - 1; last > 0 && text[0] == text[last] && (text[0] == '\'' || text[0] == '"') {
		return text[1:last]
	}
	return text
}

// Timestamp is the format in which times are stored.
func Timestamp(now time.Time) string { return now.UTC().Format("2006-01-02T15:04:05.000Z") }

// Computed works out a computed field: NOW, a ternary, arithmetic or plain text, whichever applies first.
func Computed(expression string, now time.Time, value Lookup) string {
	text := Substitute(expression, value)
	if strings.EqualFold(strings.TrimSpace(text), "NOW") {
		return Timestamp(now)
	}
	match := ternaryPattern.FindStringSubmatch(strings.TrimSpace(text))
	switch {
	case match == nil:
		return cmp.Or(Arithmetic(text), text)
	case compares(unquote(match[1]), match[2], unquote(match[3])):
		return match[4]
	}
	return match[5]
}

func compares(left, operator, right string) bool {
	if operator == "==" || operator == "!=" {
		return (left == right) == (operator == "==")
	}
	a, aSound := Number(left)
	b, bSound := Number(right)
	return aSound && bSound && map[string]bool{"<": a < b, "<=": a <= b, ">": a > b, ">=": a >= b}[operator]
}

// Aggregates replaces each {FN(source, field=value)}. column gives a field's cell in every row of a source.
func Aggregates(text string, column func(source, field string) []string) string {
	return aggregatePattern.ReplaceAllStringFunc(text, func(call string) string {
		match := aggregatePattern.FindStringSubmatch(call)
		cells := column(strings.TrimSpace(match[2]), strings.TrimSpace(match[3]))
		all := len(cells)
		if match[4] != "" {
			cells = slices.DeleteFunc(cells, func(cell string) bool { return cell != strings.TrimSpace(match[4][1:]) })
		}
		if function := strings.ToLower(match[1]); function != "pct" {
			return Format(Reduce(function, cells))
		}
		return Format(100 * float64(len(cells)) / float64(max(all, 1)))
	})
}

// Reduce applies count, sum, avg, min or max. All but the first skip the cells that are not numbers.
func Reduce(function string, cells []string) float64 {
	var numbers []float64
	sum := 0.0
	for _, cell := range cells {
		if number, ok := Number(cell); ok {
			numbers, sum = append(numbers, number), sum+number
		}
	}
	switch {
	case function == "count":
		return float64(len(cells))
	case len(numbers) == 0:
		return 0
	case function == "avg":
		return sum / float64(len(numbers))
	case function == "min":
		return slices.Min(numbers)
	case function == "max":
		return slices.Max(numbers)
	}
	return sum
}

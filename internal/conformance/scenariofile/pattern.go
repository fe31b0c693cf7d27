package scenariofile

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v4"

	"github.com/koder-dev/koder-audit/internal/conformance/match"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

type (
	// record holds the fields of a row or a form, where a known one that is missing is blank.
	record struct {
		fields object
		known  []string
	}
	// unordered is a list whose order ODS leaves open.
	unordered []any
)

// matcher compares what a step expects with what the driver reports.
type matcher struct {
	variables map[string]string
	// mistake says why a pattern could fit no value at its place, so that $not must not pass it.
	mistake string
	// choices counts the rows that were tried for a new variable.
	choices int
}

// maxChoices ends a search that could take as long as the factorial of a list's length.
const maxChoices = 2000

// operator is empty for a pattern that has none.
func operator(pattern *node) (name string, argument *node) {
	if isMap(pattern) && len(pattern.Content) == 2 && strings.HasPrefix(pattern.Content[0].Value, "$") {
		return split(pattern)
	}
	return "", nil
}

func (r record) MarshalJSON() ([]byte, error) { return []byte(show(r.fields)), nil }

func asList(value any) (list []any, ok bool) {
	if list, ok := value.(unordered); ok {
		return list, true
	}
	list, ok = value.([]any)
	return list, ok
}

func asMap(value any) (fields object, ok bool) {
	if r, ok := value.(record); ok {
		return r.fields, true
	}
	fields, ok = value.(object)
	return fields, ok
}

// check sets the variables that the pattern is the first to use. Its error leads as far as the maps in the pattern go.
func (m *matcher) check(path string, pattern *node, actual any) error {
	m.mistake, m.choices = "", 0
	if fields, ok := asMap(actual); ok && isMap(pattern) {
		if name, _ := operator(pattern); name == "" {
			return eachMember(pattern, func(key string, inner *node) error {
				if !m.mayHave(actual, key) {
					return &Mismatch{at(path) + m.mistake, "one with " + show(key), "only " + show(slices.Sorted(maps.Keys(fields)))}
				}
				return m.check(strings.TrimPrefix(path+"."+key, "."), inner, fields[key])
			})
		}
	}
	expected := m.expected(pattern)
	if m.fits(pattern, actual) {
		return nil
	}
	what := at(path)
	if _, anyOrder := actual.(unordered); anyOrder && len(pattern.Content) > 1 {
		what += " (in any order)"
	}
	return &Mismatch{what + m.mistake, show(expected), show(project(pattern, actual))}
}

func at(path string) string {
	if path == "" {
		return ""
	}
	return ", at " + path
}

// mayHave keeps a misspelt key from passing as a blank.
func (m *matcher) mayHave(actual any, key string) bool {
	fields, _ := asMap(actual)
	_, has := fields[key]
	r, _ := actual.(record)
	if has = has || slices.Contains(r.known, key); !has {
		known := slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(r.known), maps.Keys(fields)))))
		m.mistake = ", where there is no key " + show(key) + suggestion(key, known)
	}
	return has
}

var shapes = map[yaml.Kind]string{yaml.MappingNode: "a map of keys", yaml.SequenceNode: "a list", yaml.ScalarNode: "text"}

// hasShape does not count it as a mistake if the value is null, or the pattern is blank.
func (m *matcher) hasShape(kind yaml.Kind, isBlank bool, actual any) bool {
	shape := yaml.ScalarNode
	if _, ok := asList(actual); ok {
		shape = yaml.SequenceNode
	} else if _, ok := asMap(actual); ok {
		shape = yaml.MappingNode
	}
	if shape != kind && actual != nil && !isBlank {
		m.mistake = ", where the pattern is " + shapes[kind] + " but the value is " + shapes[shape]
		if shape == yaml.SequenceNode {
			m.mistake += ": to look for an item, use $contains"
		}
	}
	return shape == kind
}

// wouldFit sets no variable.
func (m *matcher) wouldFit(pattern *node, actual any) bool {
	before := maps.Clone(m.variables)
	defer func() { m.variables = before }()
	return m.fits(pattern, actual)
}

func (m *matcher) fits(pattern *node, actual any) bool {
	if name, argument := operator(pattern); name != "" {
		return m.satisfies(name, argument, actual)
	}
	if !m.hasShape(pattern.Kind, pattern.Kind == yaml.ScalarNode && textOf(pattern) == "", actual) {
		return false
	}
	switch pattern.Kind {
	case yaml.MappingNode:
		// Every key is tried, so that a mistake in any is seen.
		fields, ok := asMap(actual)
		for key, inner := range members(pattern) {
			ok = m.mayHave(actual, key.Value) && m.fits(inner, fields[key.Value]) && ok
		}
		return ok
	case yaml.SequenceNode:
		if list, anyOrder := actual.(unordered); anyOrder {
			return m.fitsInAnyOrder(pattern.Content, list)
		}
		return slices.EqualFunc(pattern.Content, actual.([]any), m.fits)
	}
	return driverwire.Text(actual) == textOf(pattern)
}

func (m *matcher) satisfies(operator string, argument *node, actual any) bool {
	text, isText := driverwire.Text(actual), func() bool { return m.hasShape(yaml.ScalarNode, false, actual) }
	list, isList := asList(actual)
	commit := func(pattern *node, actual any) bool { return m.wouldFit(pattern, actual) && m.fits(pattern, actual) }
	switch operator {
	case "$not":
		earlier := m.mistake
		m.mistake = ""
		holds := !m.wouldFit(argument, actual) && m.mistake == ""
		m.mistake = cmp.Or(m.mistake, earlier)
		return holds
	case "$oneOf":
		return slices.ContainsFunc(argument.Content, func(choice *node) bool { return commit(choice, actual) })
	case "$anyOrder":
		return m.hasShape(yaml.SequenceNode, false, actual) && m.fitsInAnyOrder(argument.Content, list)
	case "$contains":
		if isList {
			return slices.ContainsFunc(list, func(element any) bool { return commit(argument, element) })
		}
		return isText() && m.hasShape(argument.Kind, false, text) && strings.Contains(text, textOf(argument))
	case "$matches":
		// The schema has checked the expression.
		return isText() && regexp.MustCompile(argument.Value).MatchString(text)
	case "$time":
		expected, _ := time.Parse(time.RFC3339, argument.Value)
		got, err := time.Parse(time.RFC3339, text)
		return isText() && err == nil && got.Equal(expected)
	}
	return isText() && m.bind(argument.Value, text)
}

// bind gives a new variable a value that is not blank and that no other has.
func (m *matcher) bind(name, text string) bool {
	if known, set := m.variables[name]; set {
		return known == text
	} else if text == "" || slices.Contains(slices.Collect(maps.Values(m.variables)), text) {
		return false
	}
	m.variables[name] = text
	return true
}

// fitsInAnyOrder searches only for the patterns that set a variable, since the choice for one may rule out another.
func (m *matcher) fitsInAnyOrder(patterns []*node, list []any) bool {
	if len(patterns) != len(list) || !match.Pairs(len(list), func(i, j int) bool { return m.wouldFit(patterns[i], list[j]) }) {
		return false
	}
	i := slices.IndexFunc(patterns, m.setsVariable)
	if i < 0 {
		return true
	}
	before := m.variables
	for j := range list {
		if m.choices++; m.choices > maxChoices {
			m.mistake = ", where too many rows could set the variables: give each row a value that tells it apart"
			break
		}
		m.variables = maps.Clone(before)
		if m.fits(patterns[i], list[j]) && m.fitsInAnyOrder(slices.Delete(slices.Clone(patterns), i, i+1), slices.Delete(slices.Clone(list), j, j+1)) {
			return true
		}
	}
	m.variables = before
	return false
}

func (m *matcher) setsVariable(pattern *node) bool {
	if name, argument := operator(pattern); name == "$var" {
		return m.variables[argument.Value] == ""
	}
	return slices.ContainsFunc(pattern.Content, m.setsVariable)
}

// expected is a pattern for a report, with the values of the variables that are set.
func (m *matcher) expected(pattern *node) any {
	switch name, argument := operator(pattern); {
	case name == "$var" && !m.setsVariable(pattern):
		return m.variables[argument.Value]
	case name == "$var":
		return "a value that is not blank, and that no other variable has"
	case isMap(pattern):
		fields := object{}
		for key, inner := range members(pattern) {
			fields[key.Value] = m.expected(inner)
		}
		return fields
	case pattern.Kind == yaml.SequenceNode:
		list := []any{}
		for _, element := range pattern.Content {
			list = append(list, m.expected(element))
		}
		return list
	}
	return toJSON(pattern)
}

// project cuts a value down to the keys that a pattern names, for a report.
func project(pattern *node, actual any) any { return projectAll([]*node{pattern}, actual) }

func projectAll(patterns []*node, actual any) any {
	inner := map[string][]*node{}
	var plain []*node
	for i := 0; i < len(patterns); i++ {
		if name, argument := operator(patterns[i]); name != "" {
			patterns = append(slices.Clip(patterns), argument)
		} else if patterns[i].Kind == yaml.SequenceNode {
			patterns = append(slices.Clip(patterns), patterns[i].Content...)
		} else {
			plain = append(plain, patterns[i])
			for key, value := range members(patterns[i]) {
				inner[key.Value] = append(inner[key.Value], value)
			}
		}
	}
	if list, ok := asList(actual); ok {
		projected := []any{}
		for _, element := range list {
			projected = append(projected, projectAll(plain, element))
		}
		return projected
	} else if fields, ok := asMap(actual); ok && len(inner) > 0 {
		projected := object{}
		for key, patterns := range inner {
			if value, has := fields[key]; has {
				projected[key] = projectAll(patterns, value)
			}
		}
		return projected
	}
	return actual
}

package config

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/koder-dev/koder-audit/internal/report/spelling"
)

// expect never quotes the value, which may be a secret.
func (f *File) expect(v *value, kind unstable.Kind, what string) bool {
	if v != nil && v.kind != kind {
		f.fail(v, "%s must be %s", v.key, what)
	}
	return v.is(kind)
}

// entries gives the values of a table whose keys are the user's own.
func (f *File) entries(v *value) []*value {
	if !f.expect(v, unstable.Table, "a table") {
		return nil
	}
	return v.children
}

func (f *File) checkKeys(table *value, known ...string) {
	for _, v := range f.entries(table) {
		if !slices.Contains(known, v.key) {
			f.fail(v, "unknown key %q in %s: %s", v.key, table.key, spelling.Suggest(v.key, known))
		}
	}
}

func (f *File) require(table *value, example string, keys ...string) {
	for _, key := range keys {
		if v := table.get(key); v == nil || v.is(unstable.String) && strings.TrimSpace(v.text) == "" {
			f.fail(table, "%s needs %s, as in %s", table.key, key, example)
		}
	}
}

// items takes a lone value as a list of one.
func items(v *value) []*value {
	switch {
	case v == nil:
		return nil
	case v.kind == unstable.Array:
		return v.children
	}
	return []*value{v}
}

func (f *File) flag(v *value) bool {
	return f.expect(v, unstable.Bool, "true or false, without quotes") && v.text == "true"
}

func (f *File) number(v *value, minimum, maximum int) int {
	what := fmt.Sprintf("a whole number from %d to %d", minimum, maximum)
	if !f.expect(v, unstable.Integer, what) {
		return 0
	}
	number, _ := strconv.ParseInt(v.text, 0, 0)
	if int(number) < minimum || int(number) > maximum {
		f.fail(v, "%s must be %s", v.key, what)
	}
	return int(number)
}

// choice reads one of a few words, in any letter case.
func (f *File) choice(v *value, what string, known []string) string {
	word := strings.ToLower(strings.TrimSpace(f.text(v)))
	if v != nil && !slices.Contains(known, word) {
		f.fail(v, "unknown %s %q: %s", what, word, spelling.Suggest(word, known))
	}
	return word
}

var variablePattern = regexp.MustCompile(`\$\$\{|\$\{[A-Za-z_]\w*\}|\$\{`)

// text reads a string that reports may show, and that can therefore hold no secret.
func (f *File) text(v *value) string {
	return f.expand(v, func(name string) string {
		f.fail(v, "%s cannot hold ${%s}: variables are secrets, for logins, targets and what steps type", v.key, name)
		return ""
	})
}

// secretText reads a string in which ${NAME} stands for an environment variable.
func (f *File) secretText(v *value) string {
	return f.expand(v, func(name string) string {
		// CI systems pass a missing secret as an empty string, and a secret read from a file ends in a line break.
		text := strings.TrimRight(os.Getenv(name), "\r\n")
		if text == "" {
			f.fail(v, "the environment variable %s is not set, or is empty: set it", name)
		}
		f.secrets = append(f.secrets, Secret{Variable: name, Text: text})
		return text
	})
}

func (f *File) expand(v *value, lookup func(name string) string) string {
	if !f.expect(v, unstable.String, "text in quotes") {
		return ""
	}
	return variablePattern.ReplaceAllStringFunc(v.text, func(match string) string {
		switch match {
		case "$${":
		case "${":
			f.fail(v, "%s has a ${ that names no variable: write ${NAME}, or $${ for the two characters", v.key)
		default:
			return lookup(match[2 : len(match)-1])
		}
		return "${"
	})
}

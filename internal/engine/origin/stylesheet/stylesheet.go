// Package stylesheet finds a declaration of generated CSS in the CSS, SCSS, Less or component that it was written in.
package stylesheet

import (
	"path/filepath"
	"regexp"
	"strings"
)

// Sheet lists the declarations of a text, in their order.
type Sheet struct {
	Declarations []*Declaration
	// module is set if a build renames its classes.
	module bool
}

// Declaration is one property and its value.
type Declaration struct {
	Name, Value string
	// Offset is the byte at which it starts.
	Offset int
	block  *block
}

// block is a rule, an at-rule or a mixin.
type block struct {
	prelude      string
	parent       *block
	declarations []*Declaration
}

const maxNesting = 64

var (
	declarationPattern = regexp.MustCompile(`(?s)^([a-zA-Z-][\w-]*)\s*:(.*?)(?:!\s*important\s*)?$`)
	styleElement       = regexp.MustCompile(`(?is)<style\b([^>]*)>(.*?)</style\s*>`)
	moduleAttribute    = regexp.MustCompile(`\smodule\b`)
	blockComment       = regexp.MustCompile(`(?s)/\*.*?\*/`)
)

// Parse reads a file of the kind that its name says. Of a page or a component, it reads the style elements.
func Parse(name, text string) *Sheet {
	sheet := &Sheet{module: strings.Contains(filepath.Base(name), ".module.")}
	switch extension := strings.ToLower(filepath.Ext(name)); extension {
	case ".vue", ".svelte", ".astro", ".html", ".htm":
		for _, at := range styleElement.FindAllStringSubmatchIndex(text, -1) {
			attributes := text[at[2]:at[3]]
			sheet.module = sheet.module || moduleAttribute.MatchString(attributes)
			sheet.scan(text[:at[5]], at[4], strings.Contains(attributes, "lang"))
		}
	default:
		sheet.scan(text, 0, extension != ".css")
	}
	return sheet
}

// scan is written by hand, since no CSS parser takes the line comments and interpolation of SCSS and Less.
func (s *Sheet) scan(text string, from int, lineComments bool) {
	var open *block
	start, depth := -1, 0
	for at := from; at < len(text) && depth <= maxNesting; at++ {
		rest := text[at:]
		switch letter := rest[0]; {
		case strings.HasPrefix(rest, "/*"):
			at = endOf(text, at+2, "*/")
		case lineComments && strings.HasPrefix(rest, "//"):
			at = endOf(text, at, "\n")
		case letter == '{':
			open, depth = &block{prelude: statement(text, start, at), parent: open}, depth+1
			start = -1
		case letter == ';' || letter == '}':
			s.add(open, statement(text, start, at), start)
			if start = -1; letter == '}' && open != nil {
				open, depth = open.parent, depth-1
			}
		case letter > ' ':
			if start < 0 {
				start = at
			}
			at = endOfToken(text, at)
		}
	}
}

func statement(text string, start, end int) string {
	if start < 0 {
		return ""
	}
	return strings.TrimSpace(blockComment.ReplaceAllString(text[start:end], ""))
}

// endOfToken gives the last byte of a token in which braces and semicolons mean nothing.
func endOfToken(text string, at int) int {
	switch rest := text[at:]; {
	case rest[0] == '\\':
		return at + 1
	case rest[0] == '"' || rest[0] == '\'':
		for at++; at < len(text) && text[at] != rest[0] && text[at] != '\n'; at++ {
			if text[at] == '\\' {
				at++
			}
		}
	case strings.HasPrefix(rest, "#{") || strings.HasPrefix(rest, "@{"):
		return endOf(text, at, "}")
	case strings.HasPrefix(rest, "url(") && !strings.HasPrefix(rest, `url("`) && !strings.HasPrefix(rest, "url('"):
		return endOf(text, at, ")")
	}
	return at
}

func endOf(text string, from int, ending string) int {
	if length := strings.Index(text[from:], ending); length >= 0 {
		return from + length + len(ending) - 1
	}
	return len(text)
}

func (s *Sheet) add(within *block, text string, offset int) {
	if match := declarationPattern.FindStringSubmatch(text); match != nil && within != nil {
		added := &Declaration{Name: strings.ToLower(match[1]), Value: strings.TrimSpace(match[2]), Offset: offset, block: within}
		s.Declarations, within.declarations = append(s.Declarations, added), append(within.declarations, added)
	}
}

// At gives the declaration that starts at a byte, or nil.
func (s *Sheet) At(offset int) *Declaration {
	for _, each := range s.Declarations {
		if each.Offset == offset {
			return each
		}
	}
	return nil
}

// StartsWith reports whether a text starts with a declaration of the property.
func StartsWith(text, name string) bool {
	return len(text) > len(name) && strings.EqualFold(text[:len(name)], name) && strings.HasPrefix(strings.TrimLeft(text[len(name):], " \t"), ":")
}

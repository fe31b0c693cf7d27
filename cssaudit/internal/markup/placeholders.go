package markup

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// masker overwrites a template's expressions with placeholders of the same length. Their quotes and angle brackets then
// cannot mislead the HTML tokenizer, and offsets do not change.
type masker struct {
	*Document
	// source is the file before masking, with each CR as an LF.
	source  string
	dialect Dialect
	// resume holds, for an opening delimiter, the offset before which it is known to open nothing.
	resume map[string]int
}

type delimiters struct {
	open, close string
	comment     bool
}

// serverTags are those of Go, Handlebars, Jinja, Liquid, ERB and PHP, whose templates are often named .html.
var serverTags = []delimiters{
	{"{{!--", "--}}", true}, {"{{/*", "*/}}", true}, {"{{- /*", "*/ -}}", true}, {"{# ", "#}", true},
	{"{{", "}}", false}, {"{%", "%}", false}, {"<%", "%>", false}, {"<?", "?>", false},
}

func (m *masker) mask() {
	styleEnd := 0
	for at := 0; at < len(m.source); {
		next := strings.IndexAny(m.source[at:], "<{/")
		if next < 0 {
			return
		}
		at += next
		switch rest := m.source[at:]; {
		case at >= styleEnd && strings.HasPrefix(rest, "<!--"):
			at = m.after(at+2, "-->")
		case at >= styleEnd && opensTag(rest, "<script"):
			at = m.closingTag(at, "</script")
		case at >= styleEnd && opensTag(rest, "<style"):
			styleEnd = m.closingTag(at, "</style")
			if at++; m.dialect != HTML {
				at = styleEnd
			}
		default:
			at = max(at+1, m.expression(at))
		}
	}
}

// expression masks what opens at the offset, if anything does, and returns its end.
func (m *masker) expression(at int) (end int) {
	switch m.dialect {
	case HTML, Vue:
		return m.serverTag(at)
	case Templ:
		if m.source[at] == '/' {
			return m.goComment(at)
		}
		// Any other brace opens a block of Go, with markup inside it.
		if at == 0 || m.source[at-1] != '=' {
			return 0
		}
	}
	if m.source[at] != '{' {
		return 0
	}
	if end = m.closingBrace(at); end < 0 {
		m.unread(at, "this { is never closed, so the markup after it was not read")
		return m.fill(at, len(m.source), ' ')
	}
	return m.fill(at, end, syntax.Placeholder)
}

var startOfStyle = regexp.MustCompile(`(?i)<style|\sstyle=`)

func (m *masker) serverTag(at int) (end int) {
	for _, tag := range serverTags {
		if !strings.HasPrefix(m.source[at:], tag.open) || at < m.resume[tag.open] {
			continue
		}
		end = m.after(at+len(tag.open), tag.close)
		body := m.source[at:end]
		switch {
		case !strings.HasSuffix(body, tag.close):
		case tag.comment:
			return m.fill(at, end, ' ')
		// In HTML, an opening delimiter may be ordinary text, and must not hide the CSS after it.
		case m.dialect == Vue || !startOfStyle.MatchString(body):
			return m.fill(at, end, syntax.Placeholder)
		}
		m.resume[tag.open] = end
	}
	return 0
}

func (m *masker) goComment(at int) (end int) {
	before := strings.TrimRight(m.source[:at], " \t")
	switch {
	case before != "" && !strings.HasSuffix(before, "\n"):
	case strings.HasPrefix(m.source[at:], "//"):
		return m.fill(at, m.after(at, "\n"), ' ')
	case strings.HasPrefix(m.source[at:], "/*"):
		return m.fill(at, m.after(at, "*/"), ' ')
	}
	return 0
}

// closingBrace gives the offset after the end of an expression in JavaScript or Go, or -1.
func (m *masker) closingBrace(at int) int {
	for depth := 0; at < len(m.source); at++ {
		switch rest := m.source[at:]; {
		case rest[0] == '{':
			depth++
		case rest[0] == '}':
			if depth--; depth == 0 {
				return at + 1
			}
		case rest[0] == '\\':
			at++
		case rest[0] == '"' || rest[0] == '\'' || rest[0] == '`':
			at += stringLength(rest)
		case strings.HasPrefix(rest, "//"):
			at = m.after(at, "\n") - 1
		case strings.HasPrefix(rest, "/*"):
			at = m.after(at, "*/") - 1
		}
	}
	return -1
}

// stringLength is the index of the closing quote. It is 0 for a lone quote, such as one in a regular expression.
func stringLength(text string) int {
	for i := 1; i < len(text) && (text[i] != '\n' || text[0] == '`'); i++ {
		switch text[i] {
		case text[0]:
			return i
		case '\\':
			i++
		}
	}
	return 0
}

// after gives the offset past the next mark, or the end of the file.
func (m *masker) after(at int, mark string) int {
	if found := strings.Index(m.source[at:], mark); found >= 0 {
		return at + found + len(mark)
	}
	return len(m.source)
}

func (m *masker) closingTag(at int, tag string) int {
	for at < len(m.source) {
		if at = m.after(at, "</"); opensTag(m.source[at-len("</"):], tag) {
			break
		}
	}
	return at
}

func opensTag(text, tag string) bool {
	return len(text) > len(tag) && strings.EqualFold(text[:len(tag)], tag) && strings.IndexByte("> \t\r\n", text[len(tag)]) >= 0
}

func (d *Document) fill(start, end int, filler byte) int {
	copy(d.Text[start:end], bytes.Repeat([]byte{filler}, end-start))
	return end
}

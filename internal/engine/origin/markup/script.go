package markup

import (
	"regexp"
	"strings"
)

const (
	maxDepth = 200
	// maxNotTags bounds the time that a file which is not JSX can take.
	maxNotTags = 200
)

// braces reads from "{" to its "}", and gives the code between them.
func (s *scanner) braces(within *Tag) string {
	s.at++
	start := s.at
	s.script(within)
	return strings.TrimSuffix(s.text[start:s.at], "}")
}

// script reads JavaScript or TypeScript, up to and with the "}" that closes it.
func (s *scanner) script(within *Tag) {
	if s.depth++; s.depth > maxDepth {
		s.at = len(s.text)
	}
	defer func() { s.depth-- }()
	// codeEnd is the end of the last token that was not a comment.
	for codeEnd := s.at; s.at < len(s.text); {
		if s.skipSpace(); s.skipComment() || s.at == len(s.text) {
			continue
		}
		switch letter := s.text[s.at]; {
		case letter == '}':
			s.at++
			return
		case letter == '{':
			s.braces(within)
		case letter == '"' || letter == '\'' || letter == '`' || letter == '/' && startsValue(s.text[:codeEnd]):
			s.literal(within)
		case s.syntax == jsx && (s.seesTag() || s.sees("<>")) && startsValue(s.text[:codeEnd]) && s.tryElement(within):
		default:
			s.at++
		}
		codeEnd = s.at
	}
}

func (s *scanner) skipComment() bool {
	switch {
	case s.sees("//"):
		s.skipPast("\n")
	case s.sees("/*"):
		s.skipPast("*/")
	default:
		return false
	}
	return true
}

var beforeValue = regexp.MustCompile(`(?:^|[(,=:?&|{\[;!]|=>|\b(?:return|default|yield|else))$`)

// startsValue reports whether what follows some code is a value, rather than an operator.
func startsValue(code string) bool {
	return beforeValue.MatchString(code[max(0, len(code)-len(" default")):])
}

// literal reads a string, a template or a regular expression.
func (s *scanner) literal(within *Tag) {
	quote, inSet := s.text[s.at], false
	for s.at++; s.at < len(s.text); {
		letter := s.text[s.at]
		s.at++
		switch {
		case letter == '\\':
			s.at = min(s.at+1, len(s.text))
		case letter == quote && !inSet, letter == '\n' && quote != '`':
			return
		case quote == '/' && (letter == '[' || letter == ']'):
			inSet = letter == '['
		case quote == '`' && letter == '$' && s.sees("{"):
			s.braces(within)
		}
	}
}

// tryElement leaves the scanner as it was if the "<" starts something else, such as type parameters.
func (s *scanner) tryElement(within *Tag) bool {
	start, count := s.at, len(s.tags)
	if s.notTags[start] || len(s.notTags) > maxNotTags {
		return false
	}
	if s.element(within) {
		return true
	}
	s.at, s.tags, s.notTags[start] = start, s.tags[:count], true
	return false
}

func (s *scanner) element(parent *Tag) bool {
	s.depth++
	defer func() { s.depth-- }()
	tag, selfClosed := s.openTag(parent)
	if tag == nil || selfClosed {
		return selfClosed
	}
	for s.at < len(s.text) && s.depth <= maxDepth {
		switch {
		case s.sees("</"):
			s.at += len("</")
			name := s.takeUntil(space + ">")
			s.skipPast(">")
			return name == tag.Name
		case s.sees("<"):
			if !s.element(tag) {
				return false
			}
		case s.sees("{"):
			s.braces(tag)
		default:
			s.takeText(tag)
		}
	}
	return false
}

func (s *scanner) skipTypeArguments() {
	for depth := 0; s.at < len(s.text); {
		if s.sees("<") {
			depth++
		} else if s.sees(">") && s.text[s.at-1] != '=' {
			depth--
		}
		if s.at++; depth == 0 {
			return
		}
	}
}

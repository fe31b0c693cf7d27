package markup

import (
	"regexp"
	"strings"

	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

var (
	tagStart = regexp.MustCompile(`^<[A-Za-z_$>]`)
	// typeParameters are those of a function, as in <T,>(x: T) or <T extends U>(x: T).
	typeParameters = regexp.MustCompile(`^<(?:const\s+)?\w+(?:\s*[,=]|\s+extends\s|>\(\w*\??[:)])`)
)

// tryElement reads an element, or reads nothing if it is not one.
func (s *script) tryElement() bool {
	if !s.jsx || !tagStart.MatchString(s.near()) || typeParameters.MatchString(s.near()) {
		return false
	}
	start, classes, comments := s.at, len(s.Classes), len(s.Comments)
	if s.element() {
		return true
	}
	s.at, s.Classes, s.Comments = start, s.Classes[:classes], s.Comments[:comments]
	if s.falseStarts++; s.falseStarts == maxFalseStarts {
		s.jsx = false
		s.unread(start, "too many tags are never closed, so the classes of the tags after this were not read")
	}
	return false
}

func (s *script) element() (closed bool) {
	s.depth++
	defer func() { s.depth-- }()
	list := &ClassList{Span: syntax.Span{Start: s.at}}
	s.at++
	list.Element = s.name("-:")
	if s.depth > syntax.MaxDepth || !s.attributes(list) {
		return false
	}
	list.End = s.at
	if s.addClasses(list); strings.HasSuffix(s.text[:s.at], "/>") {
		return true
	}
	for {
		next := strings.IndexAny(s.rest(), "<{")
		if next < 0 {
			return false
		}
		switch s.at += next; {
		case s.text[s.at] == '{':
			s.at++
			s.code(nil, '}')
		case strings.HasPrefix(s.rest(), "</"):
			s.at += len("</")
			closes := s.name("-:") == list.Element
			s.at += lengthTo(strings.IndexByte(s.rest(), '>'), 1, s.rest())
			return closes
		case !s.element():
			return false
		}
	}
}

// attributes reads to the end of a start tag.
func (s *script) attributes(list *ClassList) (ended bool) {
	s.skipTypeArguments()
	for s.skipBlank() {
		switch char := s.text[s.at]; {
		case char == '>':
			s.at++
			return true
		case char == '/':
			s.at++
		case char == '{':
			s.at++
			s.code(nil, '}')
		case !isNameByte(char):
			return false
		default:
			s.attribute(list)
		}
	}
	return false
}

// skipTypeArguments passes those of <List<Item> …>.
func (s *script) skipTypeArguments() {
	for open := 0; s.at < len(s.text) && (open > 0 || s.text[s.at] == '<'); s.at++ {
		if char := s.text[s.at]; char == '<' {
			open++
		} else if char == '>' && s.text[s.at-1] != '=' {
			open--
		}
	}
}

func (s *script) attribute(list *ClassList) {
	name := s.name("-:")
	if !s.skipBlank() || s.text[s.at] != '=' {
		return
	}
	if s.at++; !s.skipBlank() {
		return
	}
	var into *ClassList
	if className.MatchString(name) || name == "tw" {
		into = list
	}
	start, opener := s.at, s.text[s.at]
	if s.at++; opener == '{' {
		s.code(into, '}')
	} else {
		// Unlike a string of JavaScript, it has no escapes and may hold line breaks.
		s.at += lengthTo(strings.IndexByte(s.rest(), opener), 1, s.rest())
		if into != nil {
			list.Parts = append(list.Parts, Classes{Span: syntax.Span{Start: start + 1, End: max(start+1, s.at-1)}})
		}
	}
	if name == "style" {
		list.Style = s.text[start:s.at]
	}
}

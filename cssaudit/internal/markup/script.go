package markup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// script reads just enough of JavaScript, TypeScript and JSX to tell the strings that hold classes from other strings,
// from comments and from prose.
type script struct {
	*Document
	// text ends where the script does.
	text      string
	at, depth int
	jsx       bool
	// falseStarts counts what looked like a tag and was none.
	falseStarts int
}

// maxFalseStarts bounds the time, since each may have been followed to the end of the file.
const maxFalseStarts = 50

var (
	classFunctions = []string{"clsx", "cn", "cx", "classnames", "classNames", "twMerge", "twJoin", "cva", "tv", "classList.add"}
	// After these words a / starts a regular expression, and a < starts a tag.
	operandKeywords = []string{"return", "case", "default", "yield", "await", "typeof", "else", "in", "of"}

	regexLiteral = regexp.MustCompile(`^/(?:[^/\\\[\r\n]|\\.|\[(?:[^\]\\\r\n]|\\.)*\])+/`)
	assignment   = regexp.MustCompile("^\\s*[:=]\\s*[\"'`]")
	comparison   = regexp.MustCompile(`^\s*[=!]=`)
	objectKey    = regexp.MustCompile(`^\s*:`)
)

func (d *Document) newScript(source string, at syntax.Span) *script {
	return &script{Document: d, text: source[:at.End], at: at.Start}
}

func (s *script) rest() string { return s.text[s.at:] }

// near is enough of the rest to match a short pattern against.
func (s *script) near() string { return s.text[s.at:min(s.at+1000, len(s.text))] }

func isNameByte(char byte) bool {
	return char == '_' || char == '$' || char == '.' || char >= 0x80 || char >= '0' && char <= '9' || char|0x20 >= 'a' && char|0x20 <= 'z'
}

func (s *script) name(also string) string {
	start := s.at
	for s.at < len(s.text) && (isNameByte(s.text[s.at]) || strings.IndexByte(also, s.text[s.at]) >= 0) {
		s.at++
	}
	return s.text[start:s.at]
}

// skipBlank passes white space and comments, and reports whether any text is left.
func (s *script) skipBlank() bool {
	for s.at < len(s.text) {
		start, rest := s.at, s.rest()
		switch {
		case rest[0] <= ' ':
			s.at++
			continue
		case strings.HasPrefix(rest, "//"):
			s.at += lengthTo(strings.IndexAny(rest, "\r\n"), 0, rest)
		case strings.HasPrefix(rest, "/*"):
			s.at += lengthTo(strings.Index(rest[2:], "*/"), len("/**/"), rest)
		default:
			return true
		}
		s.Comments = append(s.Comments, syntax.Span{Start: start, End: s.at})
	}
	return false
}

// lengthTo gives the whole text's length if the mark was not found.
func lengthTo(found, extra int, text string) int {
	if found < 0 {
		return len(text)
	}
	return found + extra
}

// code reads up to and past a closing bracket. Its strings go into the list, if there is one.
func (s *script) code(list *ClassList, closer byte) { s.nested(list, closer, false) }

func (s *script) nested(list *ClassList, closer byte, conditional bool) {
	if s.depth++; s.depth > syntax.MaxDepth {
		s.unread(s.at, "brackets or tags nest too deep here, so the classes after this were not read")
		s.at = len(s.text)
	}
	defer func() { s.depth-- }()
	// previous is the last punctuation mark, or 0 after an operand. branch is set from a ? or && to the next comma.
	previous, branch := byte('('), false
	for s.skipBlank() {
		char := s.text[s.at]
		switch {
		case isNameByte(char):
			previous = s.word(list)
			continue
		case char == '"' || char == '\'' || char == '`':
			s.literal(list, conditional || branch, previous == '=')
			char = 0
		case char == '/' && previous != 0 && regexLiteral.MatchString(s.near()):
			s.at, char = s.at+len(regexLiteral.FindString(s.near())), 0
		case char == '<' && previous != 0 && previous != '<' && s.tryElement():
			char = 0
		case char == '(' || char == '[' || char == '{':
			s.at++
			s.nested(list, ")]}"[strings.IndexByte("([{", char)], conditional || branch)
			char = 0
		default:
			if s.at++; char == closer {
				return
			}
			branch = char != ',' && (branch || strings.IndexByte("?:&|", char) >= 0)
		}
		previous = char
	}
}

// word reads a name, with the call or the string that follows one which stands for classes.
func (s *script) word(list *ClassList) (previous byte) {
	start, name := s.at, s.name("")
	own := &ClassList{}
	isFunction := func(function string) bool { return name == function || strings.HasSuffix(name, "."+function) }
	switch {
	case slices.Contains(operandKeywords, name):
		return '('
	case list != nil:
		return 0
	case strings.HasPrefix(s.rest(), "(") && slices.ContainsFunc(classFunctions, isFunction):
		s.at++
		s.code(own, ')')
	case name == "tw" && strings.HasPrefix(s.rest(), "`"):
		s.literal(own, false, false)
	case className.MatchString(name[strings.LastIndexByte(name, '.')+1:]) && assignment.MatchString(s.near()):
		s.at += len(assignment.FindString(s.near())) - 1
		s.literal(own, false, false)
	}
	own.Span = syntax.Span{Start: start, End: s.at}
	s.addClasses(own)
	return 0
}

// literal reads a string or a template.
func (s *script) literal(list *ClassList, conditional, compared bool) {
	quote := s.text[s.at]
	s.at++
	var parts []syntax.Span
	start := s.at
	for s.at < len(s.text) && s.text[s.at] != quote && (quote == '`' || s.text[s.at] != '\n') {
		switch {
		case s.text[s.at] == '\\':
			s.at = min(s.at+2, len(s.text))
		case quote == '`' && strings.HasPrefix(s.rest(), "${"):
			parts = append(parts, syntax.Span{Start: start, End: s.at})
			s.at += len("${")
			s.nested(list, '}', conditional)
			start = s.at
		default:
			s.at++
		}
	}
	parts = append(parts, syntax.Span{Start: start, End: s.at})
	s.at = min(s.at+1, len(s.text))
	if list == nil || compared || comparison.MatchString(s.near()) {
		return
	}
	for _, part := range parts {
		list.Parts = append(list.Parts, Classes{part, conditional || objectKey.MatchString(s.near())})
	}
}

package markup

import (
	"html"
	"path/filepath"
	"regexp"
	"strings"
)

type syntax int

const (
	jsx syntax = iota
	plainHTML
	vue
	svelte
)

// scanner is lenient: it reads what it can of a file in any state.
type scanner struct {
	syntax syntax
	text   string
	at     int
	tags   []*Tag
	depth  int
	// notTags holds each "<" of a script that turned out to start something else.
	notTags map[int]bool
}

// Scan lists the tags of a file of the kind that its name says, in their order.
func Scan(name, text string) []*Tag {
	s := &scanner{text: text, notTags: map[int]bool{}}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".js", ".jsx", ".mjs", ".tsx":
		for s.at < len(text) {
			s.script(nil)
		}
		return linked(s.tags)
	case ".html", ".htm":
		s.syntax = plainHTML
	case ".vue":
		s.syntax = vue
	case ".svelte":
		s.syntax = svelte
	default:
		return nil
	}
	s.template()
	return linked(s.tags)
}

func linked(tags []*Tag) []*Tag {
	for _, tag := range tags {
		if tag.Parent != nil {
			tag.Parent.children = append(tag.Parent.children, tag)
		}
	}
	return tags
}

func (s *scanner) sees(prefix string) bool { return strings.HasPrefix(s.text[s.at:], prefix) }

// skipPast goes to the end if the ending never comes.
func (s *scanner) skipPast(ending string) {
	if length := strings.Index(s.text[s.at:], ending); length >= 0 {
		s.at += length + len(ending)
	} else {
		s.at = len(s.text)
	}
}

func (s *scanner) takeUntil(stops string) string {
	start := s.at
	for s.at < len(s.text) && strings.IndexByte(stops, s.text[s.at]) < 0 {
		s.at++
	}
	return s.text[start:s.at]
}

const space = " \t\n\f"

func (s *scanner) skipSpace() { s.at = len(s.text) - len(strings.TrimLeft(s.text[s.at:], space)) }

func (s *scanner) seesTag() bool {
	return s.sees("<") && s.at+1 < len(s.text) && s.text[s.at+1]|0x20 >= 'a' && s.text[s.at+1]|0x20 <= 'z'
}

// takeText reads up to the next tag or code.
func (s *scanner) takeText(within *Tag) {
	start := s.at
	s.at++
	s.takeUntil("<{")
	if text := strings.Join(strings.Fields(html.UnescapeString(s.text[start:s.at])), " "); text != "" && within != nil {
		within.Texts = append(within.Texts, text)
	}
}

// openTag reads from "<" to ">". It gives nil if the tag does not end.
func (s *scanner) openTag(parent *Tag) (tag *Tag, selfClosed bool) {
	tag = &Tag{Offset: s.at, Parent: parent}
	s.at++
	tag.Name = s.takeUntil(space + "/><")
	s.tags = append(s.tags, tag)
	if s.syntax == jsx && s.sees("<") {
		s.skipTypeArguments()
	}
	for s.skipSpace(); s.at < len(s.text); s.skipSpace() {
		switch {
		case s.sees(">"), s.sees("/>"):
			selfClosed = s.sees("/")
			s.skipPast(">")
			return tag, selfClosed
		case s.syntax == jsx && s.skipComment():
		case s.sees("{") && (s.syntax == jsx || s.syntax == svelte):
			start := s.at + 1
			if code := s.braces(tag); strings.HasPrefix(strings.TrimSpace(code), "...") {
				tag.Spread = true
			} else {
				s.addAttribute(tag, Attribute{Name: code, Value: code, Offset: start, Computed: true})
			}
		case !s.attribute(tag):
			return nil, false
		}
	}
	return nil, false
}

var jsxName = regexp.MustCompile(`^[\w$:.-]+$`)

func (s *scanner) attribute(tag *Tag) (valid bool) {
	start := s.at
	s.at++
	s.takeUntil(space + "=/>")
	read := Attribute{Name: s.text[start:s.at], Offset: s.at}
	if s.syntax == jsx && !jsxName.MatchString(read.Name) {
		return false
	}
	if s.skipSpace(); s.sees("=") {
		s.at++
		s.skipSpace()
		s.value(tag, &read)
	}
	if class, toggled := strings.CutPrefix(read.Name, "class:"); toggled && s.syntax == svelte {
		read = Attribute{Name: "class", Value: class, Offset: start + len("class:"), Computed: true}
	}
	s.addAttribute(tag, read)
	return true
}

func (s *scanner) value(tag *Tag, read *Attribute) {
	switch read.Offset = s.at + 1; {
	case s.sees("{") && (s.syntax == jsx || s.syntax == svelte):
		read.Value, read.Computed = s.braces(tag), true
	case s.sees(`"`), s.sees("'"):
		stops := s.text[s.at:read.Offset]
		if s.at++; s.syntax == svelte {
			stops += "{"
		}
		for s.takeUntil(stops); s.sees("{"); s.takeUntil(stops) {
			s.braces(tag)
			read.Mixed = true
		}
		read.Value, s.at = s.text[read.Offset:s.at], min(s.at+1, len(s.text))
	default:
		read.Offset = s.at
		read.Value = s.takeUntil(space + ">")
	}
}

// directive matches what never reaches an element or its props under that name.
var directive = regexp.MustCompile(`^(?:[@#]|v-|(?:on|bind|use|transition|in|out|animate|style|let):|(?:key|ref|is|this)$)`)

func (s *scanner) addAttribute(tag *Tag, read Attribute) {
	if s.syntax == vue {
		tag.Spread = tag.Spread || read.Name == "v-bind"
		if name, bound := strings.CutPrefix(strings.TrimPrefix(read.Name, "v-bind"), ":"); bound {
			read.Name, read.Computed = name, true
		}
	}
	if s.syntax == plainHTML || !directive.MatchString(read.Name) {
		read.Name = propName(read.Name)
		tag.Attributes = append(tag.Attributes, read)
	}
}

package markup

import (
	"regexp"
	"strings"
)

var (
	voidElement = regexp.MustCompile(`^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$`)
	rawElement  = regexp.MustCompile(`^(?:script|style|textarea|title|noscript|iframe|xmp)$`)
)

// template reads HTML, and the templates of Vue and Svelte.
func (s *scanner) template() {
	var open *Tag
	for s.at < len(s.text) {
		switch {
		case s.sees("<!--"):
			s.skipPast("-->")
		case s.sees("</"):
			s.at += len("</")
			open = closed(open, s.takeUntil(space+">"))
			s.skipPast(">")
		case s.seesTag():
			open = s.templateTag(open)
		case s.syntax == vue && s.sees("{{"):
			s.skipPast("}}")
		case s.syntax == svelte && s.sees("{/"):
			s.skipPast("}")
		case s.syntax == svelte && s.sees("{"):
			s.braces(open)
		default:
			s.takeText(open)
		}
	}
}

// closed gives the tag that is open after an end tag.
func closed(open *Tag, name string) *Tag {
	for tag, depth := open, 0; tag != nil && depth < maxDepth; tag, depth = tag.Parent, depth+1 {
		if strings.EqualFold(tag.Name, name) {
			return tag.Parent
		}
	}
	return open
}

// templateTag gives the tag that is open after the one that it reads.
func (s *scanner) templateTag(open *Tag) *Tag {
	tag, selfClosed := s.openTag(open)
	if tag != nil && s.syntax == plainHTML {
		tag.Name = strings.ToLower(tag.Name)
	}
	switch {
	case tag == nil || selfClosed || voidElement.MatchString(tag.Name):
		return open
	case rawElement.MatchString(tag.Name) || s.syntax == plainHTML && tag.Name == "template":
		end := "</" + tag.Name
		for s.takeUntil("<"); s.at < len(s.text) && !strings.EqualFold(s.text[s.at:min(s.at+len(end), len(s.text))], end); s.takeUntil("<") {
			s.at++
		}
	}
	return tag
}

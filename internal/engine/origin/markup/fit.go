package markup

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/origin/stylesheet"
)

// Subject is what is known of a tag that is looked for.
type Subject struct {
	// Elements are the element and its ancestors.
	Elements []contract.Element
	// Component is set when the tag is not the element's own, but that of a component that holds it.
	Component bool
	// Props are what the tag was given. If they are nil, the element's attributes stand in for them.
	Props map[string]*string
	// Complete is set when there is a prop for every attribute of the tag, as in React.
	Complete bool
	// Anywhere is set when nothing says that the tag is among those searched. It must then prove itself.
	Anywhere bool
}

// The weights of the evidence.
const (
	sameValue    = 3
	sameClass    = 2
	sameName     = 1
	otherParent  = -4
	unwrittenKey = -2
	// proof is the least that a tag needs when it could be anywhere.
	proof = 2
)

// Best gives the tags that fit the subject best. More than one means that nothing tells them apart.
func (s Subject) Best(tags []*Tag) (best []*Tag) {
	highest := 0
	for _, tag := range tags {
		if score, fits := s.Fit(tag); fits && (best == nil || score > highest) {
			best, highest = []*Tag{tag}, score
		} else if fits && score == highest {
			best = append(best, tag)
		}
	}
	rank := s.Elements[0].Siblings
	if !s.Component && len(best) > 1 && len(best) == rank.Count && rank.Index >= 0 && rank.Index < rank.Count && best[0].Parent != nil &&
		!slices.ContainsFunc(best, func(tag *Tag) bool { return tag.Parent != best[0].Parent }) {
		return best[rank.Index : rank.Index+1]
	}
	return best
}

// Fit weighs the evidence that a tag is the subject. It does not fit if something rules it out.
func (s Subject) Fit(tag *Tag) (score int, fits bool) {
	if tag.Name == "" || tag.Name == "template" || tag.IsElement() && (s.Component || !strings.EqualFold(tag.Name, s.Elements[0].Tag)) {
		return 0, false
	}
	props := s.props()
	attributes, attributesFit := s.fitAttributes(tag, props)
	classes, classesFit := s.fitClasses(tag, props)
	if !attributesFit || !classesFit {
		return 0, false
	}
	score = attributes + classes + s.fitText(tag)
	switch {
	case tag.IsElement():
		score += s.fitAncestors(tag) + s.fitChildren(tag)
		// The name alone counts against other tags, and proves nothing.
		return score + sameName, !s.Anywhere && score > otherParent || score >= proof
	case s.Component:
		return score, score >= 0
	}
	return score, score >= proof
}

func (s Subject) props() map[string]*string {
	props := map[string]*string{}
	for name, value := range s.Props {
		props[propName(name)] = value
	}
	if s.Props == nil && !s.Component {
		for name, value := range s.Elements[0].Attributes {
			props[propName(name)] = &value
		}
	}
	return props
}

func (s Subject) fitAttributes(tag *Tag, props map[string]*string) (score int, fits bool) {
	for _, written := range tag.Attributes {
		given, isGiven := props[written.Name]
		isText := !written.Computed && !written.Mixed && written.Value != "" && written.Name != "class" && written.Name != "style"
		switch {
		case !isGiven && (s.Complete || isText && s.Props == nil && tag.IsElement() && written.Name != "value"):
			return 0, false
		case !isGiven:
		case isText && given != nil && *given == html.UnescapeString(written.Value):
			score += sameValue
		case isText && given != nil && !tag.Spread && written.Name != "src":
			// A build renames the file in a src.
			return 0, false
		case !s.Anywhere:
			score += sameName
		}
	}
	for name := range props {
		if s.Complete && !tag.Spread && !tag.Has(name) && name != "children" && name != "ref" {
			return score + unwrittenKey, true
		}
	}
	return score, true
}

var scopeClass = regexp.MustCompile(`^(?:svelte|s)-[\w-]{5,12}$`)

func (s Subject) fitClasses(tag *Tag, props map[string]*string) (score int, fits bool) {
	var classes []string
	if given := props["class"]; given != nil {
		classes = strings.Fields(*given)
	}
	fixed, code := tag.FixedClasses(), tag.ClassCode()
	if !includes(classes, fixed) && (!tag.Spread || s.Anywhere) {
		return 0, false
	}
	words := identifier.FindAllString(code, -1)
	for _, class := range classes {
		switch {
		case slices.Contains(fixed, class), FindClass(code, class) != nil,
			slices.ContainsFunc(words, func(word string) bool { return stylesheet.IsRenamed(word, class) }):
			score += sameClass
		case (s.Anywhere || code == "" && !tag.Spread) && !scopeClass.MatchString(class):
			score--
		}
	}
	return score, true
}

func includes(all, some []string) bool {
	return !slices.ContainsFunc(some, func(each string) bool { return !slices.Contains(all, each) })
}

func (s Subject) fitText(tag *Tag) int {
	text, isOwn := s.Elements[0].Text, s.Elements[0].HasOwnText
	if children := s.Props["children"]; children != nil {
		text, isOwn = strings.Join(strings.Fields(*children), " "), true
	}
	switch {
	case len(tag.Texts) == 0, !isOwn && !tag.IsElement():
		return 0
	case text == strings.Join(tag.Texts, " "):
		return sameValue + 1
	case !tag.IsElement():
		return 0
	case slices.ContainsFunc(tag.Texts, func(piece string) bool { return isPartOf(text, piece) }):
		return sameValue
	}
	return -1
}

func (s Subject) fitChildren(tag *Tag) int {
	for _, child := range tag.children {
		if slices.ContainsFunc(child.Texts, func(piece string) bool { return isPartOf(s.Elements[0].Text, piece) }) {
			return sameName
		}
	}
	return 0
}

// isPartOf compares only the start of a long piece, since the element's text is cut short.
func isPartOf(text, piece string) bool {
	return len(piece) > 2 && strings.Contains(text, piece[:min(len(piece), 100)])
}

// fitAncestors stops at a component, which may put anything around its children.
func (s Subject) fitAncestors(tag *Tag) (score int) {
	ancestors := s.Elements[1:]
	for outer := tag.Parent; outer != nil && len(ancestors) > 0; outer = outer.Parent {
		if outer.Name == "" || outer.Name == "template" {
			continue
		} else if !outer.IsElement() {
			break
		}
		fixed := outer.FixedClasses()
		if !strings.EqualFold(outer.Name, ancestors[0].Tag) || !includes(strings.Fields(ancestors[0].Attributes["class"]), fixed) {
			return score + otherParent
		}
		score, ancestors = score+sameName+min(len(fixed), 1), ancestors[1:]
	}
	return score
}

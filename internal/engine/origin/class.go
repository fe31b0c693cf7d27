package origin

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/origin/markup"
)

// choose gives the place at which a user would change an element's classes: where the class to blame is written, or
// else the outermost tag that hands classes down to it.
func (p Page) choose(chain []written, element contract.Element, class string) (written, int) {
	chosen := chain[0]
	for i, each := range chain {
		if each.tag == nil {
			break
		}
		handsDown := i == 0 || takesClasses(chain[i-1]) && hasClasses(element, each.classes())
		for _, attribute := range each.tag.Attributes {
			reaches := attribute.Name == "class" && handsDown || i > 0 && chain[i-1].tag.Mentions(attribute.Name) ||
				i == 0 && strings.Contains(attribute.Name, "class")
			if offset := attribute.Find(class); reaches && offset >= 0 {
				return each, offset
			}
		}
		if !handsDown {
			break
		}
		if each.tag.Has("class") && (class == "" || slices.Contains(each.classes(), class)) {
			chosen = each
		}
	}
	if offset := p.constantWith(chosen, class); offset >= 0 {
		return chosen, offset
	}
	return chosen, chosen.tag.Offset
}

// classes are those that the tag was given, as far as they are known.
func (w written) classes() []string {
	if given := cmp.Or(w.props["className"], w.props["class"]); given != nil {
		return strings.Fields(*given)
	}
	return w.tag.FixedClasses()
}

var classProp = regexp.MustCompile(`(?i)[ck]la(?:ss|zz)|\bcls\b`)

// takesClasses reports whether a tag gets the classes that its component is given. In Vue, the root always does.
func takesClasses(inner written) bool {
	isRoot := inner.tag.Parent != nil && inner.tag.Parent.Parent == nil
	return inner.tag.Spread || classProp.MatchString(inner.tag.ClassCode()) || isRoot && strings.HasSuffix(inner.file.name, ".vue")
}

// constantWith finds a class that a tag computes, if its file writes it just once, and not in another tag.
func (p Page) constantWith(at written, class string) int {
	if at.tag.ClassCode() == "" {
		return -1
	}
	offsets := slices.DeleteFunc(markup.FindClass(at.file.text, class), func(offset int) bool {
		line := at.file.text[strings.LastIndexByte(at.file.text[:offset], '\n')+1 : offset]
		inString := strings.Count(line, `"`)%2 == 1 || strings.Count(line, "'")%2 == 1 || strings.Count(line, "`")%2 == 1
		return !inString || slices.ContainsFunc(p.tagsOf(at.file), func(tag *markup.Tag) bool {
			return slices.ContainsFunc(tag.Attributes, func(each markup.Attribute) bool { return each.Offset <= offset && offset < each.Offset+len(each.Value) })
		})
	})
	if len(offsets) != 1 {
		return -1
	}
	return offsets[0]
}

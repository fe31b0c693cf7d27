// Package markup reads the tags of JSX, Vue, Svelte and HTML, and finds the one that made an element.
package markup

import (
	"regexp"
	"slices"
	"strings"
)

// Tag is an opening tag.
type Tag struct {
	Name string
	// Offset is the byte of its "<".
	Offset     int
	Attributes []Attribute
	// Spread is set if it takes attributes that it does not name.
	Spread bool
	Parent *Tag
	// Texts are the pieces of plain text that lie directly within it.
	Texts    []string
	children []*Tag
}

// Attribute is named as in HTML, so className, :class and class:open are all "class".
type Attribute struct {
	Name, Value string
	// Offset is the byte at which Value starts.
	Offset int
	// Computed is set when Value is code, and Mixed when it is text with code in braces.
	Computed, Mixed bool
}

// IsElement tells the tag of an element from that of a component.
func (t *Tag) IsElement() bool {
	return t.Name != "" && t.Name[0] >= 'a' && t.Name[0] <= 'z' && !strings.ContainsAny(t.Name, ".:-") && t.Name != "component"
}

// Has reports whether the tag writes the attribute.
func (t *Tag) Has(name string) bool {
	return slices.ContainsFunc(t.Attributes, func(each Attribute) bool { return each.Name == name })
}

// Value gives an attribute's text, or "".
func (t *Tag) Value(name string) string {
	for _, each := range t.Attributes {
		if each.Name == name {
			return each.Value
		}
	}
	return ""
}

var (
	bracedCode = regexp.MustCompile(`\S*\{[^{}]*\}\S*`)
	identifier = regexp.MustCompile(`[A-Za-z_$][\w$-]*`)
)

// FixedClasses are those that the element always has.
func (t *Tag) FixedClasses() (classes []string) {
	for _, each := range t.Attributes {
		if each.Name == "class" && each.Mixed {
			classes = append(classes, strings.Fields(bracedCode.ReplaceAllString(each.Value, " "))...)
		} else if each.Name == "class" && !each.Computed {
			classes = append(classes, strings.Fields(each.Value)...)
		}
	}
	return classes
}

// ClassCode is the code that computes its classes, if there is any.
func (t *Tag) ClassCode() (code string) {
	for _, each := range t.Attributes {
		if each.Name == "class" && (each.Computed || each.Mixed) {
			code += each.Value + " "
		}
	}
	return code
}

// Mentions reports whether the code of its classes uses a name.
func (t *Tag) Mentions(name string) bool {
	return slices.ContainsFunc(identifier.FindAllString(t.ClassCode(), -1), func(word string) bool { return propName(word) == propName(name) })
}

// Find gives the byte at which the attribute writes a class, or -1.
func (a Attribute) Find(class string) int {
	if found := FindClass(a.Value, class); len(found) > 0 {
		return a.Offset + found[0]
	}
	return -1
}

// FindClass gives each byte at which a class stands in a string, or as the key of an object.
func FindClass(text, class string) (offsets []int) {
	const edges = " \t\n\"'`{}"
	for from := 0; class != ""; {
		at := strings.Index(text[from:], class)
		if at < 0 {
			break
		}
		start, end := from+at, from+at+len(class)
		if (start == 0 || strings.IndexByte(edges, text[start-1]) >= 0) &&
			(end == len(text) || strings.IndexByte(edges+"$=", text[end]) >= 0 || strings.HasPrefix(text[end:], ": ")) {
			offsets = append(offsets, start)
		}
		from = start + 1
	}
	return offsets
}

// propName is equal for the spellings of one attribute or prop.
func propName(name string) string {
	switch name = strings.ToLower(strings.ReplaceAll(name, "-", "")); name {
	case "classname":
		return "class"
	case "htmlfor":
		return "for"
	}
	return name
}

// TagAt gives the tag whose "<" or name holds a byte, or nil.
func TagAt(tags []*Tag, offset int) *Tag {
	for _, tag := range tags {
		if tag.Offset <= offset && offset <= tag.Offset+len(tag.Name) {
			return tag
		}
	}
	return nil
}

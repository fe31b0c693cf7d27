package markup

import (
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// ClassList is the classes that one element, or one call such as clsx(), is given.
type ClassList struct {
	// Span is the start tag, or the call.
	syntax.Span
	// Element is the tag's name, and empty outside a tag.
	Element string
	// Style is the element's style attribute as it is written, since that overrides any class.
	Style string
	Parts []Classes
}

// Classes are names with white space between them.
type Classes struct {
	syntax.Span
	// Conditional is set when a script decides whether they apply.
	Conditional bool
}

var (
	// className matches the names that hold classes, such as class, className, activeClass and wrapperClasses.
	className = regexp.MustCompile(`(?:^class|-class|Class)(?:[nN]ames?|es|List)?$`)
	// boundClass is Vue's, Alpine's and Angular's way to compute them.
	boundClass = regexp.MustCompile(`^(?:(?:v-bind|x-bind)?:(?:[\w-]+-)?class|\[(?:class|ngclass)\])$`)
	styleName  = regexp.MustCompile(`^(?:(?:v-bind|x-bind)?:)?style(?::height)?$`)
)

func (d *Document) attributeClasses(t *tag, source string, dialect Dialect) {
	list := &ClassList{Span: t.Span, Element: source[t.Start+1:][:len(t.name)]}
	for _, a := range t.attributes {
		switch name := source[a.start:][:len(a.name)]; {
		case styleName.MatchString(a.name):
			list.Style += " " + name + " " + source[a.value.Start:a.value.End]
		case boundClass.MatchString(a.name):
			d.newScript(source, a.value).code(list, 0)
		case strings.HasPrefix(name, "class:"):
			list.Parts = append(list.Parts, Classes{syntax.Span{Start: a.start + len("class:"), End: a.start + len(name)}, true})
		case a.name == "class" || className.MatchString(name):
			d.templateClasses(list, source, a.value, dialect)
		}
	}
	d.addClasses(list)
}

// templateClasses reads a value in which a template's expressions have been masked.
func (d *Document) templateClasses(list *ClassList, source string, value syntax.Span, dialect Dialect) {
	for at := value.Start; at < value.End; {
		masked := d.Text[at] == syntax.Placeholder
		run := syntax.Span{Start: at, End: value.End}
		if length := slices.IndexFunc(d.Text[at:value.End], func(char byte) bool { return char == syntax.Placeholder != masked }); length >= 0 {
			run.End = at + length
		}
		if at = run.End; !masked {
			list.Parts = append(list.Parts, Classes{Span: run})
		} else if dialect == Svelte || dialect == Templ {
			d.newScript(source, run).code(list, 0)
		}
	}
}

func (d *Document) addClasses(list *ClassList) {
	if len(list.Parts) > 0 {
		d.Classes = append(d.Classes, *list)
	}
}

// ReadJSX finds the classes and comments of a JSX or TSX file.
func ReadJSX(source string) *Document {
	d := &Document{}
	s := d.newScript(source, syntax.Span{End: len(source)})
	s.jsx = true
	s.code(nil, 0)
	return d
}

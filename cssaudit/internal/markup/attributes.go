package markup

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"github.com/tdewolff/parse/v2"
	lexer "github.com/tdewolff/parse/v2/html"
	"golang.org/x/net/html"

	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

type tag struct {
	syntax.Span
	name       string
	attributes []attribute
}

type attribute struct {
	name  string
	start int
	// value leaves out the quotes.
	value syntax.Span
}

// readTag uses a second lexer, because the tokenizer does not say where attributes are.
func (d *Document) readTag(name string, at syntax.Span) *tag {
	t := &tag{Span: at, name: name}
	// The lexer would swallow all of an <svg>, so it is shown a plain tag.
	const plain = "<a"
	start := min(at.Start+len("<")+len(name), at.End)
	input := parse.NewInputString(plain + string(d.Text[start:at.End]))
	tokens := lexer.NewLexer(input)
	tokens.Next()
	for kind, text := tokens.Next(); kind == lexer.AttributeToken; kind, text = tokens.Next() {
		end, value := start-len(plain)+input.Offset(), tokens.AttrVal()
		// A template's condition may touch the name, as in {{if .Wide}}style="…"{{end}}.
		key := tokens.AttrKey()
		condition := bytes.LastIndexByte(key, syntax.Placeholder) + 1
		found := attribute{
			name:  string(key[condition:]),
			start: end - len(bytes.TrimLeft(text, " \t\r\n\f")) + condition,
			value: syntax.Span{Start: end - len(value), End: end},
		}
		if len(value) > 1 && (value[0] == '"' || value[0] == '\'') {
			found.value.Start++
			found.value.End--
		}
		t.attributes = append(t.attributes, found)
	}
	return t
}

func (d *Document) value(t *tag, name string) string {
	for _, a := range t.attributes {
		if a.name == name {
			return strings.TrimSpace(html.UnescapeString(string(d.Text[a.value.Start:a.value.End])))
		}
	}
	return ""
}

func (d *Document) attributeStyles(t *tag, source string) {
	hasStyle, element := false, ""
	add := func(at syntax.Span) {
		if element == "" {
			element = d.describe(t)
		}
		d.decodeEntities(at)
		d.Styles = append(d.Styles, Style{Span: at, Element: element})
	}
	for _, a := range t.attributes {
		switch directive, isDirective := strings.CutPrefix(a.name, "style:"); {
		case a.name == "style" && !hasStyle:
			// A browser reads only the first of two.
			hasStyle = true
			add(a.value)
			d.findScripted(source[a.value.Start:a.value.End])
		case a.name == ":style" || a.name == "v-bind:style" || a.name == "x-bind:style":
			d.unread(a.start, "a script computes this style")
			d.findScripted(source[a.value.Start:a.value.End])
		case strings.HasPrefix(a.name, "--"):
			d.Scripted = append(d.Scripted, source[a.start:a.start+len(a.name)])
		case isDirective && a.value.Start == a.value.End:
			d.unread(a.start, "a script computes this style")
		case isDirective:
			// Svelte's style:width|important="1px" is rewritten in place as the declaration width: 1px.
			property, _, _ := strings.Cut(directive, "|")
			start := a.start + len("style:")
			d.fill(start+len(property), a.value.Start, ' ')
			d.Text[start+len(property)] = ':'
			add(syntax.Span{Start: start, End: a.value.End})
		}
	}
}

// describe names an element as a selector would.
func (d *Document) describe(t *tag) string {
	name := t.name
	if id := d.value(t, "id"); id != "" && !syntax.HasPlaceholder(id) {
		name += "#" + id
	} else if classes := strings.Fields(d.value(t, "class")); len(classes) > 0 && !syntax.HasPlaceholder(classes[0]) {
		name += "." + classes[0]
	}
	return name + "[style]"
}

var entity = regexp.MustCompile(`&#?\w+;`)

// decodeEntities pads each character to the length of its entity, with what changes the meaning least.
func (d *Document) decodeEntities(at syntax.Span) {
	text := d.Text[at.Start:at.End]
	for _, found := range entity.FindAllIndex(text, -1) {
		start, end := at.Start+found[0], at.Start+found[1]
		decoded := html.UnescapeString(string(d.Text[start:end]))
		switch char := rune(decoded[0]); {
		case len(decoded) == end-start:
		case strings.ContainsRune(`"'(),:; `+"\t\r\n", char):
			d.fill(start, end, ' ')
			d.Text[start] = decoded[0]
		case char <= unicode.MaxASCII && !strings.ContainsRune("&<>", char):
			// Padding would split a number or a name.
			d.fill(start, end, syntax.Placeholder)
		default:
			d.fill(start, end, '_')
		}
	}
}

// Package markup finds the CSS and the classes in HTML, Vue, Svelte and templ files, and the classes in JSX.
package markup

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// Dialect is a kind of markup.
type Dialect int

// HTML includes the server-side templates that go by its name.
const (
	HTML Dialect = iota
	Vue
	Svelte
	Templ
)

// Document is the CSS of one file.
type Document struct {
	// Text is the file with the same offsets, changed so that each style reads as plain CSS.
	Text   []byte
	Styles []Style
	// Unread lists the styles that need a build or a running page.
	Unread []syntax.Problem
	// Scripted lists the custom properties that scripts and bindings set.
	Scripted []string
	Classes  []ClassList
	// Comments are those of the markup and of its scripts.
	Comments []syntax.Span
}

// Style is the inside of a style element or attribute.
type Style struct {
	syntax.Span
	// Element describes the owner of an attribute, and is empty for a style element.
	Element string
	Media   string
}

// Read finds the styles of a file, in order.
func Read(source string, dialect Dialect) *Document {
	d := &Document{Text: []byte(source)}
	(&masker{d, strings.ReplaceAll(source, "\r", "\n"), dialect, map[string]int{}}).mask()
	tokenizer := html.NewTokenizer(bytes.NewReader(d.Text))
	var raw *tag
	for end := 0; ; {
		kind := tokenizer.Next()
		at := syntax.Span{Start: end, End: end + len(tokenizer.Raw())}
		end = at.End
		if kind == html.TextToken && raw != nil {
			d.rawText(raw, at, dialect)
			if raw.name == "script" && (dialect == Vue || dialect == Svelte) {
				d.newScript(source, at).code(nil, 0)
			}
		}
		raw = nil
		switch kind {
		case html.ErrorToken:
			return d
		case html.CommentToken:
			d.Comments = append(d.Comments, at)
		case html.StartTagToken, html.SelfClosingTagToken:
			name, _ := tokenizer.TagName()
			t := d.readTag(string(name), at)
			d.attributeStyles(t, source)
			d.attributeClasses(t, source, dialect)
			// In Vue and Svelte, <Title> is a component. Without scripts, <noscript> holds markup.
			component := (dialect == Vue || dialect == Svelte) && source[at.Start+1] < 'a'
			if kind == html.SelfClosingTagToken || component || t.name == "noscript" {
				tokenizer.NextIsNotRawText()
			} else {
				raw = t
			}
		}
	}
}

// rawText takes in the text that follows a start tag.
func (d *Document) rawText(t *tag, at syntax.Span, dialect Dialect) {
	language := strings.ToLower(d.value(t, "lang"))
	switch t.name {
	case "script":
		d.findScripted(string(d.Text[at.Start:at.End]))
	case "template":
		if dialect == Vue && language != "" && language != "html" {
			d.unread(t.Start, "the style attributes of a "+syntax.Quote(language)+" template were not read")
		}
	case "style":
		if dialect != Vue && dialect != Svelte || language == "" {
			language = strings.TrimPrefix(strings.ToLower(d.value(t, "type")), "text/")
		}
		if language != "" && language != "css" && language != "postcss" {
			d.unread(t.Start, "this block is "+syntax.Quote(language)+", not CSS; audit the CSS that it compiles to")
			return
		}
		d.blank(at, "<![CDATA[", "]]>")
		if dialect == Vue {
			d.blank(at, ">>>", "/deep/")
		}
		d.Styles = append(d.Styles, Style{Span: at, Media: d.value(t, "media")})
	}
}

// blank turns marks that never reach a browser's CSS parser into spaces.
func (d *Document) blank(at syntax.Span, marks ...string) {
	text := d.Text[at.Start:at.End]
	for _, mark := range marks {
		copy(text, bytes.ReplaceAll(text, []byte(mark), bytes.Repeat([]byte(" "), len(mark))))
	}
}

func (d *Document) unread(offset int, reason string) {
	d.Unread = append(d.Unread, syntax.Problem{Offset: offset, Message: reason, Unread: true})
}

var quotedProperty = regexp.MustCompile("--[\\w-]+['\"`]")

func (d *Document) findScripted(code string) {
	for _, found := range quotedProperty.FindAllStringIndex(code, -1) {
		// A class such as "card--wide" has no quote before its dashes.
		if start := found[0]; start > 0 && code[start-1] == code[found[1]-1] {
			d.Scripted = append(d.Scripted, code[start:found[1]-1])
		}
	}
}

package patch

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// document is a file's text, without its byte order mark, and the CSS in it.
type document struct {
	text      string
	extension string
	sheets    []sheet
	// roots has one node for each sheet, and nodes all that are below them.
	roots, nodes []*node
}

var (
	pageExtensions      = []string{".html", ".htm", ".xhtml"}
	componentExtensions = []string{".vue", ".svelte", ".astro"}

	errIndented = errors.New("only CSS, SCSS and Less are written, not indented Sass or Stylus")
)

func readDocument(file, text string) (*document, error) {
	d := &document{text: text, extension: extensionOf(file)}
	whole := sheet{span: span{0, len(text)}, language: "css", scoped: extensionOf(file[:len(file)-len(d.extension)]) == ".module"}
	switch {
	case strings.HasPrefix(text, "\xff\xfe"), strings.HasPrefix(text, "\xfe\xff"):
		return nil, errors.New("it is saved as UTF-16; save it as UTF-8")
	case slices.Contains(pageExtensions, d.extension), slices.Contains(componentExtensions, d.extension):
		d.findStyleElements()
	case d.extension == ".scss", d.extension == ".less":
		whole.language = d.extension[1:]
		fallthrough
	case d.extension == ".css", d.extension == ".pcss", d.extension == ".postcss":
		d.sheets = []sheet{whole}
	case d.extension == ".sass", d.extension == ".styl":
		return nil, errIndented
	default:
		return nil, errors.New("it is not a stylesheet, a page, or a component with a <style> block")
	}
	d.parse()
	return d, nil
}

func (d *document) findStyleElements() {
	isComponent := slices.Contains(componentExtensions, d.extension)
	tokenizer := html.NewTokenizer(strings.NewReader(d.text))
	var opened *html.Token
	for at := (span{}); ; {
		kind := tokenizer.Next()
		at = span{at.end, at.end + len(tokenizer.Raw())}
		if kind == html.TextToken && opened != nil {
			d.sheets = append(d.sheets, d.styleElement(at, opened.Attr, isComponent))
		}
		switch opened = nil; kind {
		case html.ErrorToken:
			return
		case html.StartTagToken, html.SelfClosingTagToken:
			// In a component, <Title> and <Textarea> are other components.
			if tag := tokenizer.Token(); kind == html.SelfClosingTagToken || isComponent && d.text[at.start+1] < 'a' {
				tokenizer.NextIsNotRawText()
			} else if tag.Data == "style" {
				opened = &tag
			}
		}
	}
}

func (d *document) styleElement(at span, attributes []html.Attribute, isComponent bool) sheet {
	s := sheet{span: at, language: "css", scoped: isComponent && d.extension != ".vue"}
	for _, attribute := range attributes {
		switch language := strings.ToLower(attribute.Val); {
		case !isComponent:
		case attribute.Key == "lang" && language != "postcss" && language != "pcss":
			s.language = cmp.Or(language, "css")
		case attribute.Key == "scoped", attribute.Key == "module":
			s.scoped = true
		}
	}
	return s
}

func (d *document) parse() {
	d.roots, d.nodes = nil, nil
	for _, s := range d.sheets {
		root, all := parseSheet(d.text, s)
		d.roots, d.nodes = append(d.roots, root), append(d.nodes, all...)
	}
}

// sheetAt gives the index of the sheet that holds an offset, or -1.
func (d *document) sheetAt(offset int) int {
	return slices.IndexFunc(d.sheets, func(s sheet) bool { return s.start <= offset && offset < s.end })
}

// nodeAt gives the node that starts at an offset, or nil.
func (d *document) nodeAt(offset int) *node {
	if at, found := slices.BinarySearchFunc(d.nodes, offset, func(n *node, offset int) int { return n.start - offset }); found {
		return d.nodes[at]
	}
	return nil
}

// splice replaces a part of one sheet. The nodes from before it are out of date afterwards.
func (d *document) splice(at span, text string) {
	d.text = d.text[:at.start] + text + d.text[at.end:]
	growth := len(text) - (at.end - at.start)
	for i := range d.sheets {
		s := &d.sheets[i]
		if s.start > at.start {
			s.start += growth
		}
		if s.end >= at.end {
			s.end += growth
		}
	}
	d.parse()
}

// holds reports whether a node is a declaration with the same property and value.
func (d *document) holds(n *node, wanted declaration) bool {
	return n.property == wanted.property && canonical(n.value.of(d.text)) == canonical(wanted.value)
}

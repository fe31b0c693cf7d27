package localsite

import (
	"bytes"
	"net/url"
	"path"
	"strings"

	"golang.org/x/net/html"
)

const maxReferenceLength = 1024

// scannerFor returns what lists the assets that a file names, or nil for a kind of file that names none.
func scannerFor(file string) func(source []byte) []string {
	switch typeByName(file) {
	case htmlType, xhtmlType:
		return markupReferences
	case cssType, scriptType:
		return codeReferences
	}
	return nil
}

// markupReferences lists the paths of what a page loads. The pages that it only links to are not among them.
func markupReferences(source []byte) []string {
	var found []string
	var base string
	inCode := false
	for tokens := html.NewTokenizer(bytes.NewReader(source)); ; {
		switch tokens.Next() {
		case html.ErrorToken:
			return rebase(found, base)
		case html.TextToken:
			if inCode {
				found = append(found, codeReferences(tokens.Text())...)
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			tag, more := tokens.TagName()
			inCode = string(tag) == "script" || string(tag) == "style"
			for more {
				var name, value []byte
				name, value, more = tokens.TagAttr()
				if string(tag) == "base" && string(name) == "href" {
					base = string(value)
				}
				found = appendAttribute(found, tag, name, value)
			}
		default:
			inCode = false
		}
	}
}

func appendAttribute(found []string, tag, name, value []byte) []string {
	switch string(name) {
	case "style":
		return append(found, codeReferences(value)...)
	case "srcset", "imagesrcset", "data-srcset":
		for candidate := range bytes.FieldsFuncSeq(value, func(r rune) bool { return r == ',' || r <= ' ' }) {
			found = appendAsset(found, candidate, false)
		}
	case "href", "xlink:href":
		if string(tag) != "a" && string(tag) != "area" {
			return appendAsset(found, value, false)
		}
	case "src", "data", "poster", "background", "data-src":
		return appendAsset(found, value, true)
	}
	return found
}

// rebase applies a page's base element to its references.
func rebase(references []string, base string) []string {
	parsed, err := url.Parse(base)
	if base == "" || err != nil || parsed.Host != "" {
		return references
	}
	folder, _ := path.Split(parsed.Path)
	for i, reference := range references {
		if !strings.HasPrefix(reference, "/") {
			references[i] = folder + reference
		}
	}
	return references
}

// codeReferences lists what looks like an asset's path between quotes or brackets in CSS or JavaScript.
// It need not parse them, since a path that leads to no file is ignored.
func codeReferences(source []byte) []string {
	var found []string
	start := 0
	for i, c := range source {
		switch c {
		case '"', '\'', '`', '(', ')':
			found = appendAsset(found, source[start:i], false)
			start = i + 1
		}
	}
	return found
}

// appendAsset adds a URL's path, decoded, if it is local and names a kind of file that pages load.
func appendAsset(found []string, address []byte, framesToo bool) []string {
	if end := bytes.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	address = bytes.TrimSpace(address)
	if len(address) > maxReferenceLength || bytes.IndexByte(address, '.') < 0 || bytes.HasPrefix(address, []byte("//")) {
		return found
	}
	name := string(address)
	if kind := typeByName(name); kind == "" || strings.Contains(name, "://") || !framesToo && (kind == htmlType || kind == xhtmlType) {
		return found
	}
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
	return append(found, name)
}

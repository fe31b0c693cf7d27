package chromium

import (
	"context"
	"regexp"
	"strings"
	"unicode/utf16"

	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"golang.org/x/text/encoding/charmap"
)

// position starts at line 0 and column 0, and a column is a UTF-16 unit. The browser ends a line only at LF, but editors,
// and the HTML and CSS standards, end one at a lone CR too.
type position struct{ line, column int64 }

func startOf(span *css.SourceRange) position { return position{span.StartLine, span.StartColumn} }

var loneCRAsLF = strings.NewReplacer("\r\n", "\r\n", "\r", "\n")

// in gives the browser's position in a text as an editor counts it.
func (p position) in(text string) position {
	if !hasLoneCR(text) {
		return p
	}
	editor, _ := p.recount(text)
	return editor
}

func hasLoneCR(text string) bool { return strings.Count(text, "\r") != strings.Count(text, "\r\n") }

// recount also gives the text before the position. One that the text lacks stays as it is.
func (p position) recount(text string) (editor position, before string) {
	var browser position
	for i, char := range text {
		if browser == p {
			return editor, text[:i]
		}
		width := int64(utf16.RuneLen(char))
		browser.column, editor.column = browser.column+width, editor.column+width
		if char == '\n' {
			browser = position{line: browser.line + 1}
		}
		if char == '\n' || char == '\r' && !strings.HasPrefix(text[i:], "\r\n") {
			editor = position{line: editor.line + 1}
		}
	}
	if browser == p {
		return editor, text
	}
	return p, ""
}

var endsInStyleTag = regexp.MustCompile(`(?i)<style\b[^<>]*>$`)

// ofStyleIn is in for the start of a style element's text. The parser reads a page that names no encoding as Latin-1,
// though the protocol gives it as UTF-8, and then only a count of bytes arrives at the tag.
func (p position) ofStyleIn(document string) position {
	if !hasLoneCR(document) {
		return p
	}
	editor, before := p.recount(document)
	if latin1, err := charmap.ISO8859_1.NewDecoder().String(document); err == nil && !endsInStyleTag.MatchString(before) {
		if byBytes, before := p.recount(latin1); endsInStyleTag.MatchString(before) {
			return byBytes
		}
	}
	return editor
}

// linesOf gives the whole lines that a span touches.
func linesOf(text string, span *css.SourceRange) string {
	first, last := startOf(span).in(text).line, position{span.EndLine, span.EndColumn}.in(text).line
	var lines strings.Builder
	var number int64
	for line := range strings.Lines(loneCRAsLF.Replace(text)) {
		if number > last {
			break
		}
		if number >= first {
			lines.WriteString(line)
		}
		number++
	}
	return lines.String()
}

// sheetStart gives where a sheet's text starts in its file.
func (t *tab) sheetStart(ctx context.Context, sheet *css.StyleSheetHeader) position {
	start := position{int64(sheet.StartLine), int64(sheet.StartColumn)}
	if start == (position{}) {
		return start
	}
	if known, found := t.inspector.starts[sheet.StyleSheetID]; found {
		return known
	}
	start = start.ofStyleIn(t.documentText(ctx, sheet))
	t.inspector.starts[sheet.StyleSheetID] = start
	return start
}

// documentText is what the server sent for the document that holds a sheet, or "" if the browser has not kept it. It
// makes no request.
func (t *tab) documentText(ctx context.Context, sheet *css.StyleSheetHeader) string {
	// The cache lacks a page that may not be stored. A navigation's request has the id of its loader.
	if current, _ := t.traffic.progress(); current.frame == sheet.FrameID {
		if response, err := ask(ctx, t, network.GetResponseBody, network.GetResponseBodyParams{RequestID: network.RequestID(current.loader)}); err == nil {
			return string(response.Body)
		}
	}
	cached, _ := ask(ctx, t, page.GetResourceContent, page.GetResourceContentParams{FrameID: sheet.FrameID, URL: sheet.SourceURL})
	return string(cached.Content)
}

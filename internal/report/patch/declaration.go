package patch

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2/css"
)

// declaration is one that a fix names.
type declaration struct {
	property, value string
	important       bool
}

func parseDeclaration(text string) (d declaration, ok bool) {
	_, all := parseSheet(text, sheet{span: span{0, len(text)}})
	if len(all) != 1 || all[0].property == "" {
		return d, false
	}
	return declaration{all[0].property, all[0].value.of(text), all[0].important}, true
}

// written gives it without a semicolon.
func (d declaration) written(colon string) string {
	if d.important {
		return d.property + colon + d.value + " !important"
	}
	return d.property + colon + d.value
}

var (
	lineBreak = regexp.MustCompile(`[ \t]*[\r\n\f][ \t\r\n\f]*`)
	// These end a style element or start a template's code, even inside a CSS string.
	neverSafe = regexp.MustCompile("[{}`]|<[/!?%]|\\]\\]>")

	errUnsafe = errors.New("the fix holds text that could end the rule or the <style> block")
)

// safeText gives a selector, a media query or a declaration as it can be written into a sheet. The page supplied it.
func (d *document) safeText(text string, into sheet) (string, error) {
	text = strings.TrimSpace(lineBreak.ReplaceAllString(text, " "))
	isControl := func(char rune) bool { return char != '\t' && unicode.IsControl(char) }
	if text == "" || neverSafe.MatchString(text) || strings.ContainsFunc(text, isControl) || !utf8.ValidString(text) ||
		d.extension == ".xhtml" && strings.ContainsAny(text, "<&") || !isSelfContained(text, into) {
		return "", errUnsafe
	}
	if utf8.ValidString(d.text) && len(d.text) != utf8.RuneCountInString(d.text) {
		return text, nil
	}
	// The file does not show that it is UTF-8, and an escape is right in any encoding.
	var escaped strings.Builder
	for _, char := range text {
		if char < utf8.RuneSelf {
			escaped.WriteRune(char)
		} else {
			fmt.Fprintf(&escaped, `\%x `, char)
		}
	}
	return escaped.String(), nil
}

// isSelfContained reports whether a semicolon after the text would be the first, and outside every bracket, string and comment.
func isSelfContained(text string, into sheet) bool {
	var closers []byte
	text += ";"
	for t := range tokens(text, span{0, len(text)}, into.preprocessed()) {
		switch {
		case t.kind == css.SemicolonToken:
			return t.end == len(text) && len(closers) == 0
		case t.kind == css.BadStringToken, t.kind == css.BadURLToken, t.kind == css.AtKeywordToken:
			return false
		case t.kind == css.LeftBracketToken:
			closers = append(closers, ']')
		case t.depthChange() > 0:
			closers = append(closers, ')')
		case t.depthChange() < 0:
			if len(closers) == 0 || closers[len(closers)-1] != text[t.start] {
				return false
			}
			closers = closers[:len(closers)-1]
		}
	}
	return false
}

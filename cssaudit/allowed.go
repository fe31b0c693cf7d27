package cssaudit

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// AllowedBy returns the reference of the first /* allowed-by:REF */ comment in a line of CSS.
// It is empty if there is no such comment, or if the comment names no reference.
func AllowedBy(line string) (reference string) {
	if !strings.Contains(line, "/*") {
		return ""
	}
	lexer := css.NewLexer(parse.NewInputString(line))
	for kind, text := lexer.Next(); kind != css.ErrorToken; kind, text = lexer.Next() {
		if kind != css.CommentToken {
			continue
		}
		if reference, _ := exemptionIn(string(text)); reference != "" {
			return reference
		}
	}
	return ""
}

// exemptionIn reads one comment. Minifiers keep the comments that open with /*!, so that spelling counts too.
func exemptionIn(comment string) (reference string, isExemption bool) {
	const marker = "allowed-by:"
	body := strings.TrimLeft(strings.TrimSuffix(comment, "*/"), "/*! \t\r\n")
	if len(body) < len(marker) || !strings.EqualFold(body[:len(marker)], marker) {
		return "", false
	}
	return strings.Join(strings.Fields(body[len(marker):]), " "), true
}

package app

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark"
	"golang.org/x/net/html"
)

// withoutMarkdown gives the words of a Markdown text, with each block on a line of its own.
func withoutMarkdown(source string) string {
	var markup bytes.Buffer
	if goldmark.Convert([]byte(source), &markup) != nil {
		return source
	}
	var text strings.Builder
	for tokens := html.NewTokenizer(&markup); tokens.Next() != html.ErrorToken; {
		if token := tokens.Token(); token.Type == html.TextToken {
			text.WriteString(token.Data)
		} else if token.Type == html.StartTagToken && token.Data == "li" {
			text.WriteString("• ")
		}
	}
	return strings.TrimSpace(text.String())
}

// Package secret finds a secret in a text, even if a page or a URL has changed its case, spacing or encoding.
package secret

import (
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// Mark replaces a secret.
	Mark = "[secret]"
	// minPrefixLength is the shortest start of a secret that is hidden at the end of a truncated text.
	minPrefixLength = 4
	ellipsis        = "…"
)

// Hide replaces a secret in any letter case, with any of its characters percent-encoded, and with its white space
// collapsed. It also replaces the start of one that an ellipsis has cut short.
func Hide(text, secret string) string {
	if secret = strings.Join(strings.Fields(secret), " "); secret == "" {
		return text
	}
	var out strings.Builder
	kept := 0
	for at := 0; at < len(text); {
		if strings.HasPrefix(text[at:], Mark) {
			at += len(Mark)
			continue
		}
		rest, missing := matchPrefix(text[at:], secret)
		if missing == "" || rest == ellipsis && len(secret)-len(missing) >= minPrefixLength {
			out.WriteString(text[kept:at] + Mark)
			at = len(text) - len(rest)
			kept = at
			continue
		}
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	if kept == 0 {
		return text
	}
	return out.String() + text[kept:]
}

// matchPrefix reads both for as long as they agree, and returns what is left of each.
func matchPrefix(text, secret string) (rest, missing string) {
	for secret != "" {
		letter, size := utf8.DecodeRuneInString(secret)
		length := spelling(text, secret[:size])
		if length == 0 {
			break
		}
		text, secret = text[length:], secret[size:]
		for letter == ' ' && spelling(text, " ") > 0 {
			text = text[spelling(text, " "):]
		}
	}
	return text, secret
}

// spelling gives how many bytes at the start of a text stand for one letter, or 0.
func spelling(text, letter string) int {
	if length := len("%00") * len(letter); len(text) >= length && text[0] == '%' {
		if decoded, err := url.PathUnescape(text[:length]); err == nil && decoded == letter {
			return length
		}
	}
	first, size := utf8.DecodeRuneInString(text)
	if strings.EqualFold(text[:size], letter) || letter == " " && (first == '+' || unicode.IsSpace(first)) {
		return size
	}
	return 0
}

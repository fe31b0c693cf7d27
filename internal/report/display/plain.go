package display

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Plain makes text from a page safe to print on one line of a terminal. Line breaks and tabs become spaces, and
// other control characters, which could move the cursor or reorder the line, are spelled out as \x1b or \u202e.
func Plain(text string) string { return ReplaceUnsafe(text, SpellOut) }

// SpellOut is what Plain puts in place of an unsafe character.
func SpellOut(char rune) string {
	if unicode.IsSpace(char) {
		return " "
	}
	return strings.Trim(strconv.QuoteRuneToASCII(char), "'")
}

// Line makes text safe as one line of a terminal or of a CI log.
func Line(text string) string { return WithoutCommands(Plain(text)) }

// WithoutCommands keeps a line of a CI log from being run. GitHub obeys :: at a line's start and ##[ anywhere in it, and
// Azure Pipelines ##vso[.
func WithoutCommands(line string) string {
	if strings.HasPrefix(strings.TrimSpace(line), "::") {
		line = strings.Replace(line, ":", `\x3a`, 1)
	}
	return logCommands.Replace(line)
}

var logCommands = strings.NewReplacer("##[", `##\x5b`, "##vso[", `##vso\x5b`)

func isUnsafe(char rune) bool {
	if char < utf8.RuneSelf {
		return unicode.IsControl(char)
	}
	return unicode.In(char, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// ReplaceUnsafe replaces the control characters and broken UTF-8 in a text.
func ReplaceUnsafe(text string, replacement func(rune) string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isUnsafe) {
		return text
	}
	var safe strings.Builder
	safe.Grow(len(text))
	for _, char := range text {
		if isUnsafe(char) {
			safe.WriteString(replacement(char))
		} else {
			safe.WriteRune(char)
		}
	}
	return safe.String()
}

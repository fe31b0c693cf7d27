package sourcemap

import (
	"strings"
	"unicode/utf16"
)

// Position starts at line 1 and column 1. A column is a UTF-16 unit, as in browsers and source maps.
type Position struct{ Line, Column int }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Normalize drops a byte order mark and gives all lines one ending. No position changes.
func Normalize(text string) string { return lineEnds.Replace(strings.TrimPrefix(text, "\ufeff")) }

// PositionOf gives the position of a byte in a normalized text.
func PositionOf(text string, offset int) Position {
	before := text[:offset]
	at := Position{strings.Count(before, "\n") + 1, 1}
	for _, letter := range before[strings.LastIndexByte(before, '\n')+1:] {
		at.Column += utf16.RuneLen(letter)
	}
	return at
}

// Offset gives the position's byte in a normalized text, or -1 if the text has no such position.
func (p Position) Offset(text string) int {
	if p.Line < 1 || p.Column < 1 {
		return -1
	}
	start := 0
	for range p.Line - 1 {
		end := strings.IndexByte(text[start:], '\n')
		if end < 0 {
			return -1
		}
		start += end + 1
	}
	column := 1
	for i, letter := range text[start:] {
		if column >= p.Column {
			return start + i
		} else if letter == '\n' {
			break
		}
		column += utf16.RuneLen(letter)
	}
	return -1
}

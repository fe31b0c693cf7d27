package patch

import (
	"strings"
	"unicode/utf16"
)

func lineStart(text string, at int) int { return strings.LastIndexAny(text[:at], "\r\n") + 1 }

func lineEnd(text string, at int) int {
	if length := strings.IndexAny(text[at:], "\r\n"); length >= 0 {
		return at + length
	}
	return len(text)
}

func isSpace(text string) bool { return strings.Trim(text, " \t\r\n\f") == "" }

func startsLine(text string, at int) bool { return isSpace(text[lineStart(text, at):at]) }

// indentAt gives the indentation of the line that holds an offset.
func indentAt(text string, at int) string {
	line := text[lineStart(text, at):at]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// newlineNear gives the line ending that is in use at an offset, since a file may mix them.
func newlineNear(text string, at int) string {
	end := lineEnd(text, at)
	if end == len(text) {
		end = len(strings.TrimRight(text[:lineStart(text, at)], "\r\n"))
	}
	for _, ending := range []string{"\r\n", "\r"} {
		if strings.HasPrefix(text[end:], ending) {
			return ending
		}
	}
	return "\n"
}

// offsetsOf gives the offsets that a line and a column may mean, the likeliest first. A browser counts UTF-16 units,
// or bytes if it took the file for Latin-1.
func offsetsOf(text string, line, column int) []int {
	start, current := 0, 1
	for i := 0; i < len(text) && current < line; i++ {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i:], "\r\n") {
			start, current = i+1, current+1
		}
	}
	if current != line {
		return nil
	}
	rest := text[start:lineEnd(text, start)]
	at, units := len(rest), 1
	for i, char := range rest {
		if units >= column {
			at = i
			break
		}
		units += utf16.RuneLen(char)
	}
	return []int{start + at, start + min(max(column-1, 0), len(rest))}
}

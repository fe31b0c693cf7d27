package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Lines turns offsets into lines and columns, both from 1. A line ends at LF, CRLF or CR.
type Lines struct {
	text   string
	starts []int32
	// The last answer is kept, or each finding on a minified line would count the line from its start.
	lastOffset, lastColumn int
}

// NewLines indexes a text of less than 2 GB.
func NewLines(text string) *Lines {
	lines := &Lines{text: text, starts: make([]int32, 1, strings.Count(text, "\n")+1)}
	for i := range len(text) {
		if char := text[i]; char == '\n' || char == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			lines.starts = append(lines.starts, int32(i+1))
		}
	}
	return lines
}

// Line gives the line of an offset.
func (l *Lines) Line(offset int) int {
	line, _ := slices.BinarySearch(l.starts, int32(offset+1))
	return line
}

// Position counts the column in characters. It is quickest when offsets come in order.
func (l *Lines) Position(offset int) (line, column int) {
	line = l.Line(offset)
	if start := int(l.starts[line-1]); l.lastOffset <= start || l.lastOffset > offset {
		l.lastOffset, l.lastColumn = start, 1
	}
	l.lastColumn += utf8.RuneCountInString(l.text[l.lastOffset:offset])
	l.lastOffset = offset
	return line, l.lastColumn
}

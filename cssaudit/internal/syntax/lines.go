package syntax

import (
	"strings"
	"unicode/utf8"
)

// stride is the distance between the offsets whose line is stored. Counting the rest is quicker than listing each line.
const stride = 512

// Lines turns offsets into lines and columns, both from 1. A line ends at LF, CRLF or CR.
type Lines struct {
	text   string
	lineAt []int
	// The last answer is kept, or each finding on a minified line would count the line from its start.
	lastOffset, lastColumn int
}

var onlyLF = strings.NewReplacer("\r\n", " \n", "\r", "\n")

// NewLines indexes a text.
func NewLines(text string) *Lines {
	if strings.Count(text, "\r") != strings.Count(text, "\r\n") {
		text = onlyLF.Replace(text)
	}
	lines := &Lines{text: text, lineAt: make([]int, len(text)/stride+1), lastColumn: 1}
	for i, line := 0, 1; i < len(lines.lineAt); i++ {
		lines.lineAt[i] = line
		line += strings.Count(text[i*stride:min((i+1)*stride, len(text))], "\n")
	}
	return lines
}

// Line gives the line of an offset.
func (l *Lines) Line(offset int) int {
	return l.lineAt[offset/stride] + strings.Count(l.text[offset-offset%stride:offset], "\n")
}

// Position counts the column in characters. It is quickest when offsets come in order.
func (l *Lines) Position(offset int) (line, column int) {
	if offset < l.lastOffset {
		l.lastOffset, l.lastColumn = 0, 1
	}
	if at := strings.LastIndexByte(l.text[l.lastOffset:offset], '\n'); at >= 0 {
		l.lastOffset, l.lastColumn = l.lastOffset+at+1, 1
	}
	l.lastColumn += utf8.RuneCountInString(l.text[l.lastOffset:offset])
	l.lastOffset = offset
	return l.Line(offset), l.lastColumn
}

package location

import (
	"bytes"
	"iter"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/store/textfile"
)

// findInFile places a declaration of a style attribute, for which a browser keeps no position, if it is written once.
func findInFile(file string, declaration *contract.Declaration) (line, column int) {
	text, err := os.ReadFile(file)
	if err != nil {
		return 0, 0
	}
	pattern, err := regexp.Compile(`(?i)\bstyle\s*=\s*["'](?:[^<>]*?[;\s])??(` + regexp.QuoteMeta(declaration.Name) + `\s*:\s*` + regexp.QuoteMeta(declaration.Value) + `)`)
	if err != nil {
		return 0, 0
	}
	var places []int
	for start, end := range tagsWith(text, declaration.Value) {
		for _, match := range pattern.FindAllSubmatchIndex(text[start:end], 2) {
			places = append(places, start+match[2])
		}
		if len(places) > 1 {
			break
		}
	}
	if len(places) != 1 {
		return 0, 0
	}
	before := strings.TrimPrefix(string(text[:places[0]]), "\ufeff")
	return textfile.LineAt(text, places[0]), utf8.RuneCountInString(before[strings.LastIndexAny(before, "\r\n")+1:]) + 1
}

// tagsWith yields the start and end of each stretch between angle brackets that holds a value, in any letter case.
// A regular expression would take far longer over the whole file, and it runs once for each finding.
func tagsWith(text []byte, value string) iter.Seq2[int, int] {
	lower, wanted := lowerASCII(text), lowerASCII([]byte(value))
	return func(yield func(start, end int) bool) {
		for from := 0; from < len(lower); {
			before, after, found := bytes.Cut(lower[from:], wanted)
			if !found {
				return
			}
			end := len(lower)
			if next := bytes.IndexAny(after, "<>"); next >= 0 {
				end -= len(after) - next - 1
			}
			if !yield(from+bytes.LastIndexAny(before, "<>")+1, end) {
				return
			}
			from = end
		}
	}
}

// lowerASCII keeps every offset, which bytes.ToLower does not.
func lowerASCII(text []byte) []byte {
	lower := bytes.Clone(text)
	for i, letter := range lower {
		if 'A' <= letter && letter <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return lower
}

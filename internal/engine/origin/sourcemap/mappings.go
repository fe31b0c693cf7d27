package sourcemap

import (
	"cmp"
	"errors"
	"strings"
)

// segment counts from 0, as a map does.
type segment struct{ line, column, source, sourceLine, sourceColumn int32 }

const noSource = -1

func compareSegments(a, b segment) int {
	return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.column, b.column))
}

var errMappings = errors.New("the source map's mappings are not valid")

// decodeMappings is our own, since go-sourcemap gives code with no source the mapping of the code before it.
func decodeMappings(mappings string, sources int) (segments []segment, err error) {
	var last segment
	var fields []int32
	for line := range strings.SplitSeq(mappings, ";") {
		for text := range strings.SplitSeq(line, ",") {
			if text == "" {
				continue
			} else if fields = decodeNumbers(text, fields[:0]); len(fields) != 1 && len(fields) < 4 {
				return nil, errMappings
			}
			if last.column += fields[0]; len(fields) == 1 {
				segments = append(segments, segment{line: last.line, column: last.column, source: noSource})
				continue
			}
			last.source, last.sourceLine, last.sourceColumn = last.source+fields[1], last.sourceLine+fields[2], last.sourceColumn+fields[3]
			if last.source < 0 || int(last.source) >= sources {
				return nil, errMappings
			}
			segments = append(segments, last)
		}
		last.line, last.column = last.line+1, 0
	}
	return segments, nil
}

// decodeNumbers appends the Base64 VLQ numbers of a text, and gives nil if it is not valid.
func decodeNumbers(text string, numbers []int32) []int32 {
	const digits, continues = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", 1 << 5
	value, shift := 0, 0
	for _, letter := range text {
		digit := strings.IndexRune(digits, letter)
		if digit < 0 || shift > 30 {
			return nil
		}
		if value |= (digit &^ continues) << shift; digit >= continues {
			shift += 5
			continue
		}
		// The lowest bit is the sign.
		numbers = append(numbers, int32(value>>1)*int32(1-2*(value&1)))
		value, shift = 0, 0
	}
	if shift > 0 {
		return nil
	}
	return numbers
}

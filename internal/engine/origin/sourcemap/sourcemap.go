// Package sourcemap reads source maps, and the positions that they speak of.
package sourcemap

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"sort"
	"strings"
)

// Source is one of the files that a generated file was made from.
type Source struct {
	// Name is as the map has it, after its sourceRoot.
	Name string
	// Content is empty if the map does not hold it.
	Content string
	// Ignored is set when the map says that it is not the user's own.
	Ignored bool
}

// Map leads from a generated file to its sources.
type Map struct {
	Sources []*Source
	// segments are in the order of the generated file.
	segments []segment
}

type written struct {
	SourceRoot     string
	Sources        []string
	SourcesContent []string
	IgnoreList     []int
	OldIgnoreList  []int `json:"x_google_ignoreList"`
	Mappings       string
	Sections       []struct {
		Offset struct{ Line, Column int32 }
		Map    written
	}
}

// Parse reads a map, which may have sections.
func Parse(text []byte) (*Map, error) {
	var whole written
	if err := json.Unmarshal(bytes.TrimPrefix(text, []byte(")]}'")), &whole); err != nil {
		return nil, err
	}
	parsed := &Map{}
	err := parsed.add(0, 0, whole)
	for _, part := range whole.Sections {
		err = cmp.Or(err, parsed.add(part.Offset.Line, part.Offset.Column, part.Map))
	}
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(parsed.segments, compareSegments)
	return parsed, nil
}

func (m *Map) add(line, column int32, part written) error {
	segments, err := decodeMappings(part.Mappings, len(part.Sources))
	for _, each := range segments {
		if each.line == 0 {
			each.column += column
		}
		if each.line += line; each.source != noSource {
			each.source += int32(len(m.Sources))
		}
		m.segments = append(m.segments, each)
	}
	for i, name := range part.Sources {
		if part.SourceRoot != "" {
			name = strings.TrimSuffix(part.SourceRoot, "/") + "/" + name
		}
		source := &Source{Name: name, Ignored: slices.Contains(part.IgnoreList, i) || slices.Contains(part.OldIgnoreList, i)}
		if i < len(part.SourcesContent) {
			source.Content = Normalize(part.SourcesContent[i])
		}
		m.Sources = append(m.Sources, source)
	}
	return err
}

// Mapping is a place in a source. Its Source is nil where nothing is mapped.
type Mapping struct {
	Source *Source
	Position
	// From is where it starts in the generated file.
	From Position
}

// Before gives the last mapping that starts at or before a position, which may be on an earlier line.
func (m *Map) Before(at Position) Mapping {
	after := sort.Search(len(m.segments), func(i int) bool {
		return cmp.Or(cmp.Compare(int(m.segments[i].line)+1, at.Line), cmp.Compare(int(m.segments[i].column)+1, at.Column)) > 0
	})
	if after == 0 || m.segments[after-1].source == noSource {
		return Mapping{}
	}
	found := m.segments[after-1]
	return Mapping{m.Sources[found.source], Position{int(found.sourceLine) + 1, int(found.sourceColumn) + 1}, Position{int(found.line) + 1, int(found.column) + 1}}
}

// At gives the mapping that covers a position. None goes beyond the end of its line.
func (m *Map) At(at Position) Mapping {
	if found := m.Before(at); found.From.Line == at.Line {
		return found
	}
	return Mapping{}
}

var linkPattern = regexp.MustCompile(`(?m)/[/*][#@][ \t]*sourceMappingURL=([^\s"'` + "`" + `]+?)[ \t]*(?:\*/|$)`)

// Link gives the address in the last sourceMappingURL comment of a script or a stylesheet, if it has one.
func Link(text string) string {
	const commentStart = len("/*#    ")
	start := strings.LastIndex(text, "sourceMappingURL=")
	if start < 0 {
		return ""
	}
	if match := linkPattern.FindStringSubmatch(text[max(0, start-commentStart):]); match != nil {
		return match[1]
	}
	return ""
}

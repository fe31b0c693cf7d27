// Package sourcemap reads source maps, and the positions that they speak of.
package sourcemap

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	library "github.com/go-sourcemap/sourcemap"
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
	Sources  []*Source
	sections []section
}

type section struct {
	start    Position
	sources  []*Source
	mappings *library.Consumer
}

type written struct {
	SourceRoot     string
	Sources        []string
	SourcesContent []string
	IgnoreList     []int
	OldIgnoreList  []int `json:"x_google_ignoreList"`
	Mappings       string
	Sections       []struct {
		Offset struct{ Line, Column int }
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
	parsed.add(Position{1, 1}, whole)
	for _, part := range whole.Sections {
		parsed.add(Position{part.Offset.Line + 1, part.Offset.Column + 1}, part.Map)
	}
	return parsed, nil
}

// add gives the library numbers for the sources, since it would rewrite their names as URLs.
func (m *Map) add(start Position, part written) {
	added, numbers := section{start: start}, make([]string, len(part.Sources))
	for i, name := range part.Sources {
		if part.SourceRoot != "" {
			name = strings.TrimSuffix(part.SourceRoot, "/") + "/" + name
		}
		source := &Source{Name: name, Ignored: slices.Contains(part.IgnoreList, i) || slices.Contains(part.OldIgnoreList, i)}
		if i < len(part.SourcesContent) {
			source.Content = Normalize(part.SourcesContent[i])
		}
		added.sources, numbers[i] = append(added.sources, source), strconv.Itoa(i)
	}
	text, _ := json.Marshal(map[string]any{"sources": numbers, "mappings": part.Mappings})
	// A section with no valid mappings maps nothing.
	added.mappings, _ = library.Parse("", text)
	m.Sources, m.sections = append(m.Sources, added.sources...), append(m.sections, added)
}

// Mapping is a place in a source. Its Source is nil where nothing is mapped.
type Mapping struct {
	Source *Source
	Position
}

// At gives the last mapping of the line that starts at or before the position.
func (m *Map) At(at Position) Mapping {
	for _, part := range slices.Backward(m.sections) {
		if at.Line < part.start.Line || at.Line == part.start.Line && at.Column < part.start.Column {
			continue
		}
		if at.Line == part.start.Line {
			at.Column -= part.start.Column - 1
		}
		line := at.Line - part.start.Line + 1
		// Where a line has no mapping yet, the library gives the last one of an earlier line.
		if found := part.lookUp(line, at.Column-1); found != part.lookUp(line, -1) {
			return found
		}
		break
	}
	return Mapping{}
}

func (s section) lookUp(line, column int) (found Mapping) {
	if s.mappings == nil {
		return Mapping{}
	}
	// The library panics at a mapping whose source is not listed.
	defer func() { _ = recover() }()
	name, _, line, column, ok := s.mappings.Source(line, column)
	number, err := strconv.Atoi(name)
	if !ok || err != nil {
		return Mapping{}
	}
	return Mapping{s.sources[number], Position{line, column + 1}}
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

package origin

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/origin/markup"
	"github.com/koder-dev/koder-audit/internal/engine/origin/sourcemap"
)

// scope is the part of one of the user's files in which a tag was written. The zero scope is a library's.
type scope struct {
	file original
	// tag is set if the framework says exactly where it is.
	tag *markup.Tag
	// from and to are the bytes of the component's function. They are 0 for the whole file.
	from, to int
	// lost is set when the component's code was not found, so that it may be the user's or a library's.
	lost bool
}

func (p Page) tagsOf(file original) []*markup.Tag {
	return p.tracer.tags.get(file.name+"\n"+file.text, func() ([]*markup.Tag, error) { return markup.Scan(file.name, file.text), nil })
}

// scopesOf gives the scope of each of the page's Uses. What a development server tells is preferred to a search.
func (p Page) scopesOf(ctx context.Context, page contract.Markup) []scope {
	scopes, told := make([]scope, len(page.Uses)), false
	for i, use := range page.Uses {
		if use.Stack != "" {
			scopes[i] = p.scopeOfStack(ctx, use.Stack)
		} else if use.File != "" {
			scopes[i] = p.scopeOfFile(ctx, page.URL, use)
		}
		// Vite's React plugin gives positions in code that it has already changed.
		if use.File != "" && page.Framework == "react" && slices.ContainsFunc(page.Scripts, isViteClient) {
			scopes[i].tag = nil
		}
		told = told || scopes[i].file.text != ""
	}
	for i, use := range page.Uses {
		// React keeps the stacks of only so many elements.
		if use.Code != "" && (!told || strings.Contains(use.Stack, "UnknownOwner")) {
			scopes[i] = p.scopeOfCode(ctx, page.Scripts, use.Code)
		}
	}
	return scopes
}

func isViteClient(address string) bool { return strings.HasSuffix(address, "/@vite/client") }

func (p Page) scopeAt(file original, at sourcemap.Position) scope {
	if file.text == "" || inLibrary(file.name) || inLibrary(file.path) {
		return scope{}
	}
	return scope{file: file, tag: markup.TagAt(p.tagsOf(file), at.Offset(file.text))}
}

func (p Page) scopeOfFile(ctx context.Context, pageURL string, use contract.Use) scope {
	file := p.originalNamed(use.File)
	if file.text == "" && !inLibrary(file.name) && len(segments(file.name)) > 1 {
		// Several projects may have a file of this name. The server's map holds the text of the right one.
		if maps := p.scriptMap(ctx, resolve(pageURL, "/"+strings.TrimPrefix(file.name, "/"))); maps.Map != nil && len(maps.Sources) == 1 {
			file = p.ownSource(maps, maps.Sources[0])
		}
	}
	return p.scopeAt(file, sourcemap.Position{Line: use.Line, Column: use.Column})
}

var framePattern = regexp.MustCompile(`(?m)(?:\(|@|at )([a-z-]+://\S+):(\d+):(\d+)\)?$`)

// scopeOfStack skips the first frame, which is React's own. The second may be a wrapper of it, such as Emotion's.
func (p Page) scopeOfStack(ctx context.Context, stack string) (first scope) {
	for i, frame := range framePattern.FindAllStringSubmatch(stack, 3) {
		if i == 0 || inLibrary(frame[1]) {
			continue
		}
		var found scope
		line, _ := strconv.Atoi(frame[2])
		column, _ := strconv.Atoi(frame[3])
		if strings.HasPrefix(frame[1], "webpack-internal:") {
			found = p.scopeAt(p.originalNamed(frame[1]), sourcemap.Position{})
		} else if maps := p.scriptMap(ctx, frame[1]); maps.Map != nil {
			mapping := maps.At(sourcemap.Position{Line: line, Column: column})
			found = p.scopeAt(p.ownSource(maps, mapping.Source), mapping.Position)
		}
		if found.tag != nil {
			return found
		} else if i == 1 {
			first = found
		}
	}
	return first
}

func (p Page) scriptMap(ctx context.Context, address string) mapped {
	return p.mapOf(ctx, generated{Resource: p.fetch(ctx, address), url: address})
}

// ownSource is originalOf, but finds nothing for a library's file.
func (p Page) ownSource(maps mapped, source *sourcemap.Source) original {
	if source == nil || source.Ignored || inLibrary(source.Name) {
		return original{}
	}
	file := p.originalOf(maps, source)
	// A library on another host has a map too.
	if file.path == "" && resolve(maps.of.url, "/") != resolve(p.where.Address, "/") {
		return original{}
	}
	return file
}

// scopeOfCode finds a function in the page's scripts by its text, and maps it.
func (p Page) scopeOfCode(ctx context.Context, scripts []string, code string) scope {
	code = sourcemap.Normalize(code)
	for _, address := range scripts {
		text := p.fetch(ctx, address).Text
		start := strings.Index(text, code)
		if start < 0 {
			continue
		} else if inLibrary(address) || strings.Contains(text[start+1:], code) {
			return scope{}
		} else if maps := p.scriptMap(ctx, address); maps.Map != nil {
			return p.scopeOfRange(maps, start, start+len(code))
		}
		return scope{}
	}
	return scope{lost: !strings.Contains(code, "[native code]")}
}

// scopeOfRange asks the map at several places, since a compiler adds code that has no source, and a minifier moves some.
func (p Page) scopeOfRange(maps mapped, start, end int) scope {
	const samples = 16
	bySource := map[*sourcemap.Source][]sourcemap.Position{}
	var most *sourcemap.Source
	for i := range samples + 1 {
		mapping := maps.At(sourcemap.PositionOf(maps.of.Text, start+(end-1-start)*i/samples))
		if mapping.Source != nil {
			if bySource[mapping.Source] = append(bySource[mapping.Source], mapping.Position); len(bySource[mapping.Source]) > len(bySource[most]) {
				most = mapping.Source
			}
		}
	}
	found := p.scopeAt(p.ownSource(maps, most), sourcemap.Position{})
	if positions := bySource[most]; found.file.text != "" && !isSingleFileComponent(found.file.name) {
		var offsets []int
		for _, at := range positions {
			offsets = append(offsets, at.Offset(found.file.text))
		}
		found.from, found.to = slices.Min(offsets), slices.Max(offsets)
	}
	return found
}

func isSingleFileComponent(name string) bool {
	return strings.HasSuffix(name, ".vue") || strings.HasSuffix(name, ".svelte")
}

// componentFiles lists the user's Svelte files in all the page's source maps.
func (p Page) componentFiles(ctx context.Context, scripts []string) (files []original) {
	for _, address := range scripts {
		if inLibrary(address) {
			continue
		}
		if maps := p.scriptMap(ctx, address); maps.Map != nil {
			for _, source := range maps.Sources {
				if strings.HasSuffix(source.Name, ".svelte") {
					files = withFile(files, p.ownSource(maps, source))
				}
			}
		}
	}
	return files
}

func withFile(files []original, file original) []original {
	if file.text == "" || slices.ContainsFunc(files, func(other original) bool { return other.path == file.path && other.text == file.text }) {
		return files
	}
	return append(files, file)
}

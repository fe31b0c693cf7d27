package csscli

import (
	"context"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// walk gives the files under a folder in order, leaving out node_modules and what git ignores.
// It does not follow links to folders, which may loop.
func walk(ctx context.Context, folder string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		absolute, err := filepath.Abs(folder)
		if err != nil {
			yield(folder, err)
			return
		}
		place, patterns := inheritedPatterns(absolute)
		walker{ctx, yield}.folder(folder, place, patterns)
	}
}

type walker struct {
	ctx   context.Context
	yield func(string, error) bool
}

// folder takes its place as the names that lead to it from the top of the repository.
func (w walker) folder(path string, place []string, patterns []gitignore.Pattern) (more bool) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return w.yield(path, err)
	}
	patterns = slices.Concat(patterns, patternsOf(path, place))
	ignored := gitignore.NewMatcher(patterns)
	more = true
	for i := 0; i < len(entries) && more && w.ctx.Err() == nil; i++ {
		entry := entries[i]
		inner, innerPlace := filepath.Join(path, entry.Name()), append(slices.Clip(place), entry.Name())
		switch {
		case entry.Name() == "node_modules" || entry.Name() == ".git" || ignored.Match(innerPlace, entry.IsDir()):
		case entry.IsDir():
			more = w.folder(inner, innerPlace, patterns)
		case isFile(inner, entry):
			more = w.yield(inner, nil)
		}
	}
	return more
}

// isFile counts a broken link, so that it is reported and not passed over.
func isFile(path string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.Type().IsRegular()
	}
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular()
}

// inheritedPatterns reads the ignore files above a folder. A folder that they ignore was named on purpose, and is
// free of them.
func inheritedPatterns(folder string) (place []string, patterns []gitignore.Pattern) {
	top := folder
	for !exists(filepath.Join(top, ".git")) {
		if top == filepath.Dir(top) {
			return nil, nil
		}
		top, place = filepath.Dir(top), slices.Insert(place, 0, filepath.Base(top))
	}
	for depth, name := range place {
		patterns = append(patterns, patternsOf(top, place[:depth])...)
		if top = filepath.Join(top, name); gitignore.NewMatcher(patterns).Match(place[:depth+1], true) {
			return nil, nil
		}
	}
	return place, patterns
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func patternsOf(folder string, place []string) []gitignore.Pattern {
	var patterns []gitignore.Pattern
	for _, name := range []string{".git/info/exclude", ".gitignore"} {
		// An ignore file that cannot be read ignores nothing, so more is audited, never less.
		content, _ := os.ReadFile(filepath.Join(folder, name))
		for line := range strings.Lines(strings.TrimPrefix(string(content), "\uFEFF")) {
			if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) != "" && line[0] != '#' {
				patterns = append(patterns, gitignore.ParsePattern(line, place))
			}
		}
	}
	return patterns
}

func needsCompiling(path string) bool {
	return slices.Contains([]string{".scss", ".sass", ".less", ".styl"}, strings.ToLower(filepath.Ext(path)))
}

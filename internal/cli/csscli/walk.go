package csscli

import (
	"bytes"
	"context"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"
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
		place, ignored := inheritedPatterns(absolute)
		walker{ctx, ignored, yield}.folder(folder, place)
	}
}

type walker struct {
	ctx     context.Context
	ignored *gitignore.Matcher
	yield   func(string, error) bool
}

// folder walks dir. place is its path from the top of the repository, with forward slashes.
func (w walker) folder(dir, place string) (more bool) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return w.yield(dir, err)
	}
	addPatterns(w.ignored, dir, place)
	more = true
	for i := 0; i < len(entries) && more && w.ctx.Err() == nil; i++ {
		entry := entries[i]
		inner, innerPlace := filepath.Join(dir, entry.Name()), path.Join(place, entry.Name())
		switch {
		case entry.Name() == "node_modules" || entry.Name() == ".git" || w.ignored.MatchPath(innerPlace, entry.IsDir()):
		case entry.IsDir():
			more = w.folder(inner, innerPlace)
		case isFile(inner, entry):
			more = w.yield(inner, nil)
		}
	}
	return more
}

// isFile counts a broken link, so that it is reported and not skipped.
func isFile(file string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.Type().IsRegular()
	}
	info, err := os.Stat(file)
	return err != nil || info.Mode().IsRegular()
}

// inheritedPatterns reads the ignore files above a folder. If they ignore the folder itself, the user named it on purpose,
// so none of them applies.
func inheritedPatterns(folder string) (place string, ignored *gitignore.Matcher) {
	top, names := folder, []string(nil)
	for !exists(filepath.Join(top, ".git")) {
		if top == filepath.Dir(top) {
			return "", gitignore.New("")
		}
		top, names = filepath.Dir(top), slices.Insert(names, 0, filepath.Base(top))
	}
	ignored = gitignore.New("")
	for _, name := range names {
		addPatterns(ignored, top, place)
		if top, place = filepath.Join(top, name), path.Join(place, name); ignored.MatchPath(place, true) {
			return "", gitignore.New("")
		}
	}
	return place, ignored
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

func addPatterns(ignored *gitignore.Matcher, folder, place string) {
	for _, name := range []string{".git/info/exclude", ".gitignore"} {
		// An ignore file that cannot be read ignores nothing, so more is audited, never less.
		content, _ := os.ReadFile(filepath.Join(folder, name))
		ignored.AddPatterns(bytes.TrimPrefix(content, []byte("\uFEFF")), place)
	}
}

func needsCompiling(file string) bool {
	return slices.Contains([]string{".scss", ".sass", ".less", ".styl"}, strings.ToLower(filepath.Ext(file)))
}

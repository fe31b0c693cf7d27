package origin

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/engine/origin/sourcemap"
	"github.com/koder-dev/koder-audit/internal/store/textfile"
)

// maxListed bounds the search of a folder, which may be a whole disk.
const maxListed = 100_000

const libraryFolder = "node_modules"

var buildFolders = []string{"dist", "build", "out", "_site", "coverage", "storybook-static"}

// read gives a file's normalized text, or "".
func (t *Tracer) read(path string) string {
	return t.texts.get(path, func() (string, error) {
		if !t.Within.Hold(path) {
			return "", nil
		}
		text, _ := textfile.ReadRegular(path, maxFetched)
		return sourcemap.Normalize(string(text)), nil
	})
}

// filesUnder lists the files of a folder, without libraries and hidden folders.
func (t *Tracer) filesUnder(folder string) []string {
	return t.listings.get(folder, func() (paths []string, _ error) {
		seen := 0
		_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, _ error) error {
			switch seen++; {
			case seen > maxListed || path == folder && !t.Within.Hold(folder):
				return filepath.SkipAll
			case entry == nil:
			case !entry.IsDir():
				paths = append(paths, path)
			case path != folder && (entry.Name() == libraryFolder || strings.HasPrefix(entry.Name(), ".")):
				return filepath.SkipDir
			}
			return nil
		})
		return paths, nil
	})
}

// search gives the files under the working folder that are accepted, and share most with the end of a name.
// A build's copy of a file counts only if there is no other.
func (t *Tracer) search(name string, minShared int, accept func(path string) bool) (best []string) {
	wanted, folder, highest := segments(name), realPath("."), 0
	if len(wanted) == 0 {
		return nil
	}
	for _, path := range t.filesUnder(folder) {
		if filepath.Base(path) != wanted[len(wanted)-1] {
			continue
		}
		own, shared := segments(path), 0
		for shared < min(len(own), len(wanted)) && own[len(own)-1-shared] == wanted[len(wanted)-1-shared] {
			shared++
		}
		if shared < minShared || !accept(path) {
			continue
		}
		if !inBuild(folder, path) {
			shared += len(wanted)
		}
		if shared > highest {
			best, highest = nil, shared
		}
		if shared == highest {
			best = append(best, path)
		}
	}
	return best
}

// only gives "" unless there is exactly one.
func only(paths []string) string {
	if len(paths) != 1 {
		return ""
	}
	return paths[0]
}

func segments(path string) []string {
	return slices.DeleteFunc(strings.Split(filepath.ToSlash(path), "/"), func(name string) bool { return name == "" || name == "." || name == ".." })
}

func inBuild(folder, path string) bool {
	return slices.ContainsFunc(segments(strings.TrimPrefix(filepath.Dir(path), folder)), func(name string) bool {
		return slices.Contains(buildFolders, name) || strings.HasPrefix(name, "dist-")
	})
}

func inLibrary(path string) bool { return slices.Contains(segments(path), libraryFolder) }

// realPath is absolute and has no symbolic links, so that two names of a file are equal.
func realPath(path string) string {
	if !filepath.IsAbs(path) {
		if folder, err := os.Getwd(); err == nil {
			path = filepath.Join(realPath(folder), path)
		}
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// projectOf gives the nearest folder above a file that has a package.json, or "".
func projectOf(path string) string {
	for folder := filepath.Dir(path); folder != path; folder, path = filepath.Dir(folder), folder {
		if _, err := os.Stat(filepath.Join(folder, "package.json")); err == nil {
			return folder
		}
	}
	return ""
}

// reported writes a real path as the report's other paths are written.
func (p Page) reported(path string) string {
	page, _, local := p.where.Page.Navigate(p.where.Address)
	if relative, err := filepath.Rel(realPath("."), path); err == nil && (filepath.IsLocal(relative) || local && !filepath.IsAbs(page)) {
		return relative
	}
	return path
}

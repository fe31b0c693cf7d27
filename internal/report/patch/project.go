package patch

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/git-pkgs/gitignore"
)

// realPath is absolute, and has no symbolic link in it.
func realPath(file string) (string, error) {
	absolute, err := filepath.Abs(file)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

// workTree gives the top of the git work tree that holds a folder, or "".
func workTree(folder string) string {
	for !exists(filepath.Join(folder, ".git")) {
		if folder == filepath.Dir(folder) {
			return ""
		}
		folder = filepath.Dir(folder)
	}
	return folder
}

// pathFrom gives a file's path from a folder, with forward slashes, if the folder holds it.
func pathFrom(folder, file string) (relative string, inside bool) {
	relative, err := filepath.Rel(folder, file)
	return filepath.ToSlash(relative), folder != "" && err == nil && filepath.IsLocal(relative)
}

// projectOf gives the git work tree that holds a file, else the working folder if that holds it, else the file's own folder.
func projectOf(file string) string {
	if top := workTree(filepath.Dir(file)); top != "" {
		return top
	}
	working, _ := realPath(".")
	// The top of a disk is no project, though a container may start there.
	if _, inside := pathFrom(working, file); inside && working != filepath.Dir(working) {
		return working
	}
	return filepath.Dir(file)
}

// isIgnored reports whether git ignores a file, given by its path from the top of a work tree.
func isIgnored(top, file string) bool {
	if !exists(filepath.Join(top, ".git")) {
		return false
	}
	patterns, place := gitignore.New(""), ""
	for name := range strings.SplitSeq(file, "/") {
		for _, list := range []string{".git/info/exclude", ".gitignore"} {
			content, _ := os.ReadFile(filepath.Join(top, place, list))
			patterns.AddPatterns(bytes.TrimPrefix(content, []byte(byteOrderMark)), place)
		}
		if place = path.Join(place, name); patterns.MatchPath(place, place != file) {
			return true
		}
	}
	return false
}

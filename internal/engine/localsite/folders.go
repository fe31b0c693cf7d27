package localsite

import (
	"os"
	"path/filepath"
	"slices"
)

// Folders are the parts of the disk that may be read. Nil is all of it.
type Folders []string

// Hold reports whether a path is in one of them. It must be so both when each ".." takes a name off the path, as
// in a URL, and when the system follows it, since these differ after a symbolic link.
func (f Folders) Hold(path string) bool {
	if f == nil {
		return true
	}
	whole := path
	if cwd, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		whole = cwd + string(filepath.Separator) + path
	}
	followed, err := filepath.EvalSymlinks(whole)
	return (err != nil || f.contain(followed)) && f.contain(resolvedAsFarAsItExists(absolute(path)))
}

func (f Folders) contain(path string) bool {
	return slices.ContainsFunc(f, func(folder string) bool { return contains(resolved(absolute(folder)), path) })
}

func resolvedAsFarAsItExists(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	} else if isTop(path) {
		return path
	}
	return filepath.Join(resolvedAsFarAsItExists(filepath.Dir(path)), filepath.Base(path))
}

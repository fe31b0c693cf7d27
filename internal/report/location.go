package report

import (
	"cmp"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// location is where a CI system is to show an entry.
type location struct {
	// file has forward slashes, and is relative to the repository if it lies within it.
	file         string
	line, column int
	// remote is set when the file is a URL's host and path, and so is in no repository.
	remote bool
}

// locationOf prefers the declaration to blame to the page.
func locationOf(f Finding) location {
	where := location{file: f.Target}
	if f.Source != nil && f.Source.File != "" {
		where = location{file: f.Source.File, line: f.Source.Line, column: f.Source.Column}
	}
	address, err := url.Parse(where.file)
	switch {
	case where.file == "" || where.file == "-":
		where.file, where.remote = "stdin", true
	case err == nil && address.Scheme == "file":
		where.file = inRepository(filepath.FromSlash(address.Path))
	case err == nil && address.Host != "":
		where.file, where.remote = path.Join(address.Hostname(), path.Clean("/"+address.Path)), true
		if address.Path == "" || strings.HasSuffix(address.Path, "/") {
			where.file += "/index.html"
		}
	default:
		where.file = inRepository(where.file)
	}
	return where
}

// inRepository allows for a workflow step that runs in a subfolder.
func inRepository(file string) string {
	root, rootErr := filepath.Abs(cmp.Or(os.Getenv("GITHUB_WORKSPACE"), "."))
	absolute, fileErr := filepath.Abs(file)
	if relative, err := filepath.Rel(root, absolute); cmp.Or(rootErr, fileErr, err) == nil && filepath.IsLocal(relative) {
		file = relative
	}
	return filepath.ToSlash(filepath.Clean(file))
}

// uri is never an http one, for which GitHub's code scanning refuses the whole file.
func (l location) uri() string {
	address := url.URL{Path: l.file}
	if path.IsAbs(l.file) || filepath.IsAbs(l.file) {
		address = url.URL{Scheme: "file", Path: path.Join("/", l.file)}
	}
	return address.String()
}

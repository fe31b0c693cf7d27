package display

import (
	"cmp"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
)

// Location is where a CI system is to show an entry.
type Location struct {
	// File has forward slashes, and is relative to the repository if it lies within it.
	File         string
	Line, Column int
	// Remote is set when the file is a URL's host and path, and so is in no repository.
	Remote bool
}

// LocationOf prefers the declaration to blame to the page.
func LocationOf(f report.Finding) Location {
	where := Location{File: f.Target}
	if f.Source != nil && f.Source.File != "" {
		where = Location{File: f.Source.File, Line: f.Source.Line, Column: f.Source.Column}
	}
	address, err := url.Parse(where.File)
	switch {
	case where.File == "" || where.File == "-":
		where.File, where.Remote = "stdin", true
	case err == nil && address.Scheme == "file":
		where.File = inRepository(filepath.FromSlash(address.Path))
	case err == nil && address.Host != "":
		where.File, where.Remote = path.Join(address.Hostname(), path.Clean("/"+address.Path)), true
		if address.Path == "" || strings.HasSuffix(address.Path, "/") {
			where.File += "/index.html"
		}
	default:
		where.File = inRepository(where.File)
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

// URI is never an http one, for which GitHub's code scanning refuses the whole file.
func (l Location) URI() string {
	address := url.URL{Path: l.File}
	if path.IsAbs(l.File) || filepath.IsAbs(l.File) {
		address = url.URL{Scheme: "file", Path: path.Join("/", l.File)}
	}
	return address.String()
}

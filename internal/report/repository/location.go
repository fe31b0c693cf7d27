package repository

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/patch"
)

// Location is where a CI system is to show an entry.
type Location struct {
	// File has forward slashes, and is relative to the repository if it lies within it.
	File         string
	Line, Column int
	// Remote is set when the file is a URL's host and path, and so is in no repository.
	Remote bool
}

// Locate gives the line that the user would edit: the declaration if they wrote it, or else the markup. Without
// markup it is the declaration wherever that is, or at least the page.
func (r *Repository) Locate(f report.Finding) Location {
	where := Location{File: f.Target}
	if f.Source != nil && f.Source.File != "" {
		where = Location{File: f.Source.File, Line: f.Source.Line, Column: f.Source.Column}
	}
	// A utility class is changed where it is used, even if its rule is in a file of the user's.
	if origin := f.Origin; origin != nil && origin.File != "" && (origin.Class != "" || where.Line == 0 || !r.isHandWritten(where.File)) {
		where = Location{File: origin.File, Line: origin.Line, Column: origin.Column}
	}
	address, err := url.Parse(where.File)
	switch {
	case where.File == "" || where.File == standardInput:
		where.File, where.Remote = "stdin", true
	case err == nil && address.Scheme != "file" && address.Host != "":
		where.File, where.Remote = path.Join(address.Hostname(), path.Clean("/"+address.Path)), true
		if address.Path == "" || strings.HasSuffix(address.Path, "/") {
			where.File += "/index.html"
		}
	default:
		where.File = r.Path(where.File)
	}
	return where
}

func (r *Repository) isHandWritten(file string) bool {
	if _, known := r.handWritten[file]; !known {
		r.handWritten[file] = patch.Ownership(file).Kind == patch.Own
	}
	return r.handWritten[file]
}

// URI is never an http one, for which GitHub's code scanning refuses the whole file.
func (l Location) URI() string {
	address := url.URL{Path: l.File}
	if path.IsAbs(l.File) || filepath.IsAbs(l.File) {
		address = url.URL{Scheme: "file", Path: path.Join("/", l.File)}
	}
	return address.String()
}

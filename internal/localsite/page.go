package localsite

import (
	"net/url"
	"path/filepath"
)

// Page is a local file that is being served.
type Page struct {
	URL string

	// given is the file as the user wrote it, and path is where it lies.
	given, path string
	files       *files
	release     func()
}

// File maps a URL on the page's server to its file, which need not exist. The path is written as the user wrote
// the page's, so it is relative if that was. File works after Release too.
func (p Page) File(address string) (path string, ok bool) {
	parsed, err := url.Parse(address)
	if err != nil || p.files == nil || parsed.Scheme != "http" || parsed.Host != p.files.host {
		return "", false
	}
	if path, ok = p.files.locate(parsed.Path); !ok {
		return "", false
	}
	if path == p.path {
		return p.given, true
	}
	steps, err := filepath.Rel(filepath.Dir(p.path), path)
	if err != nil {
		return path, true
	}
	written := filepath.Join(filepath.Dir(p.given), steps)
	// By way of a symbolic link, the same steps can lead to another file.
	if absolute(written) != path && !sameFile(written, path) {
		return p.fromWorkingFolder(path), true
	}
	return written, true
}

func (p Page) fromWorkingFolder(path string) string {
	if relative, err := filepath.Rel(absolute("."), path); err == nil && !filepath.IsAbs(p.given) {
		return relative
	}
	return path
}

// Release says that the page will not be loaded again. Further calls, and calls on the zero Page, do nothing.
func (p Page) Release() {
	if p.release != nil {
		p.release()
	}
}

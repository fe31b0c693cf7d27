package localsite

import (
	"path/filepath"
	"strings"
)

// mountOf returns the URL path that a folder was built to be served at, such as "/" or "/app/". It goes by the
// root-relative scripts and stylesheets of the folder's index.html, and is empty if none of them is in the folder.
func mountOf(folder string) (mount string) {
	index := filepath.Join(folder, IndexFile)
	if !isFile(index) {
		return ""
	}
	source, err := readStart(index)
	if err != nil {
		return ""
	}
	votes := map[string]int{}
	for _, reference := range markupReferences(source) {
		if kind := typeByName(reference); !strings.HasPrefix(reference, "/") || kind != scriptType && kind != cssType {
			continue
		}
		if prefix := shortestPrefix(folder, reference); prefix != "" {
			votes[prefix]++
			if votes[prefix] > votes[mount] || votes[prefix] == votes[mount] && len(prefix) < len(mount) {
				mount = prefix
			}
		}
	}
	return mount
}

// shortestPrefix returns what must be taken off a root-relative reference for it to name a file in the folder.
func shortestPrefix(folder, reference string) string {
	for i, c := range reference {
		if c != '/' {
			continue
		}
		if strings.HasSuffix(reference[:i], "/.") || strings.HasSuffix(reference[:i], "/..") {
			break
		}
		if path := filepath.Join(folder, reference[i:]); contains(folder, path) && isFile(path) {
			return reference[:i+1]
		}
	}
	return ""
}

package targets

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const recordedSuffix = ".trees.json"

// Named gives the pages that a target stands for.
func Named(target string) (pages []Page) {
	if info, err := os.Stat(target); err == nil && info.IsDir() {
		_ = filepath.WalkDir(target, func(path string, _ fs.DirEntry, _ error) error {
			if strings.HasSuffix(strings.ToLower(path), recordedSuffix) {
				pages = append(pages, Page{Name: path, Location: path, Recorded: true})
			}
			return nil
		})
	}
	if len(pages) > 0 {
		return pages
	}
	return []Page{{Name: target, Location: target, Recorded: strings.HasSuffix(strings.ToLower(target), recordedSuffix)}}
}

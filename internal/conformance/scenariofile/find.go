package scenariofile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Find lists the files that are named, and the scenario files under the folders that are named, each once.
func Find(paths []string) (files []string, err error) {
	for _, path := range paths {
		found := []string{filepath.Clean(path)}
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			if found, err = findUnder(path); err != nil {
				return nil, err
			}
		}
		for _, file := range found {
			if !slices.Contains(files, file) {
				files = append(files, file)
			}
		}
	}
	return files, nil
}

func findUnder(folder string) (files []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: cannot be read: %w", folder, err)
		}
		name, file := strings.ToLower(entry.Name()), filepath.Join(folder, path)
		isIgnored := path != "." && strings.HasPrefix(name, ".") || name == "node_modules" || strings.HasSuffix(name, "schema.json")
		switch {
		case entry.IsDir() && isIgnored:
			return fs.SkipDir
		case !entry.IsDir() && !isIgnored && slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(name)) && !holdsApp(file):
			files = append(files, file)
		}
		return nil
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("%s: has no scenario file: their names end in .yaml, .yml or .json", folder)
	}
	return files, err
}

// holdsApp is false for a file that cannot be read, so that loading it gives the reason.
func holdsApp(path string) bool {
	text, err := Disk(path)
	if err != nil {
		return false
	}
	parsed, err := parseDocument(path, text)
	return err == nil && isApp(parsed.root)
}

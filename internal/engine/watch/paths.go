package watch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// absolute starts from the real working folder, as events do.
func absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	working, _ := os.Getwd()
	if resolved, err := filepath.EvalSymlinks(working); err == nil {
		working = resolved
	}
	return filepath.Join(working, path)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isWithin(folder, path string) bool {
	return path == folder || strings.HasPrefix(path, strings.TrimSuffix(folder, string(filepath.Separator))+string(filepath.Separator))
}

// ShortName gives a path from the working folder, if that holds it.
func ShortName(path string) string {
	if relative, err := filepath.Rel(absolute("."), path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

// A server may write to these for each request, so that every audit would set off the next.
var (
	serversFolders = []string{"tmp", "log", "logs", "coverage", "__pycache__"}
	serversEndings = []string{".log", ".pid", ".db", ".sqlite", ".sqlite3", "-journal", "-wal", "-shm"}
)

var editorsEndings = []string{"~", ".swp", ".swx", ".swo", ".tmp", "___jb_tmp___", "___jb_old___", ".DS_Store"}

// isNoiseFolder must be false for any folder of a site in which pages are looked for.
func isNoiseFolder(name string, role Role) bool {
	return strings.HasPrefix(name, ".") || name == "node_modules" || role == Project && slices.Contains(serversFolders, name)
}

func isNoiseFile(name string) bool {
	endsName := func(ending string) bool { return strings.HasSuffix(name, ending) }
	// Vim tries out a folder with the file 4913, and Emacs has "#name#" and ".#name".
	isEditors := name == "4913" || strings.HasPrefix(strings.TrimPrefix(name, "."), "#") || slices.ContainsFunc(editorsEndings, endsName)
	return isEditors || slices.ContainsFunc(serversEndings, endsName)
}

// Package scaffold finds the UI modules of a repository, writes a layout suite for each, and says which have one.
package scaffold

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Kind says what a module's interface is made with.
type Kind string

// A Terminal module has no viewports, and so no suite.
const (
	Web      Kind = "web"
	Flutter  Kind = "flutter"
	Android  Kind = "android"
	Terminal Kind = "terminal"
)

// Module is a folder with a user interface. A folder with two kinds is two modules.
type Module struct {
	Dir  string
	Kind Kind
}

// skippedFolders hold what was installed, built or copied in. Hidden folders are skipped too.
var skippedFolders = []string{"node_modules", "bower_components", "vendor", "Pods", "build", "dist", "target", "testdata"}

// Find lists the modules in and under a folder, in order. Each error names a file that could not be read.
func Find(root string) (modules []Module, errs []error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return nil, []error{fmt.Errorf("%q is not a folder: give the folder of a project, or none for the current one", root)}
	}
	errs = walk(root, func(path string, entry fs.DirEntry) error {
		if !entry.IsDir() {
			return nil
		}
		kinds, err := kindsOf(path)
		for _, kind := range kinds {
			modules = append(modules, Module{path, kind})
		}
		return err
	})
	if len(modules) == 0 && len(errs) == 0 {
		errs = append(errs, fmt.Errorf(`no UI module in %q: mark one with a koder.toml that has [ui] and surfaces = ["web"]`, root))
	}
	return modules, errs
}

// walk visits the project's own files and folders, and continues after an error. It follows no link but root.
func walk(root string, visit func(path string, entry fs.DirEntry) error) (errs []error) {
	_ = fs.WalkDir(os.DirFS(root), ".", func(inner string, entry fs.DirEntry, err error) error {
		path := filepath.Join(root, inner)
		switch {
		case err != nil:
			err = fmt.Errorf("cannot read the folder %s: %w", path, err)
		case inner != "." && entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || slices.Contains(skippedFolders, entry.Name())):
			return fs.SkipDir
		default:
			err = visit(path, entry)
		}
		if errors.Is(err, fs.SkipAll) {
			return err
		} else if err != nil {
			errs = append(errs, err)
		}
		return nil
	})
	return errs
}

func exists(path ...string) bool {
	_, err := os.Lstat(filepath.Join(path...))
	return err == nil
}

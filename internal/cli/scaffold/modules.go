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

// foreignFolders hold what was installed, built or copied in. Hidden folders are passed over too.
var foreignFolders = []string{"node_modules", "bower_components", "vendor", "Pods", "build", "dist", "target", "testdata"}

// Find lists the modules in and under a folder, in order. Each fault names a file that could not be read.
func Find(root string) (modules []Module, faults []error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return nil, []error{fmt.Errorf("%q is not a folder: give the folder of a project, or none for the present one", root)}
	}
	faults = walk(root, func(path string, entry fs.DirEntry) error {
		if !entry.IsDir() {
			return nil
		}
		kinds, err := kindsOf(path)
		for _, kind := range kinds {
			modules = append(modules, Module{path, kind})
		}
		return err
	})
	if len(modules) == 0 && len(faults) == 0 {
		faults = append(faults, fmt.Errorf(`no UI module in %q: mark one with a koder.toml that holds [ui] and surfaces = ["web"]`, root))
	}
	return modules, faults
}

// walk visits the project's own files and folders, and goes on past a fault. It follows no link but root.
func walk(root string, visit func(path string, entry fs.DirEntry) error) (faults []error) {
	_ = fs.WalkDir(os.DirFS(root), ".", func(inner string, entry fs.DirEntry, err error) error {
		path := filepath.Join(root, inner)
		switch {
		case err != nil:
			err = fmt.Errorf("cannot look into %s: %w", path, err)
		case inner != "." && entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || slices.Contains(foreignFolders, entry.Name())):
			return fs.SkipDir
		default:
			err = visit(path, entry)
		}
		if errors.Is(err, fs.SkipAll) {
			return err
		} else if err != nil {
			faults = append(faults, err)
		}
		return nil
	})
	return faults
}

func exists(path ...string) bool {
	_, err := os.Lstat(filepath.Join(path...))
	return err == nil
}

// Package config reads the [audit] table of koder.toml, and the logins that it names.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/store/textfile"
)

const (
	// DefaultFile is read from the working folder when no other is named.
	DefaultFile = "koder.toml"
	version     = 1
	maxFileSize = 256 << 10
)

// File is a koder.toml that has been parsed, but not yet decoded.
type File struct {
	path        string
	root, audit *value
	// err is the first error found. Readers continue after it with zero values, so that each need not check.
	err       error
	secrets   []Secret
	selectors []plan.Selector
}

// Open reads the named file. With no name it reads DefaultFile, which may be missing.
func Open(path string) (*File, error) {
	named := path != ""
	if !named {
		path = DefaultFile
	}
	text, err := readText(path, maxFileSize)
	if err != nil && (named || !errors.Is(err, fs.ErrNotExist)) {
		return nil, err
	}
	root, err := parseDocument(path, text)
	return &File{path: path, root: root, audit: root.get("audit")}, err
}

// Drop forgets the keys of [audit] that a run has no use for, so that it does not need their environment variables.
func (f *File) Drop(unused func(key string) bool) {
	if f.audit != nil {
		f.audit.children = slices.DeleteFunc(f.audit.children, func(v *value) bool { return v.key != "version" && unused(v.key) })
	}
}

func readText(path string, limit int64) ([]byte, error) {
	text, err := textfile.Read(path, limit)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return text, nil
}

func (f *File) place(v *value) string { return fmt.Sprintf("%s:%d", f.path, v.line) }

// noteSelector keeps a selector for the browser to check.
func (f *File) noteSelector(v *value, text string, allows bool) {
	if text != "" {
		f.selectors = append(f.selectors, plan.Selector{Text: text, Place: f.place(v), Allows: allows})
	}
}

func (f *File) fail(v *value, format string, args ...any) {
	if f.err == nil {
		f.err = fmt.Errorf("%s: %s", f.place(v), fmt.Sprintf(format, args...))
	}
}

// resolve makes a path relative to the file's own folder. URLs, and "-" for standard output, stay as they are.
func (f *File) resolve(path string) string {
	folder := filepath.Dir(f.path)
	if folder == "." || path == "" || path == "-" || filepath.IsAbs(path) || strings.Contains(path, "://") {
		return path
	}
	return filepath.Join(folder, path)
}

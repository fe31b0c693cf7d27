// Package repository places a report's entries in the user's repository, for the formats that annotate its files.
package repository

import (
	"net/url"
	"os"
	"path/filepath"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

const standardInput = "-"

// Repository remembers what it has looked up on the disk, so it serves for one report.
type Repository struct {
	root        string
	paths       map[string]string
	handWritten map[string]bool
}

// Find takes GITHUB_WORKSPACE for the root, or else the git work tree around the working folder, or else that folder.
func Find() *Repository {
	root := os.Getenv("GITHUB_WORKSPACE")
	if root == "" {
		root = workTree()
	}
	return &Repository{root: root, paths: map[string]string{}, handWritten: map[string]bool{}}
}

func workTree() string {
	folder, err := filepath.Abs(".")
	for ; err == nil; folder = filepath.Dir(folder) {
		// In a linked work tree or a submodule, .git is a file.
		if _, err := os.Stat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
		if folder == filepath.Dir(folder) {
			break
		}
	}
	return "."
}

// Path gives a file's path from the root, with forward slashes. A URL, or a file outside the repository, keeps its name.
func (r *Repository) Path(file string) string {
	if _, known := r.paths[file]; !known {
		r.paths[file] = r.relative(file)
	}
	return r.paths[file]
}

func (r *Repository) relative(file string) string {
	address, err := url.Parse(file)
	switch {
	case err == nil && address.Scheme == "file":
		file = filepath.FromSlash(address.Path)
	case file == "" || file == standardInput || err == nil && address.Host != "":
		return file
	}
	for _, resolve := range []func(string) (string, error){filepath.Abs, withoutLinks} {
		root, rootErr := resolve(r.root)
		absolute, fileErr := resolve(file)
		if relative, err := filepath.Rel(root, absolute); rootErr == nil && fileErr == nil && err == nil && filepath.IsLocal(relative) {
			return filepath.ToSlash(relative)
		}
	}
	return filepath.ToSlash(filepath.Clean(file))
}

func withoutLinks(file string) (string, error) {
	absolute, err := filepath.Abs(file)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

// Entry gives a copy whose pages and files are named from the root.
func (r *Repository) Entry(e display.Entry) display.Entry {
	e.Pages, e.Findings = r.findings(e.Pages), r.findings(e.Findings)
	return e
}

func (r *Repository) findings(findings []report.Finding) []report.Finding {
	renamed := make([]report.Finding, len(findings))
	for i, f := range findings {
		f.Target = r.Path(f.Target)
		if f.Source != nil {
			f.Source = new(*f.Source)
			f.Source.File = r.Path(f.Source.File)
		}
		if f.Origin != nil {
			f.Origin = new(*f.Origin)
			f.Origin.File = r.Path(f.Origin.File)
		}
		if f.Fix != nil {
			f.Fix = new(*f.Fix)
			f.Fix.File = r.Path(f.Fix.File)
		}
		renamed[i] = f
	}
	return renamed
}

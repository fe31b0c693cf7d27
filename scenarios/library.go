package scenarios

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/conformance/scenariofile"
)

// LibraryVersion grows whenever scenarios are added. See contract.Support.
const LibraryVersion = 2

// librarySpecVersions are the versions of the spec format that the library's apps are written in.
const librarySpecVersions = "<2.0.0"

//go:embed library
var library embed.FS

var libraryScenarios = sync.OnceValue(func() []*scenariofile.Scenario {
	files, _ := fs.Glob(library, "library/*.yaml")
	all, err := scenariofile.Reader(func(path string) ([]byte, error) { return library.ReadFile(filepath.ToSlash(path)) }).Load(files...)
	if err != nil {
		panic(err)
	}
	for _, each := range all {
		each.RequiresSpecVersion, each.Files = librarySpecVersions, nil
	}
	return all
})

// All returns the library, in a fixed order.
func All() []Scenario { return fromFiles(libraryScenarios()) }

// Load reads scenario files, and the folders that hold them. docs/reference/scenario-files.md describes the format.
// The error has one line for each mistake, with its file and line.
func Load(paths ...string) ([]Scenario, error) {
	files, err := scenariofile.Find(paths)
	if err != nil {
		return nil, err
	}
	loaded, err := scenariofile.Disk.Load(files...)
	for _, each := range loaded {
		// A user's own scenario is never advisory.
		each.Since = 0
	}
	return fromFiles(loaded), err
}

func fromFiles(loaded []*scenariofile.Scenario) (all []Scenario) {
	for _, s := range loaded {
		all = append(all, Scenario{
			Name: s.Name, Description: s.Description, DefinedBy: s.DefinedBy, Source: s.Source, Steps: s.Steps(), Since: s.Since, Files: slices.Clone(s.Files),
			Spec: func() json.RawMessage { return slices.Clone(s.Spec) }, Capabilities: slices.Clone(s.Tags), RequiresSpecVersion: s.RequiresSpecVersion,
			Run: func(ctx context.Context, driver contract.Driver) error {
				failure := s.Play(ctx, driver)
				if failure == nil {
					return nil
				} else if mismatch, ok := errors.AsType[*scenariofile.Mismatch](failure); ok {
					failure.Err = (*Mismatch)(mismatch)
				}
				return failure
			},
		})
	}
	return all
}

// Package native holds what init writes for Flutter and Compose modules: helpers that record an app's layout for
// the core to judge, the specs that call them, and the wiring of each test runner.
package native

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Folder is where a module keeps its suite.
const Folder = "tests/regression/visual"

// Suite is what init needs for one kind of module. Its files go into Folder.
type Suite struct {
	// Extension ends the name of each spec, after ".spec.".
	Extension string
	// Helpers holds the content of each helper file, by name.
	Helpers map[string]string
	// AppFile, with the content App, is the one file that users edit.
	AppFile, App string
	// Spec is the content of the spec for one of the standard viewports.
	Spec func(viewport matrix.Viewport, category matrix.Category) string
	// Wire makes the module's test runner find the specs, and is called once they are written. It returns the files
	// that it changed, as slash paths from the module: none, when all was in place.
	Wire func(moduleDir string) (changed []string, err error)
	// Command runs the suite from the module's folder, and UpdateCommand also writes its snapshots.
	Command, UpdateCommand string
}

//go:embed dart kotlin
var sources embed.FS

func sourcesIn(folder string) map[string]string {
	files := map[string]string{}
	entries, _ := fs.ReadDir(sources, folder)
	for _, entry := range entries {
		content, _ := sources.ReadFile(path.Join(folder, entry.Name()))
		files[entry.Name()] = string(content)
	}
	return files
}

// matrixTable writes the standard viewports as source code, so that no helper has a copy of the matrix to maintain.
// viewportFormat takes an ID, a width, a height, a device and the cells; cellFormat takes the chrome's ID and kind, its
// four insets in CSS order, and the text scale. A URL bar is left out, since an app has none.
func matrixTable(viewportFormat, cellFormat string) string {
	var table strings.Builder
	for _, viewport := range matrix.Viewports() {
		var cells strings.Builder
		for _, cell := range matrix.Plan(viewport, matrix.Categories()) {
			if in := cell.Chrome.Insets; cell.Chrome.Kind != matrix.URLBar {
				fmt.Fprintf(&cells, cellFormat, cell.Chrome.ID, cell.Chrome.Kind,
					in.At(geometry.Top), in.At(geometry.Right), in.At(geometry.Bottom), in.At(geometry.Left), cell.TextScale)
			}
		}
		fmt.Fprintf(&table, viewportFormat, viewport.ID, viewport.Width, viewport.Height, viewport.Device, cells.String())
	}
	return table.String()
}

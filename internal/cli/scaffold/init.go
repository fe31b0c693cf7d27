package scaffold

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/moby/sys/atomicwriter"

	"github.com/koder-dev/koder-audit/internal/cli/scaffold/native"
)

// Note is something for the user to do, such as {"install", "npm install …"}.
type Note struct{ Verb, Text string }

// Result is what Init did in one module.
type Result struct {
	// Written and Edited are paths in the module. An edited file differs from what Init would write, and was kept.
	Written, Edited []string
	// Wired lists the settings files, such as the test runner's, that were created or changed.
	Wired []string
	Notes []Note
	// Command runs the suite, from the module's folder.
	Command string
}

// plan is all that a module's suite consists of.
type plan struct {
	// files holds each file's content by its path in the module.
	files map[string]string
	// wire, if set, is called once the files are written.
	wire    func(dir string) (changed []string, err error)
	notes   []Note
	command string
}

// Init writes those files of a module's suite that are not there. It replaces none.
func Init(module Module) (Result, error) {
	if module.Kind == Terminal {
		return Result{}, nil
	}
	p, err := planFor(module)
	if err != nil {
		return Result{}, err
	}
	// Git keeps no empty folder.
	if snapshots := suiteFolder + "/__snapshots__"; !exists(module.Dir, snapshots) {
		p.files[snapshots+"/.gitkeep"] = ""
	}
	result := Result{Notes: p.notes, Command: p.command}
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		if !exists(module.Dir, name) {
			if err := create(filepath.Join(module.Dir, name), p.files[name]); err != nil {
				return result, err
			}
			result.Written = append(result.Written, name)
		} else if text, _ := readText(module.Dir, name); strings.ReplaceAll(text, "\r\n", "\n") != p.files[name] {
			result.Edited = append(result.Edited, name)
		}
	}
	if p.wire != nil {
		// If the test runner cannot be set up, the error tells the user how to do it.
		if result.Wired, err = p.wire(module.Dir); err != nil {
			result.Notes = append(result.Notes, Note{"to do", err.Error()})
		}
	}
	return result, nil
}

func planFor(module Module) (plan, error) {
	switch module.Kind {
	case Flutter:
		return planNative(Flutter, native.Dart(module.Dir)), nil
	case Android:
		return planNative(Android, native.Kotlin()), nil
	}
	return planWeb(module.Dir)
}

func planNative(kind Kind, suite native.Suite) plan {
	app := suiteFolder + "/" + suite.AppFile
	p := plan{files: map[string]string{app: suite.App}, wire: suite.Wire, command: suite.Command, notes: []Note{
		{"needs", "koder-overflow-audit on PATH"},
		{"edit", app + ", to name your app and its layout states"},
		{"record", suite.UpdateCommand},
	}}
	for name, content := range suite.Helpers {
		p.files[suiteFolder+"/"+name] = content
	}
	for _, cell := range cells(kind) {
		p.files[cell.spec(kind)] = suite.Spec(cell.Viewport, cell.Category)
	}
	return p
}

func create(path, content string) error {
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		err = atomicwriter.WriteFile(path, []byte(content), 0o644)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s (%w): check the path and its permissions, and run this again", path, err)
	}
	return nil
}

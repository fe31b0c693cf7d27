package native

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/store"
	"github.com/koder-dev/koder-audit/matrix"
)

// dartRunner gathers the specs, since flutter test finds only test/**_test.dart by itself.
const dartRunner = "test/layout_audit_test.dart"

var (
	packagePattern  = regexp.MustCompile(`(?m)^\x{feff}?name\s*:\s*["']?(\w+)`)
	dartSpecPattern = regexp.MustCompile(`^[\w.-]+\.spec\.dart$`)
	importPattern   = regexp.MustCompile(`import\s+['"]\.\./` + Folder + `/([^'"]+)['"]`)
)

// Dart is the suite for the Flutter module in a folder.
func Dart(moduleDir string) Suite {
	suite := Suite{
		Extension: "dart", Helpers: sourcesIn("dart"), AppFile: "app.dart", Spec: dartSpec, Wire: wireDart,
		Command: "flutter test " + dartRunner, UpdateCommand: "flutter test --update-goldens " + dartRunner,
	}
	suite.App = suite.Helpers[suite.AppFile]
	delete(suite.Helpers, suite.AppFile)
	// Flutter itself reports a pubspec with no name.
	pubspec, _ := os.ReadFile(filepath.Join(moduleDir, "pubspec.yaml"))
	if name := packagePattern.FindSubmatch(pubspec); name != nil {
		suite.App = strings.Replace(suite.App, "package:your_app/", "package:"+string(name[1])+"/", 1)
	}
	suite.Helpers["koder_matrix.dart"] = "// The standard viewports. Written by koder-overflow-audit init.\n\n" +
		"import 'koder_recording.dart';\n\nconst matrixRows = [\n" +
		matrixTable("  MatrixRow('%s', %d, %d, '%s', [\n%s  ]),\n", "    MatrixCell('%s', '%s', [%g, %g, %g, %g], %g),\n") + "];\n"
	return suite
}

func dartSpec(viewport matrix.Viewport, category matrix.Category) string {
	return fmt.Sprintf("// ignore_for_file: file_names\nimport 'koder_layout.dart';\n\nvoid main() => auditLayout('%s', '%s');\n", viewport.ID, category)
}

func wireDart(moduleDir string) ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(moduleDir, Folder))
	if err != nil {
		return nil, fmt.Errorf("cannot list the specs: %w", err)
	}
	var specs, imported []string
	for _, entry := range entries {
		if dartSpecPattern.MatchString(entry.Name()) {
			specs = append(specs, entry.Name())
		}
	}
	runner := filepath.Join(moduleDir, dartRunner)
	content, err := os.ReadFile(runner)
	if errors.Is(err, fs.ErrNotExist) {
		return writeDartRunner(runner, specs)
	} else if err != nil {
		return nil, fmt.Errorf("cannot set up flutter test: %w", err)
	}
	present := strings.ReplaceAll(strings.TrimPrefix(string(content), "\ufeff"), "\r\n", "\n")
	for _, match := range importPattern.FindAllStringSubmatch(present, -1) {
		imported = append(imported, match[1])
	}
	if present == dartRunnerFor(imported) && !slices.Equal(imported, specs) {
		return writeDartRunner(runner, specs)
	}
	for _, spec := range specs {
		if !slices.Contains(imported, spec) {
			return nil, fmt.Errorf("%s has been edited, and does not run %s: add it there, or delete the file and run init again", runner, spec)
		}
	}
	return nil, nil
}

func writeDartRunner(path string, specs []string) ([]string, error) {
	if err := store.Write(path, []byte(dartRunnerFor(specs))); err != nil {
		return nil, err
	}
	return []string{dartRunner}, nil
}

func dartRunnerFor(specs []string) string {
	var imports, calls strings.Builder
	for i, spec := range specs {
		fmt.Fprintf(&imports, "import '../%s/%s' as spec%d;\n", Folder, spec, i+1)
		fmt.Fprintf(&calls, "  spec%d.main();\n", i+1)
	}
	return fmt.Sprintf("// Runs the specs in %s. koder-overflow-audit init keeps the list.\n\n%s\nvoid main() {\n%s}\n", Folder, &imports, &calls)
}

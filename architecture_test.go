package koderaudit_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/koder-dev/koder-audit/"

// layers are the folders of internal. A package imports only from its own and from later ones.
var layers = []string{"cli", "conformance", "engine", "store", "report", "browser", "protocol"}

// allowed lists what the public packages may import from the rest of the module.
var allowed = map[string][]string{
	"geometry":  nil,
	"cssaudit":  nil,
	"matrix":    {"geometry"},
	"contract":  {"geometry", "matrix"},
	"audits":    {"geometry", "matrix", "contract", "cssaudit"},
	"scenarios": {"geometry", "matrix", "contract", "internal/conformance", "internal/protocol"},
	"examples":  {"geometry", "matrix", "contract", "plugins", "scenarios"},
}

// forbidden lists what must stay apart, directly or through other packages.
var forbidden = map[string][]string{
	"plugins":             {"audits"},
	"internal/browser":    {"audits"},
	"internal/cli/config": {"internal/engine/judging", "internal/engine/supervisor"},
	"internal/report":     {"github.com/spf13"},
	"internal/store":      {"github.com/spf13"},
	"internal/engine":     {"github.com/spf13"},
}

// list gives one field of each package, with the module's path left out. Tests do not count.
func list(t *testing.T, field string) map[string][]string {
	t.Helper()
	out, err := exec.Command("go", "list", "-f", `{{if .GoFiles}}{{.ImportPath}} {{join .`+field+` " "}}{{end}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	all := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		if names := strings.Fields(strings.ReplaceAll(line, module, "")); len(names) > 0 {
			all[names[0]] = names[1:]
		}
	}
	return all
}

func isUnder(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return isUnder(name, "internal/"+layer) })
}

func TestImportsRunOneWay(t *testing.T) {
	packages := list(t, "Imports")
	for name, imports := range packages {
		if isUnder(name, "internal") && layerOf(name) < 0 {
			t.Errorf("%s is in none of the folders %v", name, layers)
		}
		top, _, _ := strings.Cut(name, "/")
		for _, imported := range imports {
			if _, ours := packages[imported]; !ours {
				continue
			}
			if layer := layerOf(imported); layer >= 0 && layer < layerOf(name) {
				t.Errorf("%s imports %s, which is above it", name, imported)
			}
			if folders, limited := allowed[top]; limited && !isUnder(imported, append(folders, top)...) {
				t.Errorf("%s imports %s, and may import only %v", name, imported, folders)
			}
		}
	}
}

func TestWhatMustStayApartDoes(t *testing.T) {
	for name, dependencies := range list(t, "Deps") {
		for folder, apart := range forbidden {
			// A package that only tests import, such as nativetest, may drive the whole command.
			if at := slices.IndexFunc(dependencies, func(each string) bool { return isUnder(each, apart...) }); isUnder(name, folder) && at >= 0 && !strings.HasSuffix(name, "test") {
				t.Errorf("%s depends on %s", name, dependencies[at])
			}
		}
	}
}

func TestTheArchitecturePageNamesEveryPackage(t *testing.T) {
	page, err := os.ReadFile("docs/extending/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	for name := range list(t, "Imports") {
		if !strings.Contains(string(page), "`"+name+"`") {
			t.Errorf("docs/extending/architecture.md lacks `%s`", name)
		}
	}
}

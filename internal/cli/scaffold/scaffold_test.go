package scaffold_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/matrix"
)

func TestMain(m *testing.M) { clitest.Main(m) }

const (
	suite    = "tests/regression/visual/"
	viteApp  = `{"dependencies": {"react": "19"}, "devDependencies": {"vite": "8"}}`
	pubspec  = "name: shop\ndependencies:\n  flutter:\n    sdk: flutter\n"
	manifest = "android/app/src/main/AndroidManifest.xml"
	activity = `<manifest><application><activity android:name=".Main"/></application></manifest>`
)

type files = map[string]string

func write(t *testing.T, root string, tree files) string {
	t.Helper()
	for name, content := range tree {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func read(t *testing.T, root string) files {
	t.Helper()
	tree := files{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(root, name))
		tree[name] = string(content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

func run(t *testing.T, root string, code int, args ...string) clitest.Result {
	t.Helper()
	command := clitest.Command(args...)
	command.Dir = root
	result := command.Finish()
	if result.Code != code {
		t.Fatalf("%v: exit %d, want %d\n%s%s", args, result.Code, code, result.Stdout, result.Stderr)
	}
	return result
}

func mustContain(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func TestFindsEachKindOfModuleAndNothingElse(t *testing.T) {
	root := write(t, t.TempDir(), files{
		"package.json":                      `{"workspaces": ["*"], "description": "react", "dependencies": {"react-is": "1"}}`,
		"react/package.json":                "\uFEFF" + viteApp,
		"react/node_modules/x/package.json": viteApp,
		"react/.next/package.json":          viteApp,
		"vue/package.json":                  `{"peerDependencies": {"vue": "3"}}`,
		"svelte/package.json":               `{"devDependencies": {"svelte": "5"}}`,
		"e2e/package.json":                  `{"devDependencies": {"@playwright/test": "1"}}`,
		"kit/package.json":                  `{"dependencies": {"@koder/web-kit": "1"}}`,
		"templ-js/package.json":             `{"dependencies": {"templ": "1"}}`,
		"templ/go.mod":                      "module x\r\n\r\nrequire (\r\n\tgithub.com/a-h/templ v0.3.0\r\n)\r\n",
		"api/go.mod":                        "module x\n// github.com/a-h/templ v0.3.0\nrequire github.com/a-h/templates v1.0.0\n",
		"flutter/pubspec.yaml":              pubspec,
		"flutter/koder.toml":                "[ui]\nsurfaces = ['web', 'android']\n",
		"flutter/" + manifest:               activity,
		"dart/pubspec.yaml":                 "environment:\n  sdk: ^3.0.0\n# sdk: flutter\n",
		"compose/" + manifest:               activity,
		"service/" + manifest:               `<manifest><!-- <activity /> --><activity-alias /></manifest>`,
		"a|b/koder.toml":                    "[ui]\nsurfaces = [\"Mobile\"]\n",
		"both/koder.toml":                   "ui.surfaces = ['web', 'android']\n",
		"tui/koder.toml":                    "[ui]\nsurfaces = ['tui']\n",
		"headless/koder.toml":               "[ui]\nsurfaces = []\n[audit]\nstrict = true\n",
	})
	var got []string
	for _, line := range strings.Split(strings.TrimSpace(run(t, root, 0, "coverage").Stdout), "\n")[2:] {
		got = append(got, strings.Join(strings.Split(line[2:], " | ")[:2], " "))
	}
	want := []string{
		`a\|b web`, "both web", "both android", "compose android", "e2e web", "flutter flutter", "kit web", "react web",
		"svelte web", "templ web", "templ-js web", "tui terminal", "vue web",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestWritesOneSpecForEachCellOfTheTable(t *testing.T) {
	root := write(t, t.TempDir(), files{
		"my web/package.json": viteApp, "flutter/pubspec.yaml": pubspec,
		"compose/" + manifest: activity, "compose/android/app/build.gradle.kts": "plugins {}\n",
	})
	mustContain(t, run(t, root, 0, "init").Stdout, "cd 'my web' && npx playwright test\n", "cd flutter && flutter test", "cd compose && android/gradlew",
		"npm install --save-dev @playwright/test")
	table := map[string]string{
		"phone-360": "ABCDE", "phone-390": "ABCDE", "phone-412": "ABCDE", "phone-360l": "ABDE",
		"tablet-768": "ABE", "tablet-768l": "ABE", "desktop-1280": "ABE", "desktop-1920": "ABE",
	}
	for module, extension := range map[string]string{"my web": "ts", "flutter": "dart", "compose": "kt"} {
		written := read(t, filepath.Join(root, module, suite))
		for viewport, categories := range table {
			if extension == "ts" {
				categories += "F"
			}
			for _, category := range strings.Split(categories, "") {
				name := viewport + "-" + category + ".spec." + extension
				mustContain(t, strings.ReplaceAll(written[name], "'", `"`), `"`+viewport+`", "`+category+`"`)
				delete(written, name)
			}
		}
		for name := range written {
			if strings.Contains(name, ".spec.") {
				t.Errorf("%s has a spec too many: %s", module, name)
			}
		}
		if _, kept := written["__snapshots__/.gitkeep"]; !kept {
			t.Errorf("%s has no __snapshots__", module)
		}
	}
	first := read(t, root)
	mustContain(t, first["my web/playwright.config.ts"], `testDir: "tests/regression/visual"`, "npx vite --strictPort --port")
	mustContain(t, first["compose/android/app/build.gradle.kts"], "plugins {}\n", "koder-layout.gradle")
	if again := run(t, root, 0, "init").Stdout; strings.Count(again, "nothing: every file is there") != 3 || strings.Contains(again, "kept") {
		t.Errorf("a second run says:\n%s", again)
	}
	if diff := cmp.Diff(first, read(t, root)); diff != "" {
		t.Errorf("a second run changed files: %s", diff)
	}
}

func TestKeepsEditedFilesAndRestoresDeletedOnes(t *testing.T) {
	root := write(t, t.TempDir(), files{"package.json": viteApp})
	run(t, root, 0, "init")
	config := strings.Replace(read(t, root)["playwright.config.ts"], "reporter:", "retries: 2, reporter:", 1)
	want := read(t, write(t, root, files{suite + "layout.ts": "// mine", suite + "phone-360-A.spec.ts": "", "playwright.config.ts": config}))
	if err := os.Remove(filepath.Join(root, suite, "tablet-768-E.spec.ts")); err != nil {
		t.Fatal(err)
	}
	mustContain(t, run(t, root, 0, "init").Stdout, "wrote    "+suite+"tablet-768-E.spec.ts\n", "kept     "+suite+"layout.ts, "+suite+"phone-360-A.spec.ts\n")
	if diff := cmp.Diff(want, read(t, root)); diff != "" {
		t.Error(diff)
	}
}

func TestBuildsOnAConfigThatIsThere(t *testing.T) {
	const own = "export default { testDir: './e2e', testIgnore: 'tests/regression/visual' };\n"
	for config, second := range map[string][2]string{
		"playwright.config.ts":  {"playwright.layout.config.ts", `"./playwright.config.js"`},
		"playwright.config.cjs": {"playwright.layout.config.ts", `"./playwright.config.cjs"`},
		"playwright.config.mts": {"playwright.layout.config.mts", `"./playwright.config.mjs"`},
	} {
		root := write(t, t.TempDir(), files{"package.json": `{"devDependencies": {"vue": "3", "vitest": "4"}}`, config: own})
		for range 2 {
			mustContain(t, run(t, root, 0, "init").Stdout, "run      npx playwright test --config "+second[0]+"\n", "the vitest config", "KODER_BASE_URL")
		}
		written := read(t, root)
		mustContain(t, written[second[0]], second[1])
		if written[config] != own {
			t.Errorf("%s was changed to %q", config, written[config])
		}
	}
}

func TestOnlyANewProjectGetsContentErrors(t *testing.T) {
	const own = "[audit]\nstrict = true\n"
	root := write(t, t.TempDir(), files{
		"new/package.json": viteApp, "marked/koder.toml": "\ufeff[ui]\r\nsurfaces = ['web']", "audited/package.json": viteApp, "audited/koder.toml": own,
		"older/package.json": viteApp, "older/" + suite + "layout.ts": "// mine",
	})
	mustContain(t, run(t, root, 0, "init").Stdout, "wired    koder.toml", `to do    to fail on content (F) findings, add F = "error"`)
	written := read(t, root)
	mustContain(t, written["new/koder.toml"], "[audit.rules]\n", "\nF = \"error\"\n")
	mustContain(t, written["marked/koder.toml"], "surfaces = ['web']\r\n\r\n[audit.rules]\r\n", "\nF = \"error\"\r\n")
	if written["audited/koder.toml"] != own || written["older/koder.toml"] != "" {
		t.Errorf("a project that was audited before now has %q or %q", written["audited/koder.toml"], written["older/koder.toml"])
	}
}

func TestCoverage(t *testing.T) {
	root := write(t, t.TempDir(), files{
		"whole/package.json": viteApp, "part/package.json": viteApp, "plain/package.json": viteApp, "tui/koder.toml": "ui.surfaces = ['tui']",
		"ornate/package.json": viteApp, "ornate/src/Hero.tsx": `<i data-kds-decorative="true" />`, "app/pubspec.yaml": pubspec,
	})
	run(t, root, 0, "init", "app")
	run(t, root, 0, "init", "whole")
	run(t, root, 0, "init", "part")
	gone, _ := filepath.Glob(filepath.Join(root, "part", suite, "*-B.spec.ts"))
	for _, path := range append(gone, filepath.Join(root, "part", suite, "phone-360-C.spec.ts")) {
		if err := os.Remove(path); err != nil {
			t.Fatal(err)
		}
	}
	const want = `| module | kind | A | B | C | D | E | F |
|---|---|---|---|---|---|---|---|
| app | flutter | present | present | present | present | present | not supported |
| ornate | web | missing | missing | missing | missing | missing | missing |
| part | web | present | missing | missing 1 of 3 | present | present | present |
| plain | web | missing | missing | not applicable | not applicable | missing | missing |
| tui | terminal | not applicable | not applicable | not applicable | not applicable | not applicable | not applicable |
| whole | web | present | present | present | present | present | present |
`
	if diff := cmp.Diff(want, run(t, t.TempDir(), 0, "coverage", root).Stdout); diff != "" {
		t.Error(diff)
	}
}

func TestBadInputIsNamedAndStopsNoOtherModule(t *testing.T) {
	root := write(t, t.TempDir(), files{
		"a/package.json": `{"dependencies": `, "b/koder.toml": "[ui]\nsurfaces = [web]\n", "c/koder.toml": "[ui]\nsurfaces = 3\n",
		"d/package.json": viteApp, "d/tests": "a file", "good/package.json": viteApp, "empty/README.md": "",
	})
	mustContain(t, run(t, root, 2, "init").Stderr, "a/package.json: ", "b/koder.toml:2: ", "c/koder.toml: [ui] surfaces", "cannot write d/tests")
	mustContain(t, read(t, root)["good/"+suite+"phone-360-E.spec.ts"], "auditScreens")
	mustContain(t, run(t, root, 2, "init", "empty").Stderr, "no UI module")
	mustContain(t, run(t, root, 2, "coverage", "nowhere").Stderr, "is not a folder")
	mustContain(t, run(t, root, 2, "init", "my", "app").Stderr, "one folder")
}

func TestTheNpmPackageHasTheStandardViewports(t *testing.T) {
	source := read(t, "../../../npm/src")
	var viewports []matrix.Viewport
	if err := json.Unmarshal([]byte(source["viewports.json"]), &viewports); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(matrix.Viewports(), viewports); diff != "" {
		t.Error(diff)
	}
	for _, viewport := range viewports {
		mustContain(t, source["api.d.ts"], `| "`+viewport.ID+`"`)
	}
}

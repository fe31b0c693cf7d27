package scaffold

import (
	"embed"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"
)

//go:embed web
var webFiles embed.FS

var webTemplates = template.Must(template.ParseFS(webFiles, "web/*.tmpl"))

const (
	npmPackage = "@koder/layout-audit"
	// port is no tool's default, so the suite can run beside the app's own dev server.
	port = 5273
)

// devServers start an app on the port that follows. Those that are built on Vite come before it.
var devServers = []struct{ dependency, command string }{
	{"next", "npx next dev --port"},
	{"nuxt", "npx nuxt dev --port"},
	{"astro", "npx astro dev --port"},
	{"gatsby", "npx gatsby develop --port"},
	{"@react-router/dev", "npx react-router dev --strictPort --port"},
	{"@angular/cli", "npx ng serve --port"},
	{"@vue/cli-service", "npx vue-cli-service serve --port"},
	{"vite", "npx vite --strictPort --port"},
	{"webpack-dev-server", "npx webpack serve --port"},
}

var ownTestDir = regexp.MustCompile("testDir\\s*:\\s*[\"'`](\\./)?" + suiteFolder)

// planWeb leaves a Playwright config that is already there as it is, and builds a second one on it.
func planWeb(dir string) (plan, error) {
	node, err := readPackage(dir)
	if err != nil {
		return plan{}, err
	}
	p := plan{files: map[string]string{suiteFolder + "/layout.ts": render("layout.ts", nil)}, command: "npx playwright test"}
	// A suite that is already there keeps its levels.
	if !exists(dir, suiteFolder+"/layout.ts") {
		p.wire = raiseContent
	}
	for _, cell := range cells(Web) {
		p.files[cell.spec(Web)] = render("spec.ts", cell)
	}
	settings := struct {
		Folder, Server, Base string
		Port                 int
	}{Folder: suiteFolder, Server: serverOf(node), Port: port}
	config := playwrightConfig(dir, "playwright.config")
	text, err := readText(dir, config)
	switch second := playwrightConfig(dir, "playwright.layout.config"); {
	case err != nil:
		return plan{}, err
	case second != "":
		config = second
	case config == "":
		config = "playwright.config.ts"
		p.files[config] = render("config.ts", settings)
	case !ownTestDir.MatchString(text):
		// TypeScript imports a file by the name that it compiles to.
		settings.Base = strings.TrimSuffix(strings.TrimSuffix(config, "ts"), "js") + "js"
		config = "playwright.layout.config.ts"
		if strings.HasSuffix(settings.Base, ".mjs") {
			config = "playwright.layout.config.mts"
		}
		p.files[config] = render("second-config.ts", settings)
	}
	if strings.Contains(config, ".layout.") {
		p.command += " --config " + config
	}
	p.notes = append(webNotes(dir, node, config, settings.Server), Note{"record", p.command + " --update-snapshots"})
	return p, nil
}

func webNotes(dir string, node nodePackage, config, server string) (notes []Note) {
	var needed []string
	if !installed(dir, node, "@playwright/test") {
		needed = append(needed, "@playwright/test")
	}
	if !installed(dir, node, npmPackage) {
		needed = append(needed, "path/to/koder-layout-audit-VERSION.tgz")
	}
	if len(needed) > 0 {
		notes = append(notes, Note{"install", installer(dir) + " " + strings.Join(needed, " ")})
	}
	notes = append(notes, Note{"edit", suiteFolder + "/layout.ts, to list your pages, login and layout states"})
	if server == "" {
		notes = append(notes, Note{"edit", config + ", to say how the app starts, or set KODER_BASE_URL to where it runs"})
	}
	for _, runner := range []string{"vitest", "jest"} {
		if node.has(runner) {
			notes = append(notes, Note{"edit", fmt.Sprintf("the %s config, to exclude %s, whose specs it would take for its own", runner, suiteFolder)})
		}
	}
	return notes
}

func serverOf(node nodePackage) string {
	for _, server := range devServers {
		if node.has(server.dependency) {
			return fmt.Sprintf("%s %d", server.command, port)
		}
	}
	// The config gives these the port in PORT, which most servers read.
	for _, script := range []string{"dev", "start", "serve"} {
		if node.Scripts[script] != nil {
			return "npm run " + script
		}
	}
	return ""
}

// playwrightConfig looks in Playwright's own order.
func playwrightConfig(dir, stem string) string {
	for _, extension := range []string{".ts", ".js", ".mts", ".mjs", ".cts", ".cjs"} {
		if exists(dir, stem+extension) {
			return stem + extension
		}
	}
	return ""
}

func installed(dir string, node nodePackage, name string) bool {
	return node.has(name) || inOrAbove(dir, "node_modules/"+name)
}

func installer(dir string) string {
	switch {
	case !exists(dir, "package.json"):
		return "npm init --yes && npm install --save-dev"
	case inOrAbove(dir, "pnpm-lock.yaml"):
		return "pnpm add --save-dev"
	case inOrAbove(dir, "yarn.lock"):
		return "yarn add --dev"
	}
	return "npm install --save-dev"
}

// inOrAbove also sees what a workspace keeps at its top.
func inOrAbove(dir, name string) bool {
	for dir, err := filepath.Abs(dir); err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if exists(dir, name) {
			return true
		}
	}
	return false
}

func render(name string, values any) string {
	var text strings.Builder
	if err := webTemplates.ExecuteTemplate(&text, name+".tmpl", values); err != nil {
		panic(err)
	}
	return text.String()
}

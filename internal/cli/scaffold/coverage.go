package scaffold

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/matrix"
)

const notApplicable = "not applicable"

var sourceExtensions = strings.Fields(".astro .cjs .dart .erb .go .gohtml .hbs .htm .html .java .js .jsx .kt .mdx .mjs .njk .php .svelte .svg .templ .tmpl .ts .tsx .vue .xml")

// Coverage is a Markdown table of the modules by category, with their paths from root.
func Coverage(root string, modules []Module) string {
	var table strings.Builder
	table.WriteString("| module | kind | A | B | C | D | E | F |\n|---|---|---|---|---|---|---|---|\n")
	for _, module := range modules {
		name, err := filepath.Rel(root, module.Dir)
		if err != nil {
			name = module.Dir
		}
		fmt.Fprintf(&table, "| %s | %s | %s |\n", markdownText(filepath.ToSlash(name)), module.Kind, strings.Join(statuses(module), " | "))
	}
	return table.String()
}

// statuses has one entry for each category.
func statuses(module Module) (entries []string) {
	if module.Kind == Terminal {
		return slices.Repeat([]string{notApplicable}, len(matrix.Categories()))
	}
	wanted, present := map[matrix.Category]int{}, map[matrix.Category]int{}
	for _, cell := range cells(module.Kind) {
		wanted[cell.Category]++
		if info, err := os.Stat(filepath.Join(module.Dir, cell.spec(module.Kind))); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
			present[cell.Category]++
		}
	}
	bare := (present[matrix.Proportion] == 0 || present[matrix.Collision] == 0) && !mayHaveDecoratives(module.Dir)
	for _, category := range matrix.Categories() {
		switch count := present[category]; {
		case !module.Kind.measures(category):
			entries = append(entries, "not supported")
		case count == wanted[category]:
			entries = append(entries, "present")
		case count > 0:
			entries = append(entries, fmt.Sprintf("missing %d of %d", wanted[category]-count, wanted[category]))
		case bare && (category == matrix.Proportion || category == matrix.Collision):
			entries = append(entries, notApplicable)
		default:
			entries = append(entries, "missing")
		}
	}
	return entries
}

// mayHaveDecoratives looks for the decorative attribute in the sources. If a file cannot be read, it returns true.
func mayHaveDecoratives(dir string) (found bool) {
	if node, err := readPackage(dir); err != nil || node.has("@koder/web-kit") {
		return true
	}
	suite := filepath.Join(dir, suiteFolder)
	errs := walk(dir, func(path string, entry fs.DirEntry) error {
		if !entry.Type().IsRegular() || filepath.Dir(path) == suite || !slices.Contains(sourceExtensions, strings.ToLower(filepath.Ext(path))) {
			return nil
		}
		content, err := os.ReadFile(path)
		if found = bytes.Contains(content, []byte("kds-decorative")) || bytes.Contains(content, []byte("kdsDecorative")); found {
			return fs.SkipAll
		}
		return err
	})
	return found || len(errs) > 0
}

// markdownText keeps a folder's name from being read as markup.
func markdownText(name string) string {
	var text strings.Builder
	for _, char := range display.Plain(name) {
		if strings.ContainsRune("\\`*_[]<>|&~$", char) {
			text.WriteByte('\\')
		}
		text.WriteRune(char)
	}
	return text.String()
}

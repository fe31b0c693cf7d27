package engine_test

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/baseline"
)

// repeat fills in a template for each value.
func repeat(template string, values ...string) (html string) {
	for _, value := range values {
		html += strings.ReplaceAll(template, "$", value)
	}
	return html
}

func TestDiscoveryOpensOneOfEachSetOfLikeControls(t *testing.T) {
	const style = `<style>button { min-width: 24px; min-height: 24px } .sr { position: absolute; width: 1px; height: 1px; overflow: hidden }</style>`
	for name, c := range map[string]struct {
		body string
		want []string
	}{
		"rows": {
			`<table>` + repeat(`<tr class="row-$"><td>Order $<td><button aria-label="Open menu" aria-haspopup="menu">⋯</button>`, "1", "2", "3") + `</table><ul>` +
				repeat(`<li>$ <button aria-haspopup="menu"><span class="sr">Actions for $</span></button><button aria-haspopup="dialog" aria-label="Delete $"></button>`, "Alice", "Bob Lee") +
				`</ul><div>` + repeat(`<button role="tab" aria-label="Go to slide $"></button>`, "2", "3") + `</div>`,
			[]string{"open Open menu", "open Actions for …", "open Delete …", "open Go to slide …"},
		},
		"different content": {
			`<div>` + repeat(`<span><button aria-haspopup="menu" aria-label="Insert $"></button></span>`, "table", "image") + `</div>` +
				repeat(`<details><summary>Question $</summary>Answer</details>`, "1", "2") +
				`<nav>` + repeat(`<p>$ <button aria-haspopup="menu" aria-label="Submenu"></button>`, "Shop", "Help") + `</nav>`,
			[]string{"open Insert table", "open Insert image", "open Question 1", "open Question 2", "open Submenu", "open Submenu (2)"},
		},
		"tabs and no names": {
			`<button role="tab" aria-selected="true">2023</button>` + repeat(`<button role="tab">$</button>`, "2024", "2025") +
				`<a role="tab" href="#notes">Notes</a> <a role="tab" href="/next">Away</a> <a role="tab" href="#/next">Route</a>` +
				repeat(`<button id="$" aria-expanded="false"></button>`, "burger", "mui-12"),
			[]string{"open 2024", "open 2025", "open Notes", "open #burger", "open unnamed control"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			options := optionsFor(t, "desktop-1280")
			options.Discover = true
			result := audit(t, options, servePage(t, style+c.body))
			wantFailures(t, result)
			if diff := cmp.Diff(c.want, result.Targets[0].Discovered); diff != "" || len(result.Skipped) > 0 {
				t.Errorf("states (-want +got):\n%s\nskipped: %v", diff, result.Skipped)
			}
		})
	}
}

func TestEachViewportOpensItsLastRow(t *testing.T) {
	page := servePage(t, showScript+`<style>@media (max-width: 600px) { p:nth-of-type(3) { display: none } }</style>`+
		repeat(`<p>Order $ <button aria-haspopup="menu" onclick="show('menu-$')">More</button></p>`, "1", "2", "3"))
	options := optionsFor(t, "phone-360", "desktop-1280")
	options.Discover = true
	wantErrors(t, audit(t, options, page), "menu-2 open More@phone-360", "menu-3 open More@desktop-1280")
}

// storedPage audits testdata/discover/orders.html against a copy of the baseline and the snapshots that lie beside it.
// Commit 759fe5e wrote those, with --discover --viewport phone-360 --category A.
type storedPage struct {
	*testing.T
	folder, address string
	html            atomic.Pointer[string]
}

func newStoredPage(t *testing.T) *storedPage {
	p := &storedPage{T: t, folder: t.TempDir()}
	if err := os.CopyFS(p.folder, os.DirFS("testdata/discover")); err != nil {
		t.Fatal(err)
	}
	p.address = serve(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, *p.html.Load()) })
	return p
}

// audit takes pairs of texts to replace in the page.
func (p *storedPage) audit(update bool, edits ...string) *report.Report {
	p.Helper()
	p.html.Store(new(strings.NewReplacer(edits...).Replace(p.files()["orders.html"])))
	options := optionsFor(p.T, "phone-360")
	options.Discover, options.Snapshots = true, engine.Snapshots{Folder: filepath.Join(p.folder, "snapshots"), Update: update, Tolerance: 2}
	flags := baseline.Options{File: filepath.Join(p.folder, "baseline.json"), Update: update}
	if update {
		flags.AllowedBy = "UI-2"
	}
	known, err := baseline.Open("koder-overflow-audit", flags)
	if err != nil {
		p.Fatal(err)
	}
	runner := engine.New(options)
	defer runner.Close()
	result := runner.Audit(p.Context(), []targets.Page{{Name: "orders.html", Location: p.address}}, nil)
	known.Apply(result)
	wantFailures(p.T, result)
	return result
}

func (p *storedPage) files() map[string]string {
	p.Helper()
	files, folder := map[string]string{}, os.DirFS(p.folder)
	err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(folder, path)
		files[path] = string(content)
		return err
	})
	if err != nil {
		p.Fatal(err)
	}
	return files
}

func (p *storedPage) wantAllKnown(result *report.Report) {
	p.Helper()
	if b := result.Baseline; len(result.Findings)+len(b.Fixed) > 0 || len(b.Known) != 3 || b.Entries != 3 {
		p.Errorf("findings: %v\nbaseline: %+v", result.Findings, b)
	}
}

func TestStoredFilesWithGeneratedIDsMatchAndMigrate(t *testing.T) {
	p := newStoredPage(t)
	// Each id now belongs to the next control or menu.
	p.wantAllKnown(p.audit(false, "nextId = 7", "nextId = 9"))

	if err := os.RemoveAll(filepath.Join(p.folder, "snapshots")); err != nil {
		t.Fatal(err)
	}
	p.wantAllKnown(p.audit(true))
	migrated := p.files()
	for path, content := range migrated {
		if path != "orders.html" && (strings.Contains(content, "radix") || strings.Contains(content, `"open File"`) || strings.Contains(content, "UI-2")) {
			t.Errorf("%s has a generated id, a former state or a new reference:\n%s", path, content)
		}
	}
	p.wantAllKnown(p.audit(true, "nextId = 7", "nextId = 40"))
	if diff := cmp.Diff(migrated, p.files()); diff != "" {
		t.Errorf("other ids changed the files:\n%s", diff)
	}
}

func TestStoredFilesWithGeneratedIDsStillCatchChanges(t *testing.T) {
	result := newStoredPage(t).audit(false, "</style>", ".actions { width: 520px }</style>",
		"Returns</button>`)", "Returns</button>`).onclick = () => add(document.body, `<aside style=\"width: 600px\">${picture(\"Returns\")}</aside>`)")
	var got []string
	for _, f := range result.Findings {
		got = append(got, fmt.Sprintf("%s %s [%s] %s", f.Rule, f.Element.Selector, f.Cells[0].State, f.Worse))
	}
	want := []string{
		"viewport-overflow div.menu.actions [open Open menu] 160 px at phone-360 [open Open menu], up from 140 px",
		"viewport-overflow body > aside [open Returns] ",
		"snapshot-changed div.menu.actions [open Open menu] ",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("findings (-want +got):\n%s", diff)
	}
}

package snapshot_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
)

func TestMain(m *testing.M) { clitest.Main(m) }

// project is a folder that holds page.html.
type project struct {
	*testing.T
	folder string
}

func (p project) style(css string) {
	p.Helper()
	page, err := os.ReadFile("testdata/page.html")
	if err == nil {
		err = os.WriteFile(filepath.Join(p.folder, "page.html"), append(page, "<style>"+css+"</style>"...), 0o600)
	}
	if err != nil {
		p.Fatal(err)
	}
}

func (p project) run(want int, args string) clitest.Result {
	p.Helper()
	return clitest.RunIn(p.T, p.folder, want, args+" --category A --snapshots golden")
}

func (p project) stored(viewport string) string {
	content, _ := fs.ReadFile(os.DirFS(p.folder), "golden/page.html/"+viewport+".json")
	return string(content)
}

func summary(findings []report.Finding) (lines []string) {
	for _, f := range findings {
		lines = append(lines, f.Element.Selector+": "+f.Message+" at "+strings.Join(clitest.Cells(f), " "))
	}
	return lines
}

func TestAShiftFailsUntilItsViewportIsUpdated(t *testing.T) {
	const viewports = " --viewport tablet-768,desktop-1280"
	p := project{t, t.TempDir()}
	p.style("")
	p.run(0, "record --to before page.html --update-snapshots"+viewports)
	p.run(0, "before"+viewports)
	desktop := p.stored("desktop-1280")

	p.style("#card { margin-left: 20px }")
	live := p.run(0, "record --to after ./page.html"+viewports)
	want := []string{"#card: this box moved 20 px right from its place in the snapshot at tablet-768 desktop-1280"}
	if diff := cmp.Diff(want, summary(live.Findings)); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(live.Findings, p.run(1, "after"+viewports).Findings); diff != "" {
		t.Errorf("(-live +replayed):\n%s", diff)
	}
	p.run(0, "after --tolerance 20"+viewports)
	p.run(1, "after --tolerance 19.9"+viewports)
	p.run(2, "after --tolerance NaN"+viewports)

	p.run(0, "after --update-snapshots --viewport tablet-768")
	if desktop == "" || p.stored("desktop-1280") != desktop {
		t.Error("updating one viewport changed another")
	}
	if left := p.run(1, "after"+viewports).Findings; len(left) != 1 || len(left[0].Cells) != 1 || left[0].Cells[0].Viewport != "desktop-1280" {
		t.Errorf("%q", summary(left))
	}

	if err := os.Remove(filepath.Join(p.folder, "golden/page.html/desktop-1280.json")); err != nil {
		t.Fatal(err)
	}
	if missing := p.run(2, "after"+viewports); !strings.Contains(missing.Stderr, "no snapshot for desktop-1280: run with --update-snapshots") || p.stored("desktop-1280") != "" {
		t.Error(missing.Stderr)
	}
}

// testdata/version-1 is never updated: it stands for the files that users have committed.
func TestAVersion1SnapshotStillPasses(t *testing.T) {
	p := project{t, t.TempDir()}
	if err := os.CopyFS(filepath.Join(p.folder, "golden"), os.DirFS("testdata/version-1")); err != nil {
		t.Fatal(err)
	}
	p.style("#buy { height: 40px }")
	want := []string{"#buy: this control is 10 px taller than in the snapshot at tablet-768"}
	if diff := cmp.Diff(want, summary(p.run(1, "page.html --viewport tablet-768").Findings)); diff != "" {
		t.Error(diff)
	}
}

package baseline_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

const working = `app.innerHTML = '<div id=wide style="width:500px">Prices</div><p>One<p>Two<p>Three' +
	'<div style="position:fixed;top:0;right:0;width:90px;height:100vh"><button style="position:absolute;bottom:0">Pay</button></div>'`

// project is a folder with one page, a baseline and snapshots.
type project struct {
	*testing.T
	folder, page string
}

func (p project) write(script string) {
	page := `<!doctype html><meta name=viewport content="width=device-width"><h1>Shop</h1><div id=app></div><script>` + script + `</script>`
	if err := os.WriteFile(filepath.Join(p.folder, p.page), []byte(page), 0o600); err != nil {
		p.Fatal(err)
	}
}

func (p project) run(want int, args string) clitest.Result {
	p.Helper()
	return clitest.RunIn(p.T, p.folder, want, args+" --viewport phone-360")
}

func TestUpdatesKeepWhatTheyDidNotCheck(t *testing.T) {
	const update = " --baseline known.json --update-baseline --allowed-by UI-1"
	p := project{t, t.TempDir(), "page.html"}
	if runtime.GOOS == "linux" {
		p.page = "caf\xe9.html"
	}
	p.write(working)
	known := len(p.run(0, p.page+update+" --snapshots golden --update-snapshots").Baseline.Known)
	p.run(0, "record --to trees --category A "+p.page)
	if got := p.run(0, "trees --snapshots golden"+update).Baseline; got.Entries != known || len(got.Known) >= known {
		t.Errorf("after an update from a recording of one category: %+v", got)
	}

	// An error boundary only logs what it catches.
	p.write(`console.error("caught", { error: new TypeError("no prices") }); app.textContent = "Something went wrong"`)
	if got := p.run(0, p.page+update).Baseline; got.Entries != known+1 || len(got.NewErrors) != 1 {
		t.Errorf("after a caught crash: %+v", got)
	}
	p.write(`console.error("caught " + new RangeError("no prices").stack); app.textContent = "Something went wrong"`)
	if got := p.run(0, p.page+update+" --rule caught-crash=off").Baseline; got.Entries != known+1 {
		t.Errorf("after a crash that is logged as text: %+v", got)
	}
	p.write(`throw new TypeError("no prices")`)
	if got := p.run(0, p.page+update+" --rule script-error=off").Baseline; got.Entries != known+1 {
		t.Errorf("after a crash whose rule is off: %+v", got)
	}
	if got := p.run(2, p.page+" --snapshots golden --update-snapshots").Stderr; !strings.Contains(got, "seems not to have rendered") {
		t.Error(got)
	}

	p.write(working)
	if got := p.run(0, p.page+" --baseline known.json --snapshots golden").Baseline; len(got.Known) != known {
		t.Errorf("once the page works again: %+v", got)
	}
}

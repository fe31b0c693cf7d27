package terminal

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/app"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/drive"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func boatyard(t *testing.T) (*renderer, *keyboard) {
	t.Helper()
	text, err := os.ReadFile("../testdata/boatyard.json")
	must(t, err)
	host := &app.Host{}
	keys := &keyboard{console: console{host: host, width: drivenWidth}}
	r := &renderer{Driver: drive.New(name, host, keys), host: host}
	must(t, r.Mount(t.Context(), text))
	return r, keys
}

func TestWrappedTextFitsAndReadsBack(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(1, 2)), []string{"a", "word", " ", " ", "\n", "\r", "海", "👩‍👩‍👧", "\u0301", "\u200b", "\t"}
	for range 500 {
		text, width, sheet := "", 2+random.IntN(12), &grid{}
		for range random.IntN(30) {
			text += pieces[random.IntN(len(pieces))]
		}
		runs := sheet.write(3, 1, width, text)
		if got := sheet.read(runs...); got != text || slices.ContainsFunc(runs, func(r run) bool { return r.width > width }) {
			t.Fatalf("%q in %d columns: read %q from %v", text, width, got, runs)
		}
	}
}

func TestTheDriverReadsTheCells(t *testing.T) {
	r, keys := boatyard(t)
	sheet := keys.console.root.sheet
	sheet.put(0, slices.Index(sheet.print(), "3 jobs, 22.50 hours"), cellsOf("9"))
	content, err := r.PageContent(t.Context())
	must(t, err)
	if got := content[0].(contract.TextSnapshot).Content; got != "9 jobs, 22.50 hours" {
		t.Errorf("got %q", got)
	}
	if printed := strings.Join(sheet.print(), "\n"); !strings.Contains(printed, "lines ·[2J") || strings.Contains(printed, "Rush job") {
		t.Errorf("the grid shows an escape sequence or a hidden text:\n%s", printed)
	}
}

// The driver always agrees, so this presses the keys itself.
func TestADeclinedQuestionEndsTheChain(t *testing.T) {
	r, keys := boatyard(t)
	ctx := t.Context()
	must(t, r.FillField(ctx, "boat", "Tern", ""))
	before, _ := keys.Read(ctx)
	book := before.First(ui.Button).First(ui.Action)
	must(t, keys.Press(ctx, book))
	if keys.Press(ctx, book) == nil {
		t.Error("the page takes input behind the question")
	}
	asking, _ := keys.Read(ctx)
	must(t, keys.Press(ctx, asking.First(ui.Dialog).First(ui.Link, "close")))
	rows, _ := r.DataRows(ctx, "jobs")
	message, _ := r.LastMessage(ctx)
	if values, _ := r.FormValues(ctx, "job"); len(rows) != 3 || message != nil || values["boat"] != "Tern" {
		t.Errorf("got %d rows, the message %v and the values %v", len(rows), message, values)
	}
}

func TestAGridThatCannotFitIsFoundOut(t *testing.T) {
	r, _ := boatyard(t)
	info, _ := r.Start(t.Context(), contract.Settings{})
	cell := matrix.Plan(matrix.Viewport{ID: "sliver", Width: 5, Height: 24, Device: matrix.Terminal}, matrix.Categories())[0]
	measurement, err := session{r}.Measure(t.Context(), cell)
	must(t, err)
	verdict, err := audits.NewJudge(info, nil, audits.Options{}).Cell(t.Context(), cell, measurement)
	must(t, err)
	if !slices.ContainsFunc(verdict.Findings, func(f audits.Finding) bool { return f.Rule == "column-overflow" && f.Element.Selector == "form job" }) {
		t.Errorf("got %+v", verdict.Findings)
	}
}

package web

import (
	"os"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

func TestTheDriverHasOnlyThePage(t *testing.T) {
	r, ctx := New().(*renderer), t.Context()
	defer r.Close()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	text, err := os.ReadFile("../testdata/boatyard.json")
	must(err)
	must(r.Mount(ctx, text))
	must(r.window.evaluate(ctx, nil, `
		document.querySelector("[data-role=text] > *").textContent = "Defaced";
		document.querySelector("form").style.display = "none";
		document.querySelector("[data-role=row]").style.visibility = "hidden";
		document.querySelector("[data-role=button]").style.pointerEvents = "none";`))

	content, err := r.PageContent(ctx)
	must(err)
	if content[0].(contract.TextSnapshot).Content != "Defaced" || content[2].IsVisible() || content[4].(contract.ListSnapshot).RowCount != 2 {
		t.Errorf("the snapshots are not those of the page: %+v", content)
	}
	if err := r.ClickButton(ctx, "Book", 0); err == nil || !strings.Contains(err.Error(), "a click cannot reach") {
		t.Errorf("a button that takes no click gave %v", err)
	}
	session, err := r.Open(ctx, contract.Target{Location: contract.MountedApp})
	must(err)
	measurement, err := session.Measure(ctx, matrix.Plan(matrix.Viewports()[0], matrix.Categories())[0])
	must(err)
	marked := ""
	for _, mark := range measurement.Tree.Marks {
		if mark.Kind == geometry.MarkComponent {
			marked += mark.Value
		}
	}
	if marked != "045" {
		t.Errorf("the tree has the components %s, and the page 045", marked)
	}
	must(session.Close(ctx))

	must(r.window.evaluate(ctx, nil, "delete globalThis.odsApp"))
	if r.ClickMenuItem(ctx, "Board") == nil {
		t.Error("a page that has lost its script took a click")
	}
	must(r.Mount(ctx, text))
	must(r.ClickMenuItem(ctx, "Board"))
}

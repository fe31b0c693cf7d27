package chromium_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func TestTheWinningDeclarationFollowsAMediaQuery(t *testing.T) {
	const page = `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
<style>body { width: 100px } @media (min-width: 400px) { body { width: 200px } }</style><p>Text</p>`
	const body = 2
	session := open(t, contract.Target{Location: serve(t, map[string]string{"/": page})})
	for phone, want := range []string{"100px", "100px", "200px"} {
		heights(t, session, cellOf(phone, "none", 1))
		details, err := session.(contract.Inspector).Inspect(t.Context(), []geometry.NodeID{body, body}, []string{"width"})
		if err != nil {
			t.Fatal(err)
		}
		for _, detail := range details {
			if len(detail.Declarations) != 1 || detail.Declarations[0].Value != want {
				t.Errorf("phone %d: got %+v, want %s", phone, detail.Declarations, want)
			}
		}
	}
}

// The page has no doctype, so its classes and ids ignore letter case.
func TestEachSelectorFindsItsOwnElement(t *testing.T) {
	rows := strings.Repeat(`<li><b>One</b><b class="x">Two</b><i id="twin"><b>Three</b></i></li>`, 60)
	page := `<html><meta name="viewport" content="width=device-width"><ul>` + rows + `</ul><ol>` + rows + `</ol>
<p class="note">One</p><p class="NOTE">Two</p><p id="last">Three</p><p id="LAST">Four</p><p class="only">Five</p>`
	session := open(t, contract.Target{Location: serve(t, map[string]string{"/": page})})
	_, measured := heights(t, session, cellOf(0, "none", 1))
	var nodes []geometry.NodeID
	for id := geometry.Root + 1; int(id) < len(measured.Tree.Nodes); id++ {
		if !measured.Tree.Nodes[id].Is(geometry.Text) {
			nodes = append(nodes, id)
		}
	}
	details, err := session.(contract.Inspector).Inspect(t.Context(), nodes, nil)
	if err != nil {
		t.Fatal(err)
	}
	var selectors []string
	for _, detail := range details {
		selectors = append(selectors, detail.Selector)
	}
	if found, err := contract.FindNodes.Ask(t.Context(), session, selectors); err != nil || !slices.Equal(found, nodes) {
		t.Errorf("the selectors find %v, want %v: %v", found, nodes, err)
	}
	for _, want := range []string{"ol > li:nth-of-type(60) > b.x", "p.NOTE:nth-of-type(2)", "body > p:nth-of-type(3)", "p.only"} {
		if !slices.Contains(selectors, want) {
			t.Errorf("no element has the selector %s; the last are %q", want, selectors[len(selectors)-9:])
		}
	}
}

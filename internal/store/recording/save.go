package recording

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/store"
	"github.com/koder-dev/koder-audit/matrix"
)

// SaveOptions make a recording independent of the run that made it.
type SaveOptions struct {
	// Rewrite is given each piece of text that came from the page.
	Rewrite func(string) string
	// Place finds a declaration for which the renderer has no position.
	Place func(contract.Declaration) (line, column int)
}

// Save writes the recording into the folder, once its sessions have done their work. With no cell measured, it
// writes nothing.
func (r *Recorder) Save(folder string, scope Scope, options SaveOptions) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(r.cells) == 0 {
		return nil
	}
	rewrite := options.Rewrite
	h := heading{Version: version, Target: rewrite(r.target)}
	if !utf8.ValidString(h.Target) {
		h.TargetBytes = []byte(h.Target)
	}
	h.Categories, h.Selectors = slices.Sorted(slices.Values(scope.Categories)), slices.Compact(slices.Sorted(slices.Values(scope.Selectors)))
	h.Variants = scope.Variants
	h.Renderer.Name, h.Renderer.Version = r.info.Name, r.info.Version
	h.Renderer.Capabilities = replayable(r.info.Capabilities)
	inOrder := func(a, b *cellData) int {
		return cmp.Or(compareCells(a.cell, b.cell), cmp.Compare(a.cell.Viewport.Device, b.cell.Viewport.Device))
	}
	compared := slices.DeleteFunc(slices.SortedFunc(maps.Values(r.compared), inOrder), func(n *cellData) bool {
		return r.cells[n.cell.ID()] != nil && r.cells[n.cell.ID()].cell == n.cell
	})
	cells := append(slices.SortedFunc(maps.Values(r.cells), inOrder), compared...)

	var short shortener
	written, nodes := make([][]byte, len(cells)), 0
	for i, n := range cells {
		nodes += len(n.Tree.Nodes)
		n.placeDeclarations(options.Place)
		written[i] = store.Object(n.heading(rewrite),
			store.List("notices", n.notices(rewrite)), store.List("animations", n.animations(rewrite)),
			store.List("nodes", short.shortenNodes(n.nodes(rewrite))),
			store.List("looks", n.looks), store.List("takes", short.shortenSamples(n.samples)),
			store.List("hits", n.Hits), store.List("reaches", n.Reaches), store.List("dismissals", n.Dismissals),
			store.List("answers", n.rewrittenAnswers(rewrite)))
	}
	content := append(store.Object(h, store.Lines("cells", written)), '\n')
	if len(content) > maxFileMiB<<20 || len(cells) > maxCells || nodes > maxNodes {
		return fmt.Errorf("its recording would pass the limit of %d MiB, %d layouts or %d nodes: record fewer viewports at once", maxFileMiB, maxCells, maxNodes)
	}
	return store.Write(filepath.Join(folder, store.Name(h.Target)+Suffix), content)
}

func (n *cellData) placeDeclarations(place func(contract.Declaration) (line, column int)) {
	for _, s := range n.styles {
		for _, d := range s.Declared {
			if d != nil && d.Line == 0 {
				d.Line, d.Column = place(contract.Declaration{Name: d.Name, Value: d.Value, URL: d.URL})
			}
		}
	}
}

// replayable leaves out what a file cannot do.
func replayable(capabilities []contract.Capability) []contract.Capability {
	return slices.DeleteFunc(append([]contract.Capability{}, capabilities...), func(c contract.Capability) bool {
		return c == contract.Screenshots || c == contract.StepsTaken || c == contract.Logins || c == contract.Databases || c == contract.Surveys
	})
}

// compareCells gives an order that does not depend on which worker finished first.
func compareCells(a, b matrix.Cell) int {
	viewports := matrix.Viewports()
	return cmp.Or(
		cmp.Compare(rank([]string{matrix.DefaultState}, a.State), rank([]string{matrix.DefaultState}, b.State)), cmp.Compare(a.State, b.State),
		cmp.Compare(rank(viewports, a.Viewport), rank(viewports, b.Viewport)),
		cmp.Compare(a.Viewport.Width, b.Viewport.Width), cmp.Compare(a.Viewport.ID, b.Viewport.ID),
		compareInViewport(a, b),
	)
}

func compareInViewport(a, b matrix.Cell) int {
	var standard []string
	for _, state := range matrix.ChromeStates(a.Viewport) {
		standard = append(standard, state.ID)
	}
	return cmp.Or(
		matrix.CompareVariants(a.Variant(), b.Variant()),
		cmp.Compare(rank(standard, a.Chrome.ID), rank(standard, b.Chrome.ID)), cmp.Compare(a.Chrome.ID, b.Chrome.ID),
	)
}

// rank puts what is not in the list after all that is.
func rank[T comparable](list []T, value T) int {
	if at := slices.Index(list, value); at >= 0 {
		return at
	}
	return len(list)
}

package conformance

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
	"github.com/koder-dev/koder-audit/scenarios"
)

type digest = [sha256.Size]byte

// observe reads the screen, compares it with the spec and the rect tree, and audits it if asked to.
func (p *scenarioRun) observe(ctx context.Context) error {
	screen := sha256.New()
	screen.Write(p.mount)
	observer := driverwire.Call(func(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
		result, err := p.record(ctx, method, params, true)
		if err != nil {
			return nil, fmt.Errorf("%s failed after the last step: %w", method, err)
		}
		screen.Write(result)
		return result, nil
	}).Driver()
	page, err := observer.CurrentPage(ctx)
	if err != nil {
		return err
	}
	content, err := observer.PageContent(ctx)
	if err != nil {
		return err
	}
	if p.Compared {
		p.transcript[len(p.transcript)-1].stored = p.readStored(ctx, content)
	}
	if _, err := observer.LastMessage(ctx); err != nil {
		return err
	}
	if err := p.checkKinds(page.ID, content); err != nil || !p.Draws {
		return err
	}

	tree, err := withTimeout(ctx, p.Timeout, "the surface", p.surface.Measure)
	if err != nil {
		return p.failedToMeasure(err)
	}
	if err := checkDrawing(tree, content, p.app.positions(page.ID)); err != nil || !p.Audit {
		return err
	}
	for _, node := range tree.Nodes {
		fmt.Fprint(screen, node.Box, node.Flags, node.Parent)
	}
	return p.audit(ctx, digest(screen.Sum(nil)))
}

// readStored lets parity know a row by its values. A source that cannot be read has no rows: only a scenario may fail for that.
func (p *scenarioRun) readStored(ctx context.Context, content []contract.Snapshot) map[string][]object {
	stored, reader := map[string][]object{}, driverwire.Call(p.send).Driver()
	for _, snapshot := range content {
		list, _ := snapshot.(contract.ListSnapshot)
		detail, _ := snapshot.(contract.DetailSnapshot)
		if source := cmp.Or(list.DataSource, detail.DataSource); source != "" && snapshot.IsVisible() && stored[source] == nil {
			rows, _ := reader.DataRows(ctx, source)
			for _, row := range rows {
				stored[source] = append(stored[source], row)
			}
		}
	}
	return stored
}

func (p *scenarioRun) failedToMeasure(err error) error {
	p.noteCrash(err)
	return unmeasured{fmt.Errorf("the screen could not be measured: %w", err)}
}

func (p *scenarioRun) checkKinds(page string, content []contract.Snapshot) error {
	specified, exists := p.app.Pages[page]
	if !exists {
		return &scenarios.Mismatch{What: "the id of the current page", Expected: "one of the spec's pages", Actual: strconv.Quote(page)}
	}
	var expected, actual []string
	for _, at := range p.app.positions(page) {
		expected = append(expected, specified.Content[at].Component)
	}
	for _, snapshot := range content {
		actual = append(actual, snapshot.Kind())
	}
	if slices.Equal(expected, actual) {
		return nil
	}
	return &scenarios.Mismatch{What: "the components of the page " + page + ", hidden ones included", Expected: fmt.Sprintf("%q", expected), Actual: fmt.Sprintf("%q", actual)}
}

// audit judges a screen once, however many steps and scenarios reach it.
func (p *scenarioRun) audit(ctx context.Context, screen digest) error {
	if slices.Contains(p.seen, screen) {
		return nil
	}
	judged, known := p.judged[screen]
	if !known {
		var err error
		if judged, err = withTimeout(ctx, auditCalls*p.Timeout, "the surface", p.surface.Judge); err != nil {
			return p.failedToMeasure(err)
		}
		p.judged[screen] = judged
	}
	judged.State = fmt.Sprint("step ", len(stepsOf(p.transcript)))
	p.seen, p.screens = append(p.seen, screen), append(p.screens, judged)
	return nil
}

const contentFlags = geometry.Text | geometry.Image | geometry.Control | geometry.Decorative | geometry.Painted | geometry.Opaque

// checkDrawing demands that the tree shows the components that are said to be visible, and no others.
func checkDrawing(tree *geometry.Tree, content []contract.Snapshot, positions []int) error {
	layout := geometry.Resolve(tree, tree.Nodes[geometry.Root].Box, nil)
	// hasContent says whether a node or a descendant shows something. Children follow their parents.
	hasContent := make([]bool, len(tree.Nodes))
	for id, node := range slices.Backward(tree.Nodes) {
		hasContent[id] = hasContent[id] || node.Is(contentFlags) && !node.Is(geometry.Hidden) && !node.Box.Empty() && !layout.Window(geometry.NodeID(id)).Shut
		if hasContent[id] && node.Parent != geometry.Screen {
			hasContent[node.Parent] = true
		}
	}
	for i, snapshot := range content {
		index := strconv.Itoa(positions[i])
		var marked, drawn bool
		for _, mark := range tree.Marks {
			if mark.Kind == geometry.MarkComponent && mark.Value == index {
				marked, drawn = true, drawn || hasContent[mark.Node]
			}
		}
		what := fmt.Sprintf("the drawing of content[%s], a %s", index, snapshot.Kind())
		switch visible := snapshot.IsVisible(); {
		case visible && !marked:
			return &scenarios.Mismatch{What: what, Expected: "a node with that component mark, since it is said to be visible", Actual: "none in the rect tree"}
		case visible && !drawn && !mayBeBlank(snapshot):
			return &scenarios.Mismatch{What: what, Expected: "text, a control or a picture, since it is said to be visible", Actual: "a node that shows nothing"}
		case !visible && drawn:
			return &scenarios.Mismatch{What: what, Expected: "nothing, since it is said to be hidden", Actual: "a node that shows"}
		}
	}
	return nil
}

func mayBeBlank(snapshot contract.Snapshot) bool {
	switch s := snapshot.(type) {
	case contract.TextSnapshot:
		return strings.TrimSpace(s.Content) == ""
	case contract.FormSnapshot:
		return len(s.Fields) == 0
	case contract.ListSnapshot:
		return s.RowCount == 0 || len(s.ColumnFields) == 0
	case contract.KanbanSnapshot:
		return len(s.Columns) == 0
	case contract.ChartSnapshot:
		return s.SeriesCount == 0
	case contract.TabsSnapshot:
		return len(s.Tabs) == 0
	case contract.DetailSnapshot:
		return len(s.Fields) == 0
	}
	return false
}

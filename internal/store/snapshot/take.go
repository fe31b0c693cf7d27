// Package snapshot stores the geometry of a page, and says what has moved, changed size, appeared or vanished since.
package snapshot

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/generatedid"
	"github.com/koder-dev/koder-audit/matrix"
)

// Cell is the geometry of one viewport in one layout state.
type Cell struct {
	viewport matrix.Viewport
	state    string
	// elements are in depth-first order. The viewport itself is not among them.
	elements []element
	// unsettled is set when the surface was still changing.
	unsettled bool
	// pageError is a sign that the page may not have rendered, if there is one.
	pageError string
}

// element is one box that can be seen, and one line of a file.
type element struct {
	// Depth is 1 for what stands directly in the viewport.
	Depth int    `json:"depth"`
	Name  string `json:"name"`
	// Box is x, y, width and height, with every scroller at its start.
	Box  []float64 `json:"box"`
	Role string    `json:"role,omitempty"`
	Text string    `json:"text,omitempty"`
	ID   string    `json:"id,omitempty"`
	// Kind is how it is built: on the web, its tag and classes.
	Kind string `json:"kind,omitempty"`
	// Floats is set when it takes no room in its parent.
	Floats bool `json:"floats,omitempty"`
}

const (
	roleText    = "text"
	roleControl = "control"
	roleImage   = "image"
)

// Take reads a cell from the measurement that the session returned last.
func Take(ctx context.Context, info contract.Info, session contract.Session, cell matrix.Cell, measurement *contract.Measurement) (Cell, error) {
	tree := measurement.Tree
	taken := Cell{viewport: cell.Viewport, state: cell.State, pageError: errorIn(measurement.Notices)}
	taken.unsettled = slices.ContainsFunc(measurement.Notices, func(n contract.Notice) bool { return n.Kind == contract.Unsettled })
	var shown []geometry.NodeID
	depths, floating, scrolled := make([]int, len(tree.Nodes)), make([]bool, len(tree.Nodes)), scrolledBy(tree)
	for id := geometry.Root + 1; int(id) < len(tree.Nodes); id++ {
		node := tree.Nodes[id]
		depths[id] = depths[node.Parent]
		floats := node.Is(geometry.OutOfFlow) || floating[node.Parent]
		// The page's own boxes only follow their content, and would be blamed for a margin that collapses through them.
		if node.Is(geometry.Hidden|geometry.Body) || node.Box.Empty() {
			floating[id] = floats
			continue
		}
		depths[id]++
		box := node.Box.Shift(scrolled[id])
		shown = append(shown, id)
		taken.elements = append(taken.elements, element{
			Depth: depths[id], Role: roleOf(node), Floats: floats,
			Box: []float64{rounded(box[geometry.X].Lo), rounded(box[geometry.Y].Lo), rounded(box.Width()), rounded(box.Height())},
		})
	}
	details, err := describe(ctx, info, session, tree, shown)
	for i, detail := range details {
		e := &taken.elements[i]
		e.Name, e.ID = detail.Selector, generatedid.Drop(detail.ID)
		if e.Role != roleText {
			e.Kind, _, _ = strings.Cut(detail.Kind, "<")
			e.Kind = strings.TrimSuffix(e.Kind, ".")
		}
		if e.Role != "" {
			e.Text = detail.Text
		}
	}
	return taken, err
}

func rounded(length float64) float64 {
	if length = math.Round(length*100) / 100; length != 0 {
		return length
	}
	return 0 // and never -0
}

func roleOf(node geometry.Node) string {
	switch {
	case node.Is(geometry.Control):
		return roleControl
	case node.Is(geometry.Text):
		return roleText
	case node.Is(geometry.Image):
		return roleImage
	}
	return ""
}

// scrolledBy is how far each node would move if every scroller went back to its start.
func scrolledBy(tree *geometry.Tree) []geometry.Point {
	own := make([]geometry.Point, len(tree.Nodes))
	// within is the same for what a node contains, and nearest is the share of the innermost scroller in that.
	within, nearest := slices.Clone(own), slices.Clone(own)
	stickies := tree.Stickies
	for i, node := range tree.Nodes {
		id := geometry.NodeID(i)
		if node.Container != geometry.Screen {
			own[id], nearest[id] = within[node.Container], nearest[node.Container]
		}
		for ; len(stickies) > 0 && stickies[0].Node == id; stickies = stickies[1:] {
			for _, axis := range geometry.Axes {
				travel := stickies[0].Travel[axis][geometry.Low]
				own[id][axis] += travel - nearest[id][axis]
				nearest[id][axis] = travel
			}
		}
		within[id] = own[id]
		if clip, clips := tree.ClipOf(id); clips {
			for _, axis := range geometry.Axes {
				within[id][axis] += clip.Range[axis][geometry.Low]
				if clip.Overflow[axis] == geometry.Scrolls || clip.Range[axis] != [2]float64{} {
					nearest[id][axis] = clip.Range[axis][geometry.Low]
				}
			}
		}
	}
	return own
}

// describedAtOnce keeps each answer within the size of one message.
const describedAtOnce = 2_000

func describe(ctx context.Context, info contract.Info, session contract.Session, tree *geometry.Tree, nodes []geometry.NodeID) (details []contract.Detail, err error) {
	if inspector, able := session.(contract.Inspector); able && info.Can(contract.Inspection) {
		for some := range slices.Chunk(nodes, describedAtOnce) {
			more, err := inspector.Inspect(ctx, some, nil)
			if err != nil {
				return nil, err
			}
			details = append(details, more...)
		}
		return details, nil
	}
	for _, id := range nodes {
		name, named := tree.MarkOf(id, geometry.MarkName)
		detail := contract.Detail{Selector: name, Kind: name}
		if !named {
			detail.Selector = fmt.Sprintf("node %d", id)
		}
		details = append(details, detail)
	}
	return details, nil
}

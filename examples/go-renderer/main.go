// Command go-renderer is a renderer for a toolkit that has one widget: a toolbar at the bottom of the screen. A target
// is the labels of its buttons.
//
//	go build -o koder-renderer-toolbar ./examples/go-renderer
//	koder-overflow-audit --renderer ./koder-renderer-toolbar "Save,Save as a copy,Share,Print"
package main

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins"
)

const (
	letterWidth = 8
	padding     = 16
	barHeight   = 48
)

func main() { plugins.Serve(&toolkit{}) }

type toolkit struct {
	// ignoresInsets adds a layout bug: try --renderer-option safe-area=off.
	ignoresInsets bool
}

// Start claims only what Measure and Inspect below really give. Rules that need more are reported as skipped.
func (t *toolkit) Start(_ context.Context, settings contract.Settings) (contract.Info, error) {
	t.ignoresInsets = settings.Options["safe-area"] == "off"
	return contract.Info{Name: "toolbar", Capabilities: []contract.Capability{
		contract.OwnTargets, contract.UnclippedBounds, contract.ScrollRanges, contract.SystemInsetStates, contract.TextScale, contract.Inspection,
	}}, nil
}

func (t *toolkit) Open(_ context.Context, target contract.Target) (contract.Session, error) {
	if strings.TrimSpace(target.Location) == "" {
		return nil, errors.New(`it has no buttons: give their labels, as in "Save,Print"`)
	}
	return &toolbar{t, strings.Split(target.Location, ",")}, nil
}

type toolbar struct {
	*toolkit
	labels []string
}

var _ contract.Inspector = (*toolbar)(nil)

// Measure lays the toolbar out and says where each box is. The host decides whether that is a bug.
func (t *toolbar) Measure(_ context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	screen := geometry.XYWH(0, 0, float64(cell.Viewport.Width), float64(cell.Viewport.Height))
	tree := &geometry.Tree{
		Page:  screen,
		Nodes: []geometry.Node{{Box: screen, Parent: geometry.Screen, Container: geometry.Screen}},
		Clips: []geometry.Clip{{Node: geometry.Root, Overflow: [2]geometry.Overflow{geometry.Crops, geometry.Crops}}},
	}
	room := screen.Inset(cell.Chrome.Insets)
	if t.ignoresInsets {
		room = screen
	}
	x, y := room[geometry.X].Lo, room[geometry.Y].Hi-barHeight
	for i, label := range t.labels {
		width := float64(utf8.RuneCountInString(label))*letterWidth*cell.TextScale + 2*padding
		tree.Nodes = append(tree.Nodes, geometry.Node{
			Box: geometry.XYWH(x, y, width, barHeight), Key: uint64(i + 1), Flags: geometry.Control | geometry.Painted,
			Parent: geometry.Root, Container: geometry.Root,
		})
		x += width
	}
	// The toolkit draws from edge to edge, so the system's bars lie over it.
	return &contract.Measurement{Tree: tree, Overlay: cell.Chrome.Insets}, nil
}

// Inspect names the nodes that end up in a finding.
func (t *toolbar) Inspect(_ context.Context, nodes []geometry.NodeID, _ []string) ([]contract.Detail, error) {
	details := make([]contract.Detail, len(nodes))
	for i, id := range nodes {
		details[i].Selector = "screen"
		if id != geometry.Root {
			details[i] = contract.Detail{Selector: "button[" + t.labels[id-1] + "]", Text: t.labels[id-1], Kind: "button"}
		}
	}
	return details, nil
}

func (*toolbar) Close(context.Context) error { return nil }

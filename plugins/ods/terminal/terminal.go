// Package terminal is the reference renderer ods-terminal: an ODS app on a grid of characters, driven by keys.
package terminal

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins/ods"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/app"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/drive"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

const (
	name = "ods-terminal"
	// drivenWidth is that of the grid which the driver works on.
	drivenWidth = 80
)

// New returns the renderer, with nothing mounted.
func New() ods.Renderer {
	host := &app.Host{}
	keys := &keyboard{console: console{host: host, width: drivenWidth}}
	return &renderer{Driver: drive.New(name, host, keys), host: host}
}

type renderer struct {
	*drive.Driver
	host *app.Host
}

func (r *renderer) drawAt(width int) (*region, error) {
	if !r.host.Mounted() {
		return nil, app.ErrNotMounted
	}
	return draw(&grid{}, r.host.View(), 0, 0, width), nil
}

// DebugInspect gives the lines of the grid.
func (r *renderer) DebugInspect(context.Context) (json.RawMessage, error) {
	root, err := r.drawAt(drivenWidth)
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string]any{"lines": root.sheet.print()})
}

func (r *renderer) Start(_ context.Context, settings contract.Settings) (contract.Info, error) {
	r.host.Configure(name, settings)
	return contract.Info{Name: name, Capabilities: []contract.Capability{contract.UnclippedBounds, contract.OwnScreens, contract.OwnTargets}}, nil
}

func (r *renderer) Open(_ context.Context, target contract.Target) (contract.Session, error) {
	if err := drive.CheckTarget(target); err != nil {
		return nil, err
	}
	return session{r}, nil
}

func (r *renderer) Close() error { return nil }

type session struct{ renderer *renderer }

func (session) Screens(context.Context) (screens []contract.Screen, _ error) {
	for _, viewport := range matrix.Terminals() {
		screens = append(screens, contract.Screen{Viewport: viewport})
	}
	return screens, nil
}

func (s session) Measure(_ context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	viewport := cell.Viewport
	if viewport.Device != matrix.Terminal {
		return nil, fmt.Errorf("%s cannot be measured at %s: give a viewport such as terminal-80", name, viewport.ID)
	}
	root, err := s.renderer.drawAt(viewport.Width)
	if err != nil {
		return nil, err
	}
	screen := geometry.XYWH(0, 0, float64(viewport.Width), float64(viewport.Height))
	tree := &geometry.Tree{
		Page:  screen,
		Nodes: []geometry.Node{{Box: screen, Parent: geometry.Screen, Container: geometry.Screen}},
		// Lines past the last scroll, as in any terminal.
		Clips: []geometry.Clip{{
			Overflow: [2]geometry.Overflow{geometry.Crops, geometry.Scrolls}, Range: geometry.NewInsets(0, 0, float64(max(0, root.height-viewport.Height)), 0),
		}},
	}
	root.addTo(tree, geometry.Root)
	return &contract.Measurement{Tree: tree}, nil
}

func (session) Close(context.Context) error { return nil }

func (r *region) addTo(tree *geometry.Tree, parent geometry.NodeID) {
	node := geometry.Node{Box: geometry.XYWH(float64(r.x), float64(r.y), float64(r.width), float64(r.height)), Parent: parent, Container: parent}
	switch {
	case r.id != "" && r.role != ui.Column:
		node.Flags = geometry.Control
	case r.text != nil:
		node.Flags = geometry.Text
	case r.framed:
		node.Flags = geometry.Table
	}
	id := geometry.NodeID(len(tree.Nodes))
	tree.Nodes = append(tree.Nodes, node)
	label := r.name
	if len(r.text) > 0 {
		label = cmp.Or(r.sheet.read(r.text[0]), label)
	}
	tree.Marks = append(tree.Marks, geometry.Mark{Node: id, Kind: geometry.MarkName, Value: strings.TrimSpace(string(r.role) + " " + label)})
	if r.index != "" {
		tree.Marks = append(tree.Marks, geometry.Mark{Node: id, Kind: geometry.MarkComponent, Value: r.index})
	}
	for _, child := range r.children {
		if child.sheet == r.sheet {
			child.addTo(tree, id)
		}
	}
}

package recording

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

func (n *cellData) heading(rewrite func(string) string) cellHeading {
	h := cellHeading{Viewport: viewport(n.cell.Viewport), Variant: n.cell.Variant(), Compared: n.compared, Overlay: insetsOf(n.Overlay), Pannable: n.Pannable, Fit: fit(n.Fit), Scripted: n.Scripted}
	h.Fit.Meta = rewrite(h.Fit.Meta)
	if c := n.cell.Chrome; c.Kind != matrix.NoChrome {
		h.Chrome = &chrome{c.ID, c.Kind, insetsOf(c.Insets)}
	}
	if n.cell.State != matrix.DefaultState {
		h.State = rewrite(n.cell.State)
	}
	if n.Tree.Page != n.Tree.Nodes[geometry.Root].Box {
		h.Page = boxOf(n.Tree.Page)
	}
	return h
}

func (n *cellData) notices(rewrite func(string) string) (notices []notice) {
	for _, each := range n.Notices {
		notices = append(notices, notice{each.Kind, rewrite(each.Subject), rewrite(each.Detail)})
	}
	return notices
}

func (n *cellData) animations(rewrite func(string) string) (animations []animation) {
	for _, each := range n.Animations {
		each.Name = rewrite(each.Name)
		animations = append(animations, animation(each))
	}
	return animations
}

func (n *cellData) nodes(rewrite func(string) string) []node {
	nodes := make([]node, len(n.Tree.Nodes))
	for id, measured := range n.Tree.Nodes {
		written := &nodes[id]
		written.Box, written.Flags = boxOf(measured.Box), nameFlags(measured.Flags)
		if measured.Parent != geometry.Screen {
			written.Depth = nodes[measured.Parent].Depth + 1
		}
		switch measured.Container {
		case measured.Parent:
		case geometry.Screen:
			written.Container = new(-1)
		default:
			written.Container = new(nodes[measured.Container].Depth)
		}
		if measured.Key != 0 {
			written.Key = strconv.FormatUint(measured.Key, 16)
		}
		n.describe(written, geometry.NodeID(id), rewrite)
	}
	n.addTables(nodes, rewrite)
	return nodes
}

func (n *cellData) describe(written *node, id geometry.NodeID, rewrite func(string) string) {
	detail := n.details[id]
	if detail == nil {
		return
	}
	written.Text, written.Rigid, written.Style = rewrite(detail.Text), detail.Rigid, n.styles[id].rewritten(rewrite)
	written.Within = detail.Within
	if measured := n.Tree.Nodes[id]; measured.Is(geometry.Text) && id != geometry.Root {
		if holder := n.details[measured.Parent]; holder != nil && holder.Selector == detail.Selector && holder.ID == detail.ID && holder.Kind == detail.Kind {
			return
		}
	}
	written.Name, written.ID, written.Kind = rewrite(detail.Selector), rewrite(detail.ID), rewrite(detail.Kind)
}

func (s *style) rewritten(rewrite func(string) string) *style {
	if s == nil {
		return nil
	}
	declared := map[string]*declaration{}
	for property, d := range s.Declared {
		if declared[property] = nil; d == nil {
			continue
		}
		variables := map[string]string{}
		for name, value := range d.Variables {
			variables[rewrite(name)] = rewrite(value)
		}
		declared[property] = &declaration{d.Name, rewrite(d.Value), variables, rewrite(d.URL), d.Line, d.Column, rewrite(d.AllowedBy)}
	}
	return &style{s.FontSize, s.RootFontSize, declared}
}

func (n *cellData) addTables(nodes []node, rewrite func(string) string) {
	for _, c := range n.Tree.Clips {
		x, y := overflowNames[c.Overflow[geometry.X]], overflowNames[c.Overflow[geometry.Y]]
		nodes[c.Node].Clip = &clip{x, y, insetsOf(c.Border), insetsOf(c.Range)}
	}
	for _, sticky := range n.Tree.Stickies {
		nodes[sticky.Node].Sticky = sidesOf(sticky.Travel)
	}
	for _, padding := range n.Tree.Paddings {
		nodes[padding.Node].Padding = sidesOf(padding.Insets)
	}
	for _, shift := range n.Tree.Shifts {
		nodes[shift.Node].Shift = numbers(shift.By[:]...)
	}
	for _, mark := range n.Tree.Marks {
		marks := made(&nodes[mark.Node].Marks)
		marks[mark.Kind] = cmp.Or(marks[mark.Kind], rewrite(mark.Value))
	}
	for _, fact := range n.Tree.Facts {
		made(&nodes[fact.Node].Facts)[fact.Kind] = numbers(slices.Clone(fact.Values)...)
	}
	for way, result := range n.tried {
		made(&nodes[way.Node].Tried)[way.Towards.String()] = resultNames[result]
	}
}

func made[K comparable, V any](m *map[K]V) map[K]V {
	if *m == nil {
		*m = map[K]V{}
	}
	return *m
}

package drive

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

// component finds the first that shows with a name and one of the roles.
func (d *Driver) component(ctx context.Context, name string, roles ...ui.Role) (*ui.Node, error) {
	screen, err := d.read(ctx)
	if err != nil {
		return nil, err
	}
	for node, shows := range screen.Walk() {
		if shows && node.Name == name && slices.Contains(roles, node.Role) {
			dropHidden(node)
			return node, nil
		}
	}
	return nil, fmt.Errorf("the page %q shows no %s %q", screen.First(ui.Page).Name, roles[0], name)
}

func (d *Driver) fillControl(ctx context.Context, source, kind, name, text string) error {
	holder, err := d.component(ctx, source, ui.List, ui.Kanban)
	if err != nil {
		return err
	}
	for _, field := range named(holder.All(ui.Field), name) {
		if field.Type == kind {
			return d.fill(ctx, field, text)
		}
	}
	return fmt.Errorf("the %s %q has no such %s", holder.Role, source, kind)
}

// Search implements contract.SearchDriver.
func (d *Driver) Search(ctx context.Context, source, text string) error {
	return d.fillControl(ctx, source, ui.SearchType, "", text)
}

// FilterColumn implements contract.ListFilterDriver.
func (d *Driver) FilterColumn(ctx context.Context, source, field, value string) error {
	return d.fillControl(ctx, source, ui.FilterType, field, value)
}

// ClickColumnHeader implements contract.ListSortDriver.
func (d *Driver) ClickColumnHeader(ctx context.Context, source, field string) error {
	return d.click(ctx, fmt.Sprintf("sortable column %q of %q", field, source), func(screen *ui.Node) []*ui.Node {
		return named(within(within(named(screen.Shown(ui.List), source), ui.Head), ui.Link), field)
	})
}

// ClickRow implements contract.RowTapDriver.
func (d *Driver) ClickRow(ctx context.Context, source, rowID string) error {
	return d.click(ctx, fmt.Sprintf("row %q of %q that can be opened", rowID, source), func(screen *ui.Node) []*ui.Node {
		return named(within(named(within(named(screen.Shown(ui.List), source), ui.Row), rowID), ui.Link), "open")
	})
}

// ToggleCell implements contract.ToggleDriver.
func (d *Driver) ToggleCell(ctx context.Context, source, rowID, field string) error {
	return d.click(ctx, fmt.Sprintf("toggle %q on the row %q of %q", field, rowID, source), func(screen *ui.Node) (boxes []*ui.Node) {
		for _, list := range named(screen.Shown(ui.List), source) {
			for _, row := range named(list.Shown(ui.Row), rowID) {
				boxes = append(boxes, cellsOf(list, row)[field].Shown(ui.Check)...)
			}
		}
		return boxes
	})
}

// columnsOf gives the headers, or for cards, which have none, the cells of the first.
func columnsOf(list *ui.Node) []*ui.Node {
	for _, role := range []ui.Role{ui.Head, ui.Tile} {
		if holder := list.First(role); holder != nil {
			return holder.Children
		}
	}
	return nil
}

// cellsOf goes by position, since a cell of a table need not name its column.
func cellsOf(list, row *ui.Node) map[string]*ui.Node {
	cells := map[string]*ui.Node{}
	for i, column := range columnsOf(list) {
		cells[column.Name] = row.Children[0].Children[i]
	}
	return cells
}

// ListView implements contract.ListViewDriver.
func (d *Driver) ListView(ctx context.Context, source string) (view contract.ListView, err error) {
	list, err := d.component(ctx, source, ui.List)
	if err != nil {
		return view, err
	}
	if view.DisplayAs = "cards"; list.First(ui.Head) != nil {
		view.DisplayAs, view.Headers = "table", each(columnsOf(list), (*ui.Node).Says)
	}
	view.Rows = each(list.All(ui.Row), func(row *ui.Node) contract.ListRow {
		texts := map[string]string{}
		for field, cell := range cellsOf(list, row) {
			if texts[field] = cell.First(ui.Value).Says(); cell.First(ui.Check) != nil {
				texts[field] = strconv.FormatBool(cell.First(ui.Check).On)
			}
		}
		return contract.ListRow{ID: row.Name, Cells: texts, Actions: each(row.All(ui.Action), (*ui.Node).Says)}
	})
	view.Summary = each(list.First(ui.Line, "summary").All(ui.Pair), func(total *ui.Node) contract.ListTotal {
		return contract.ListTotal{Column: total.Name, Label: total.First(ui.Label).Says(), Value: total.First(ui.Value).Says()}
	})
	return view, nil
}

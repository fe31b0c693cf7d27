package drive

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

// CurrentPage implements contract.Driver.
func (d *Driver) CurrentPage(ctx context.Context) (contract.Page, error) {
	screen, err := d.read(ctx)
	if err != nil {
		return contract.Page{}, err
	}
	page := screen.First(ui.Page)
	return contract.Page{ID: page.Name, Title: page.First(ui.Title).Says()}, nil
}

// LastMessage implements contract.Driver. A message stays drawn until the next.
func (d *Driver) LastMessage(ctx context.Context) (*contract.Message, error) {
	screen, err := d.read(ctx)
	messages := screen.Shown(ui.Message)
	if err != nil || len(messages) == 0 {
		return nil, err
	}
	return &contract.Message{Text: messages[0].First(ui.Value).Says(), Level: messages[0].First(ui.Label).Says()}, nil
}

// FormValues implements contract.Driver, for a form on the open page.
func (d *Driver) FormValues(ctx context.Context, formID string) (map[string]contract.FieldValue, error) {
	screen, err := d.read(ctx)
	if err != nil {
		return nil, err
	}
	form := screen.First(ui.Form, formID)
	if form == nil {
		return nil, fmt.Errorf("the page %q has no form %q", screen.First(ui.Page).Name, formID)
	}
	values := map[string]contract.FieldValue{}
	for _, field := range form.All(ui.Field) {
		values[field.Name] = valueOf(field)
	}
	return values, nil
}

func valueOf(field *ui.Node) string {
	for node := range field.Walk() {
		switch {
		case node.Role == ui.Input:
			return node.Text
		case node.Role == ui.Value:
			// All but the currency symbol is read from the drawing.
			return node.Text[max(0, len(node.Text)-len(node.Name)):]
		case node.Role == ui.Option && node.On:
			return node.Name
		case node.Role == ui.Check && (node.On || !node.Unset):
			return strconv.FormatBool(node.On)
		}
	}
	return ""
}

// PageContent implements contract.Driver.
func (d *Driver) PageContent(ctx context.Context) ([]contract.Snapshot, error) {
	screen, err := d.read(ctx)
	if err != nil {
		return nil, err
	}
	content := []contract.Snapshot{}
	for _, node := range screen.First(ui.Page).Children {
		if !node.Hidden {
			dropHidden(node)
		}
		if snapshot := snapshotOf(node); snapshot != nil {
			content = append(content, snapshot)
		}
	}
	return content, nil
}

// dropHidden keeps a visible component from claiming a part that the user cannot see.
func dropHidden(component *ui.Node) {
	for node := range component.Walk() {
		node.Children = slices.DeleteFunc(node.Children, func(child *ui.Node) bool { return child.Hidden })
	}
}

// snapshotOf is nil for a node that is not a component.
func snapshotOf(node *ui.Node) contract.Snapshot {
	shown := contract.Shown{Visible: !node.Hidden}
	switch node.Role {
	case ui.Text:
		return contract.TextSnapshot{Shown: shown, Content: node.First(ui.Value).Says()}
	case ui.Summary:
		return contract.SummarySnapshot{Shown: shown, Label: node.First(ui.Label).Says(), Value: node.First(ui.Value).Says()}
	case ui.Button:
		control := node.First(ui.Action)
		return contract.ButtonSnapshot{Shown: shown, Label: control.Says(), Enabled: control != nil && control.ID != ""}
	case ui.Form:
		return contract.FormSnapshot{Shown: shown, ID: node.Name, Fields: fieldsOf(node)}
	case ui.List:
		return listOf(node, shown)
	case ui.Kanban:
		columns := each(node.All(ui.Column), func(column *ui.Node) contract.KanbanColumn {
			return contract.KanbanColumn{Status: column.First(ui.Title).Says(), CardCount: len(column.All(ui.Card))}
		})
		return contract.KanbanSnapshot{Shown: shown, DataSource: node.Name, StatusField: nameOf(node.First(ui.Board)), Columns: columns}
	case ui.Chart:
		return contract.ChartSnapshot{
			Shown: shown, DataSource: node.Name, ChartType: nameOf(node.First(ui.Series)), Title: textOf(node.First(ui.Title)), SeriesCount: len(node.All(ui.Series)),
		}
	case ui.Tabs:
		tabs := each(node.First(ui.Line).All(ui.Tab), func(tab *ui.Node) contract.Tab { return contract.Tab{Label: tab.Text, Active: tab.On} })
		return contract.TabsSnapshot{Shown: shown, Tabs: tabs}
	case ui.Detail:
		fields := each(node.All(ui.Pair), func(pair *ui.Node) contract.DetailField {
			return contract.DetailField{Name: pair.Name, Label: pair.First(ui.Label).Says(), Value: nilIfEmpty(pair.First(ui.Value).Says())}
		})
		return contract.DetailSnapshot{Shown: shown, DataSource: node.Name, Fields: fields}
	}
	return nil
}

func fieldsOf(form *ui.Node) []contract.Field {
	fields := []contract.Field{}
	for _, field := range form.All(ui.Field) {
		kind := field.Type
		if kind == "hidden" {
			continue
		} else if kind == "user" {
			kind = "text"
		}
		fields = append(fields, contract.Field{
			Name: field.Name, Type: kind, Label: field.First(ui.Label).Says(), Value: nilIfEmpty(valueOf(field)),
			Required: field.First(ui.Label, "required").Says() == ui.Required, Error: textOf(field.First(ui.Alert)),
		})
	}
	return fields
}

func listOf(node *ui.Node, shown contract.Shown) contract.ListSnapshot {
	ids := each(node.All(ui.Row), nameOf)
	list := contract.ListSnapshot{
		Shown: shown, DataSource: node.Name, ColumnFields: each(columnsOf(node), nameOf), RowCount: len(ids), DisplayedRowIDs: ids,
	}
	switch sort := node.First(ui.Sort); {
	case strings.HasSuffix(sort.Says(), ui.Ascending):
		list.SortField, list.SortDir = &sort.Name, new("asc")
	case strings.HasSuffix(sort.Says(), ui.Descending):
		list.SortField, list.SortDir = &sort.Name, new("desc")
	}
	return list
}

// each never returns nil, which JSON would turn into null.
func each[T any](nodes []*ui.Node, convert func(*ui.Node) T) []T {
	converted := make([]T, len(nodes))
	for i, node := range nodes {
		converted[i] = convert(node)
	}
	return converted
}

func nameOf(node *ui.Node) string {
	if node == nil {
		return ""
	}
	return node.Name
}

func textOf(node *ui.Node) *string {
	if node == nil {
		return nil
	}
	return &node.Text
}

func nilIfEmpty(text string) any {
	if text == "" {
		return nil
	}
	return text
}

package app

import (
	"cmp"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/spec"
)

func (a *app) actOnRow(action spec.RowAction, source string, on *row) {
	source, field := cmp.Or(action.DataSource, source), cmp.Or(action.MatchField, "_id")
	onMatches := func(do func([]*row)) func() {
		return func() {
			if rows, err := a.matching(source, field, on.text(field)); !a.failed(err) {
				do(rows)
			}
		}
	}
	switch action.Action {
	case "delete":
		a.confirm(cmp.Or(action.Confirm, "Delete this row?"), onMatches(func(rows []*row) { a.remove(source, rows) }))
	case "update":
		a.confirm(action.Confirm, onMatches(func(rows []*row) { patch(rows, action.Values, "") }))
	case "copyRows":
		a.confirm(action.Confirm, func() { a.failed(a.copyRows(action, on)) })
	}
}

func (a *app) copyRows(action spec.RowAction, parent *row) error {
	name := parent.text(action.NameField.Value)
	// A parent need not have children.
	children, _ := a.matching(cmp.Or(action.SourceDataSource.Value, action.DataSource), action.LinkField.Value, name)
	copied := parent.Clone()
	copied.Set(action.NameField.Value, name+" (copy)")
	err := a.insert(cmp.Or(action.ParentDataSource.Value, action.DataSource), copied)
	for i := 0; err == nil && i < len(children); i++ {
		child := &row{children[i].Clone()}
		child.Set(action.LinkField.Value, name+" (copy)")
		patch([]*row{child}, action.ResetValues.Value, "")
		err = a.insert(cmp.Or(action.TargetDataSource.Value, action.DataSource), child.Object)
	}
	return err
}

package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/expr"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/spec"
)

type row struct{ spec.Object[any] }

func (r *row) text(field string) string { return spec.Text(r.Values[field]) }

func (r *row) id() string { return r.text("_id") }

func (a *app) tableOf(source string) (string, error) {
	if !a.DataSources.Has(source) {
		return "", fmt.Errorf("the app has no data source %q", source)
	}
	table, local := strings.CutPrefix(a.DataSources.Values[source].URL, "local://")
	if !local {
		return "", fmt.Errorf("the data source %q is not supported: its url must start with local://", source)
	}
	return table, nil
}

func (a *app) seedTables() {
	for id, source := range a.DataSources.All() {
		if table, err := a.tableOf(id); err == nil && len(a.tables[table]) == 0 {
			for _, seed := range source.SeedData {
				seeded := &row{seed.Clone()}
				seeded.Set("_id", cmp.Or(seeded.id(), a.newID()))
				seeded.Set("_createdAt", cmp.Or(seeded.text("_createdAt"), expr.Timestamp(a.now())))
				a.store(table, seeded)
			}
		}
	}
}

// ownerField is empty for a source whose rows have no owners.
func (a *app) ownerField(source string) string {
	if ownership := a.DataSources.Values[source].Ownership; ownership.Enabled && a.Auth.MultiUser {
		return cmp.Or(ownership.OwnerField, "_owner")
	}
	return ""
}

func (a *app) insert(source string, values spec.Object[any]) error {
	table, err := a.tableOf(source)
	if err != nil {
		return err
	}
	values.Set("_id", a.newID())
	values.Set("_createdAt", expr.Timestamp(a.now()))
	if field := a.ownerField(source); field != "" && a.user != nil {
		values.Set(field, a.user.id)
	}
	a.store(table, &row{values})
	return nil
}

// reachable lists the stored rows that the user may see and change through a source.
func (a *app) reachable(source string) []*row {
	table, err := a.tableOf(source)
	if err != nil {
		return nil
	}
	rows, owner := slices.Clone(a.tables[table]), a.ownerField(source)
	override := a.DataSources.Values[source].Ownership.AdminOverride
	if owner == "" || a.hasRole("admin") && (override == nil || *override) {
		return rows
	}
	return slices.DeleteFunc(rows, func(r *row) bool { return a.user == nil || r.text(owner) != a.user.id })
}

// matching fails when there is no such row.
func (a *app) matching(source, field, value string) ([]*row, error) {
	if _, err := a.tableOf(source); err != nil {
		return nil, err
	}
	rows := slices.DeleteFunc(a.reachable(source), func(r *row) bool { return value == "" || r.text(field) != value })
	if len(rows) == 0 {
		return nil, fmt.Errorf("no row of %s has the %s %q", source, field, value)
	}
	return rows, nil
}

func patch(rows []*row, values spec.Object[any], except string) {
	for field, value := range values.All() {
		if field != except && field != "_id" && field != "_createdAt" {
			for _, r := range rows {
				r.Set(field, value)
			}
		}
	}
}

func (a *app) remove(source string, rows []*row) {
	table, _ := a.tableOf(source)
	a.tables[table] = slices.DeleteFunc(a.tables[table], func(r *row) bool { return slices.Contains(rows, r) })
}

// rows gives copies of the reachable rows, with the results of the source's formulas.
func (a *app) rows(source string) []*row {
	rows := a.reachable(source)
	for i, stored := range rows {
		rows[i] = &row{stored.Clone()}
		rows[i].compute(a.DataSources.Values[source].Fields)
	}
	return rows
}

// maxFormulaLength stops formulas that double each other's text.
const maxFormulaLength = 1 << 16

// compute sets the formula fields. One may use another, and those in a cycle are empty.
func (r *row) compute(fields []spec.Field) {
	waiting := map[string]*spec.Field{}
	for i, field := range fields {
		if field.Formula != "" {
			waiting[field.Name] = &fields[i]
			r.Set(field.Name, "")
		}
	}
	var value expr.Lookup
	value = func(name string) string {
		if field := waiting[name]; field != nil {
			delete(waiting, name)
			if result := expr.Formula(field.Formula, field.Type == "number", value); len(result) <= maxFormulaLength {
				r.Set(name, result)
			}
		}
		return r.text(name)
	}
	for _, field := range fields {
		value(field.Name)
	}
}

func (a *app) column(source, field string) (cells []string) {
	for _, r := range a.rows(source) {
		cells = append(cells, r.text(field))
	}
	return cells
}

func sortRows(rows []*row, by *spec.Sort) {
	if by == nil {
		return
	}
	collator := collate.New(language.English)
	slices.SortStableFunc(rows, func(first, second *row) int {
		x, y := first.text(by.Field), second.text(by.Field)
		if by.Direction == "desc" {
			x, y = y, x
		}
		m, xIsNumber := expr.Number(x)
		if n, yIsNumber := expr.Number(y); xIsNumber && yIsNumber {
			return cmp.Compare(m, n)
		}
		return collator.CompareString(x, y)
	})
}

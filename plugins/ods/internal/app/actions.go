package app

import (
	"cmp"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/expr"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/spec"
)

// confirmation delays an action until the user agrees.
type confirmation struct {
	text    string
	proceed func()
}

func (a *app) confirm(text string, proceed func()) {
	if a.failure = ""; text == "" {
		proceed()
	} else {
		a.confirmation = &confirmation{text, proceed}
	}
}

func (a *app) failed(err error) bool {
	if err != nil {
		a.failure = err.Error()
	}
	return err != nil
}

// run runs a chain of actions with the form values from the time of the click.
func (a *app) run(chain []spec.Action, forms filledForms) {
	if len(chain) == 0 {
		return
	}
	action, rest := chain[0], chain[1:]
	a.confirm(action.Confirm, func() {
		var onEnd []spec.Action
		if action.OnEnd != nil {
			onEnd = []spec.Action{*action.OnEnd}
		}
		next := slices.Concat(onEnd, rest)
		var err error
		switch action.Action {
		case "navigate":
			a.navigate(action, forms)
		case "submit":
			err = a.submit(action, forms)
		case "update":
			err = a.update(action, forms)
		case "showMessage":
			a.message = &contract.Message{Text: action.Message, Level: action.Level}
		case "firstRecord", "lastRecord", "nextRecord", "previousRecord":
			var moved bool
			if moved, err = a.moveCursor(action, forms); moved || onEnd == nil {
				next = rest
			} else {
				next = onEnd
			}
		default:
			next = rest
		}
		if !a.failed(err) {
			a.run(next, forms)
		}
	})
}

func (a *app) startPage() string {
	for role, page := range a.StartPage.All() {
		if a.Auth.MultiUser && a.hasRole(role) {
			return page
		}
	}
	return a.StartPage.Values["default"]
}

func (a *app) open(page string) {
	if page != a.page {
		a.tabs, a.lists = map[*spec.Component]int{}, map[*spec.Component]*listState{}
	}
	a.page, a.failure = page, ""
}

// visit does nothing for a page that is unknown or forbidden.
func (a *app) visit(page string) bool {
	allowed := a.Pages.Has(page) && a.admits(a.Pages.Values[page].Roles)
	if allowed {
		a.open(page)
	}
	return allowed
}

func (a *app) navigate(action spec.Action, forms filledForms) {
	if a.visit(action.Target) && action.PopulateForm != "" && action.WithData != nil {
		values := a.state(action.PopulateForm).set.Clone()
		for field, value := range action.WithData.All() {
			values.Set(field, expr.Substitute(spec.Text(value), forms.value))
		}
		a.fill(action.PopulateForm, values)
	}
}

func (a *app) addComputed(values *spec.Object[any], action spec.Action, value expr.Lookup) {
	for _, computed := range action.ComputedFields {
		values.Set(computed.Field, expr.Computed(computed.Expression, a.now(), value))
	}
}

// send validates the action's form, hands its values to store, and clears it.
func (a *app) send(action spec.Action, forms filledForms, store func(form filledForm, values spec.Object[any]) error) error {
	form, err := forms.find(action.Target)
	if err != nil {
		return err
	}
	values, err := a.validated(form)
	if err != nil {
		return err
	}
	if err := store(form, values); err != nil {
		return err
	}
	var kept spec.Object[any]
	for _, field := range action.PreserveFields {
		if form.values.Has(field) {
			kept.Set(field, form.values.text(field))
		}
	}
	a.fill(form.ID, kept)
	return nil
}

func (a *app) submit(action spec.Action, forms filledForms) error {
	return a.send(action, forms, func(form filledForm, values spec.Object[any]) error {
		a.addComputed(&values, action, form.values.text)
		return a.insert(action.DataSource, values)
	})
}

func (a *app) update(action spec.Action, forms filledForms) error {
	action.MatchField = cmp.Or(action.MatchField, "_id")
	if action.WithData != nil {
		values := action.WithData.Clone()
		a.addComputed(&values, action, forms.value)
		return a.rewrite(action, action.Target, values)
	}
	return a.send(action, forms, func(form filledForm, values spec.Object[any]) error {
		// A field that was never set leaves the stored value alone.
		var changes spec.Object[any]
		for field, value := range values.All() {
			if form.values.Has(field) {
				changes.Set(field, value)
			}
		}
		a.addComputed(&changes, action, form.values.text)
		return a.rewrite(action, form.values.text(action.MatchField), changes)
	})
}

func (a *app) rewrite(action spec.Action, match string, values spec.Object[any]) error {
	rows, err := a.matching(action.DataSource, action.MatchField, match)
	if err != nil {
		return err
	}
	cascade := action.Cascade
	if cascade == nil {
		patch(rows, values, action.MatchField)
		return nil
	}
	before := rows[0].text(cascade.ParentField)
	patch(rows, values, action.MatchField)
	// A parent need not have children.
	children, _ := a.matching(cascade.ChildDataSource, cascade.ChildLinkField, before)
	var link spec.Object[any]
	link.Set(cascade.ChildLinkField, rows[0].Values[cascade.ParentField])
	patch(children, link, "")
	return nil
}

// moveCursor reports false, and leaves the cursor where it was, when there is no row to go to.
func (a *app) moveCursor(action spec.Action, forms filledForms) (bool, error) {
	form, err := forms.find(action.Target)
	if err != nil {
		return false, err
	}
	state, rows := a.state(form.ID), a.reachable(form.RecordSource)
	records, at, step := state.records, state.at, 1
	if action.Action == "previousRecord" || action.Action == "lastRecord" {
		step = -1
	}
	if action.Action == "firstRecord" || action.Action == "lastRecord" {
		if records, at = idsOf(rows, action.Filter, forms), -1; step < 0 {
			at = len(records)
		}
	}
	// Rows that have gone since the cursor was loaded are stepped over.
	for at += step; at >= 0 && at < len(records); at += step {
		if i := slices.IndexFunc(rows, func(r *row) bool { return r.id() == records[at] }); i >= 0 {
			state.records, state.at = records, at
			a.fill(form.ID, rows[i].Object)
			return true, nil
		}
	}
	return false, nil
}

func idsOf(rows []*row, filter spec.Object[spec.Scalar], forms filledForms) (ids []string) {
	for _, r := range rows {
		differs := func(field string) bool {
			return r.text(field) != expr.Substitute(string(filter.Values[field]), forms.value)
		}
		if !slices.ContainsFunc(filter.Keys, differs) {
			ids = append(ids, r.id())
		}
	}
	return ids
}

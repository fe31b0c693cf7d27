package app

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/spec"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

func (a *app) fieldViews(form filledForm) (views []*ui.Node) {
	state := a.state(form.ID)
	if a.host.shuffle != "" {
		state.shownAt = cmp.Or(state.shownAt, a.now())
	}
	for _, field := range a.activeFields(form) {
		caption := ui.New(ui.Line, "", ui.Leaf(ui.Label, "", field.Label))
		if field.Required {
			caption.Add(ui.Leaf(ui.Label, "required", ui.Required))
		}
		control := a.controlView(field, form.values, func(value string) {
			state.set.Set(field.Name, value)
			delete(state.errors, field.Name)
		})
		view := ui.New(ui.Field, field.Name, caption, control, alert(state.errors[field.Name]))
		view.Type, view.Hidden = field.Type, field.Type == "hidden"
		views = append(views, view)
	}
	return views
}

var hints = map[string]string{"date": "YYYY-MM-DD", "datetime": "YYYY-MM-DDThh:mm"}

func (a *app) controlView(field spec.Field, values *row, set func(string)) *ui.Node {
	value := values.text(field.Name)
	switch {
	case field.ReadOnly || field.Formula != "" || field.Type == "hidden":
		return ui.Leaf(ui.Value, value, a.withCurrency(value, field.Currency.Value))
	case field.Type == "checkbox":
		box := ui.Control(ui.Check, "", "", func() { set(strconv.FormatBool(value != "true")) })
		box.On, box.Unset = value == "true", value == ""
		return box
	case field.Type == "select":
		return optionsView(a.choices(field, values), value, func(choice string) string { return labelOf(field, choice) }, set)
	case field.Type == "user" && a.Auth.MultiUser:
		field.Options, field.OptionLabels = nil, nil
		for _, user := range a.accounts {
			field.Options, field.OptionLabels = append(field.Options, spec.Scalar(localPart(user.email))), append(field.OptionLabels, user.name)
		}
		field.Type = "select"
		return a.controlView(field, values, set)
	}
	// A browser would make these changes by itself, and the terminal must show the same.
	if value = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(value); field.Type != "multiline" {
		value = strings.ReplaceAll(value, "\n", " ")
	}
	return &ui.Node{Role: ui.Input, Name: field.Type, Text: value, Hint: cmp.Or(field.Placeholder, hints[field.Type]), Do: set}
}

func optionsView(choices []string, chosen string, label func(string) string, set func(string)) *ui.Node {
	line := ui.New(ui.Line, "options")
	for _, choice := range choices {
		option := ui.Control(ui.Option, choice, label(choice), func() { set(choice) })
		option.On = choice == chosen
		line.Add(option)
	}
	return line
}

// choices begins with none, and ends with the field's value if that is not on offer.
func (a *app) choices(field spec.Field, values *row) []string {
	choices := []string{""}
	offer := func(choice string) {
		if !slices.Contains(choices, choice) {
			choices = append(choices, choice)
		}
	}
	if from := field.OptionsFrom; from != nil {
		for _, r := range a.rows(from.DataSource) {
			if by := from.Filter; by == nil || values.text(by.FromField) == "" || r.text(by.Field) == values.text(by.FromField) {
				offer(r.text(from.ValueField))
			}
		}
	} else {
		for _, option := range field.Options {
			offer(string(option))
		}
	}
	offer(values.text(field.Name))
	return choices
}

func labelOf(field spec.Field, choice string) string {
	if i := slices.Index(field.Options, spec.Scalar(choice)); i >= 0 && i < len(field.OptionLabels) {
		return field.OptionLabels[i]
	}
	return cmp.Or(choice, "none")
}

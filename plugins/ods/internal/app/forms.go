package app

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/expr"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/spec"
)

type formState struct {
	// set holds what was typed or copied in, which may include fields that the form does not declare.
	set    row
	errors map[string]string
	// records are the ids that the cursor steps through, and at is its place among them.
	records []string
	at      int
	// shownAt fixes the time of the defaults, when shuffling. It is zero until the form is drawn.
	shownAt time.Time
}

func (a *app) state(form string) *formState {
	if a.forms[form] == nil {
		a.forms[form] = &formState{}
	}
	return a.forms[form]
}

// fill replaces a form's values.
func (a *app) fill(form string, values spec.Object[any]) {
	state := a.state(form)
	state.set, state.errors, state.shownAt = row{}, nil, time.Time{}
	for field, value := range values.All() {
		state.set.Set(field, spec.Text(value))
	}
}

func formsIn(content []spec.Component) (forms []*spec.Component) {
	for i, c := range content {
		if c.Kind == "form" {
			forms = append(forms, &content[i])
		}
		for _, tab := range c.Tabs {
			forms = append(forms, formsIn(tab.Content)...)
		}
	}
	return forms
}

func (a *app) allForms() (forms []*spec.Component) {
	for _, page := range a.Pages.All() {
		forms = append(forms, formsIn(page.Content)...)
	}
	return forms
}

// filledForm is a form at one moment, with its defaults and formulas worked out.
type filledForm struct {
	*spec.Component
	values *row
}

// filledForms has those of the open page first.
type filledForms []filledForm

func (a *app) filledForms() (forms filledForms) {
	for _, form := range append(formsIn(a.Pages.Values[a.page].Content), a.allForms()...) {
		if !slices.ContainsFunc(forms, func(known filledForm) bool { return known.ID == form.ID }) {
			forms = append(forms, a.filled(form))
		}
	}
	return forms
}

func (a *app) filled(form *spec.Component) filledForm {
	values := &row{a.state(form.ID).set.Clone()}
	for _, field := range form.Fields {
		if field.Default != nil && !values.Has(field.Name) {
			values.Set(field.Name, a.defaultOf(field, cmp.Or(a.state(form.ID).shownAt, a.now())))
		}
	}
	values.compute(form.Fields)
	return filledForm{form, values}
}

func (forms filledForms) find(id string) (filledForm, error) {
	for _, form := range forms {
		if form.ID == id {
			return form, nil
		}
	}
	return filledForm{values: &row{}}, fmt.Errorf("the app has no form %q", id)
}

// value is that of the first form in which the field is set.
func (forms filledForms) value(field string) string {
	for _, form := range forms {
		if form.values.Has(field) {
			return form.values.text(field)
		}
	}
	return ""
}

var offsetPattern = regexp.MustCompile(`^([+-]\d{1,5})([DM])$`)

func (a *app) defaultOf(field spec.Field, now time.Time) string {
	layout := "2006-01-02"
	if field.Type == "datetime" {
		layout += "T15:04"
	}
	keyword, user := strings.ToUpper(string(*field.Default)), cmp.Or(a.user, &account{})
	if match := offsetPattern.FindStringSubmatch(keyword); match != nil {
		count, _ := strconv.Atoi(match[1])
		if match[2] == "M" {
			return now.AddDate(0, count, 0).Format(layout)
		}
		return now.AddDate(0, 0, count).Format(layout)
	}
	switch keyword {
	case "NOW", "CURRENTDATE":
		return now.Format(layout)
	case "CURRENT_USER", "CURRENT_USER.NAME":
		return user.name
	case "CURRENT_USER.EMAIL":
		return user.email
	case "CURRENT_USER.USERNAME":
		return localPart(user.email)
	}
	return string(*field.Default)
}

// activeFields leaves out the fields that a condition or a role hides. Those are not drawn, validated or stored.
func (a *app) activeFields(form filledForm) []spec.Field {
	return slices.DeleteFunc(slices.Clone(form.Fields), func(field spec.Field) bool {
		when := field.VisibleWhen
		return !a.admits(field.Roles) || when != nil && !when.Admits(form.values.text(when.Field))
	})
}

// validated returns what the form would store, or marks the invalid fields.
func (a *app) validated(form filledForm) (values spec.Object[any], err error) {
	problems, empty := map[string]string{}, true
	for _, field := range a.activeFields(form) {
		if field.Formula != "" {
			continue
		}
		value := form.values.text(field.Name)
		values.Set(field.Name, value)
		empty = empty && strings.TrimSpace(value) == ""
		if problem := validationError(field, value); problem != "" && !field.ReadOnly {
			problems[field.Name] = problem
			err = cmp.Or(err, fmt.Errorf("%s: %s", field.Label, problem))
		}
	}
	a.state(form.ID).errors = problems
	if err == nil && empty {
		err = fmt.Errorf("the form %s is empty", form.ID)
	}
	return values, err
}

var emailPattern = regexp.MustCompile(`^[^@\s]+@[^@\s]+\.[^@\s]+$`)

func validationError(field spec.Field, value string) (problem string) {
	number, isNumber := expr.Number(value)
	switch rules := field.Validation; {
	case strings.TrimSpace(value) == "":
		if field.Required {
			return "This field is required"
		}
		return ""
	case field.Type == "number" && !isNumber:
		problem = "Enter a number"
	case field.Type == "email" && !emailPattern.MatchString(value):
		problem = "Enter an email address"
	case field.Type == "select" && field.OptionsFrom == nil && len(field.Options) > 0 && !slices.Contains(field.Options, spec.Scalar(value)):
		problem = "Choose one of the options"
	case isNumber && rules.Min != nil && number < *rules.Min:
		problem = "Enter at least " + spec.Text(*rules.Min)
	case isNumber && rules.Max != nil && number > *rules.Max:
		problem = "Enter at most " + spec.Text(*rules.Max)
	case utf8.RuneCountInString(value) < rules.MinLength:
		problem = fmt.Sprintf("Enter at least %d characters", rules.MinLength)
	case !rules.Compiled.MatchString(value):
		problem = "This is not in the expected format"
	default:
		return ""
	}
	return cmp.Or(field.Validation.Message, problem)
}

package scenarios

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/conformance/match"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

func fail(what, expected string, actual any) {
	check(&Mismatch{what, expected, show(actual)})
}

func show(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	check(encoder.Encode(value))
	return strings.TrimSpace(text.String())
}

func want[T any](what string, expected, actual T) {
	if match.Compare(expected, actual, match.Options{}) != nil {
		fail(what, show(expected), actual)
	}
}

// wantRefusal is for input aimed at something that a user could not see or use.
func wantRefusal(what string, err error) {
	if err == nil {
		check(&Mismatch{what, "an error", "success"})
	} else if !driverwire.IsRefusal(err) {
		check(err)
	}
}

// wantTime accepts any ISO format of the time.
func wantTime(what, expected, actual string) {
	if got, err := time.Parse(time.RFC3339, actual); err != nil || !got.Equal(must(time.Parse(time.RFC3339, expected))) {
		fail(what, show(expected), actual)
	}
}

func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, element := range list {
		converted[i] = convert(element)
	}
	return converted
}

// values are the fields of a form or a row, as text. One that is not set is blank.
type values = map[string]string

func wantValues(what string, expected values, actual map[string]any) {
	got := values{}
	for name := range expected {
		got[name] = driverwire.Text(actual[name])
	}
	want(what, expected, got)
}

func (u *user) content() []contract.Snapshot      { return must(u.driver.PageContent(u.ctx)) }
func (u *user) rows(source string) []contract.Row { return must(u.driver.DataRows(u.ctx, source)) }
func (u *user) message() *contract.Message        { return must(u.driver.LastMessage(u.ctx)) }
func (u *user) current() *contract.User           { return must(u.driver.CurrentUser(u.ctx)) }
func (u *user) ids(source string) []string        { return each(u.rows(source), contract.Row.ID) }

// all returns the page's components of one kind.
func all[Kind contract.Snapshot](u *user) (found []Kind) {
	for _, snapshot := range u.content() {
		if component, ok := snapshot.(Kind); ok {
			found = append(found, component)
		}
	}
	return found
}

// nth returns one of the page's components of a kind, counting from 0.
func nth[Kind contract.Snapshot](u *user, n int) Kind {
	found := all[Kind](u)
	if n >= len(found) {
		fail("the number of components of the kind "+(*new(Kind)).Kind(), fmt.Sprint("at least ", n+1), len(found))
	}
	return found[n]
}

func (u *user) list(n int) contract.ListSnapshot { return nth[contract.ListSnapshot](u, n) }
func (u *user) fields() []contract.Field         { return nth[contract.FormSnapshot](u, 0).Fields }

// only returns a source's single row.
func (u *user) only(source string) contract.Row {
	rows := u.rows(source)
	want("the number of rows stored in "+source, 1, len(rows))
	return rows[0]
}

// idOf finds a row by its title.
func (u *user) idOf(source, title string) string {
	rows := u.rows(source)
	at := slices.IndexFunc(rows, func(row contract.Row) bool { return row["title"] == title })
	if at < 0 {
		fail("the rows stored in "+source, "one with the title "+show(title), rows)
	}
	return rows[at].ID()
}

func (u *user) wantPage(id, title string) {
	want("the page", contract.Page{ID: id, Title: title}, must(u.driver.CurrentPage(u.ctx)))
}

func (u *user) wantMessage(text, level string) {
	want("the last message", &contract.Message{Text: text, Level: level}, u.message())
}

// wantNoMessage rejects one message and allows any other, since the wording of errors is unspecified.
func (u *user) wantNoMessage(text string) {
	if message := u.message(); message != nil && (message.Text == text || message.Level == "success") {
		fail("the last message, after an action that failed", "none, or one about the failure", message)
	}
}

func (u *user) wantVisible(expected ...bool) {
	want("which components are visible", expected, each(u.content(), contract.Snapshot.IsVisible))
}

func (u *user) wantForm(id string, expected values) {
	wantValues("the values of the form "+id, expected, must(u.driver.FormValues(u.ctx, id)))
}

// wantFields reads the first form as it shows.
func (u *user) wantFields(expected values) {
	shown := map[string]any{}
	for _, field := range u.fields() {
		shown[field.Name] = field.Value
	}
	for _, name := range slices.Sorted(maps.Keys(expected)) {
		if _, drawn := shown[name]; !drawn {
			fail("the form's fields", "one named "+show(name), slices.Sorted(maps.Keys(shown)))
		}
	}
	wantValues("the values that the form shows", expected, shown)
}

func (u *user) wantErrorsOn(expected ...string) {
	marked := []string{}
	for _, field := range u.fields() {
		if field.Error != nil && *field.Error != "" {
			marked = append(marked, field.Name)
		}
	}
	want("the fields that show an error", append([]string{}, expected...), marked)
}

func (u *user) wantStored(source, field string, expected ...string) {
	stored := each(u.rows(source), func(row contract.Row) string { return driverwire.Text(row[field]) })
	want(fmt.Sprintf("the %s of each row stored in %s", field, source), append([]string{}, expected...), stored)
}

// wantListed names the rows that the page's nth list shows, by one of their fields.
func (u *user) wantListed(n int, field string, expected ...string) {
	list, named := u.list(n), values{}
	for _, row := range u.rows(list.DataSource) {
		named[row.ID()] = driverwire.Text(row[field])
	}
	shown := each(list.DisplayedRowIDs, func(id string) string {
		if name, stored := named[id]; stored {
			return name
		}
		return "no stored row has the id " + id
	})
	want(fmt.Sprintf("the %s of each row that list %d shows", field, n), append([]string{}, expected...), shown)
	want(fmt.Sprintf("the rowCount of list %d", n), len(expected), list.RowCount)
}

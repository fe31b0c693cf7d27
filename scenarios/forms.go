package scenarios

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
)

func forms() []Scenario {
	return []Scenario{
		on("notes", "form/describes-its-fields", func(u *user) {
			want("the form's id", "note", nth[contract.FormSnapshot](u, 0).ID)
			want("the fields", []string{"title: text, labelled Title, required true", "body: multiline, labelled body, required false"},
				each(u.fields(), func(f contract.Field) string {
					return fmt.Sprintf("%s: %s, labelled %s, required %t", f.Name, f.Type, f.Label, f.Required)
				}))
			u.wantFields(values{"title": "", "body": ""})
			u.wantErrorsOn()
		}),
		on("notes", "form/filling-replaces-the-value", func(u *user) {
			for _, title := range []string{"A long first draft", "Short", ""} {
				u.fill("title", title)
				u.wantFields(values{"title": title})
				u.wantForm("note", values{"title": title})
			}
			u.wantStored("notes", "title")
		}),
		on("fields", "form/takes-all-eight-types", func(u *user) {
			want("the types of the fields", []string{"text", "email", "multiline", "date", "datetime", "select", "number", "checkbox"},
				each(u.fields(), func(f contract.Field) string { return f.Type }))
			filled := book(u)
			u.wantFields(filled)
			u.wantForm("booking", filled)
			u.fill("breakfast", false)
			u.wantFields(values{"breakfast": "false"})
		}),
		on("twins", "form/several-keep-their-own-values", func(u *user) {
			u.fillIn("right", "title", "Crate")
			u.wantForm("left", values{"title": ""})
			u.fillIn("left", "title", "Postcard")
			u.click("Save")
			u.wantForm("left", values{"title": ""})
			u.wantForm("right", values{"title": "Crate"})
		}),
		on("twins", "form/several-need-an-id", func(u *user) {
			wantRefusal("filling a field of two forms, with no formId", u.driver.FillField(u.ctx, "title", "Which?", ""))
			wantRefusal("filling a form that the page lacks", u.driver.FillField(u.ctx, "title", "Which?", "middle"))
			u.wantForm("left", values{"title": ""})
		}),
	}
}

// book fills each type of field, and returns the values as text.
func book(u *user) values {
	filled := values{
		"guest": "Ida", "email": "ida@example.com", "wishes": "Quiet\nSea view", "arrival": "2026-03-04", "dinner": "2026-03-04T19:30", "room": "double",
	}
	for _, name := range []string{"guest", "email", "wishes", "arrival", "dinner", "room"} {
		u.fill(name, filled[name])
	}
	u.fill("nights", 7.0)
	u.fill("breakfast", true)
	filled["nights"], filled["breakfast"] = "7", "true"
	return filled
}

func defaults() []Scenario {
	return []Scenario{
		on("defaults", "default/follows-the-clock", func(u *user) {
			u.wantForm("loan", values{"lent": "2026-01-01", "stamped": "2026-01-01T00:00"})
			u.setClock("2026-06-15T23:30:00-02:00")
			u.wantForm("loan", values{"lent": "2026-06-16", "stamped": "2026-06-16T01:30"})
			u.wantFields(values{"lent": "2026-06-16"})
		}),
		on("defaults", "default/adds-days-and-months", func(u *user) {
			u.wantFields(values{"due": "2026-01-08", "review": "2026-03-01"})
			u.setClock("2026-12-27T12:00:00Z")
			u.wantFields(values{"due": "2027-01-03", "review": "2027-02-27"})
		}),
		on("defaults", "default/gives-way-to-what-is-filled", func(u *user) {
			u.fill("lent", "2025-11-30")
			u.setClock("2026-06-15T12:00:00Z")
			u.wantForm("loan", values{"lent": "2025-11-30", "branch": "Harbour Street"})
		}),
		on("defaults", "default/is-stored-and-returns", func(u *user) {
			u.fill("branch", "Mill Lane")
			u.click("Save")
			wantValues("the stored row", values{"lent": "2026-01-01", "due": "2026-01-08", "branch": "Mill Lane"}, u.only("loans"))
			u.wantFields(values{"branch": "Harbour Street"})
		}),
	}
}

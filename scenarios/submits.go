package scenarios

import (
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

func submits() []Scenario {
	return []Scenario{
		on("notes", "submit/stores-one-row", func(u *user) {
			u.fill("body", "Two of them")
			u.add("Buy oars")
			wantValues("the stored row", values{"title": "Buy oars", "body": "Two of them"}, u.only("notes"))
		}),
		on("notes", "submit/clears-the-form", func(u *user) {
			u.fill("body", "Two of them")
			u.add("Buy oars")
			u.wantForm("note", values{"title": "", "body": ""})
			u.wantFields(values{"title": "", "body": ""})
		}),
		on("notes", "submit/keeps-text-as-typed", func(u *user) {
			const title = `<b>"Tom" & Zoë's</b> {body} \ 港`
			u.fill("title", title)
			u.wantFields(values{"title": title})
			u.click("Save")
			u.wantListed(0, "title", title)
		}),
		on("fields", "submit/stores-values-as-strings", func(u *user) {
			book(u)
			u.click("Book")
			row := u.only("bookings")
			want("the stored number, checkbox and select", []any{"7", "true", "double"}, []any{row["nights"], row["breakfast"], row["room"]})
		}, contract.TagSubmit),
		on("fields", "submit/stores-hidden-fields", func(u *user) {
			wantRefusal("filling a field of the type hidden", u.driver.FillField(u.ctx, "channel", "web", ""))
			u.fill("guest", "Ida")
			u.wantForm("booking", values{"channel": "desk"})
			u.click("Book")
			u.wantStored("bookings", "channel", "desk")
		}, contract.TagSubmit),
		on("signup", "submit/keeps-preserved-fields", func(u *user) {
			u.fill("name", "Ida")
			u.fill("team", "Blue")
			u.click("Join and add")
			u.wantFields(values{"name": "", "team": "Blue"})
			u.fill("name", "Omar")
			u.click("Join and add")
			u.wantStored("people", "team", "Blue", "Blue")
		}, contract.TagSubmit),
		on("towns", "submit/takes-options-from-a-source", func(u *user) {
			u.fill("country", "Wales")
			wantRefusal("choosing an option that the filter leaves out", u.driver.FillField(u.ctx, "town", "Bergen", ""))
			u.fill("town", "Tenby")
			u.click("Save")
			u.wantStored("visits", "town", "Tenby")
		}, contract.TagSubmit),
		on("signup", "chain/submits-then-navigates", func(u *user) {
			u.fill("name", "Ida")
			u.click("Join")
			u.wantPage("thanks", "Thank you")
			u.wantListed(0, "name", "Ida")
		}, contract.TagSubmit, contract.TagNavigate),
		on("signup", "chain/ends-at-a-failed-submit", func(u *user) {
			u.fill("team", "Blue")
			u.click("Join")
			u.wantPage("home", "Sign up")
			u.wantStored("people", "name")
		}, contract.TagSubmit, contract.TagNavigate),
		on("signup", "chain/uses-the-values-at-the-click", func(u *user) {
			u.fill("name", "Ida")
			u.fill("team", "Blue")
			u.click("Join and carry")
			u.wantForm("badge", values{"caption": "Ida of Blue"})
		}, contract.TagSubmit, contract.TagNavigate),
	}
}

func validation() []Scenario {
	return []Scenario{
		on("notes", "validate/a-failed-submit-stores-and-claims-nothing", func(u *user) {
			u.fill("body", "No title yet")
			u.click("Save")
			u.wantStored("notes", "body")
			u.wantNoMessage("Noted")
		}),
		on("notes", "validate/marks-the-field-until-it-is-put-right", func(u *user) {
			u.fill("body", "No title yet")
			u.click("Save")
			u.wantErrorsOn("title")
			u.wantFields(values{"body": "No title yet"})
			u.add("Now titled")
			u.wantErrorsOn()
			u.wantStored("notes", "body", "No title yet")
		}),
		on("notes", "validate/spaces-are-blank", func(u *user) {
			u.add("   ")
			u.wantStored("notes", "title")
		}, contract.TagSubmit),
		on("rules", "validate/an-empty-form-fails", func(u *user) {
			u.click("Save")
			u.wantStored("entries", "nick")
			u.wantNoMessage("Entered")
		}, contract.TagSubmit),
		on("rules", "validate/email", tries("email", []any{"ida", "ida@example"}, "ida@example.com"), contract.TagSubmit),
		on("rules", "validate/min-and-max-are-inclusive", tries("age", []any{17.0, 65.5, 100.0}, 18.0, 65.0), contract.TagSubmit),
		on("rules", "validate/min-length", tries("nick", []any{"Jo"}, "Joe"), contract.TagSubmit),
		on("rules", "validate/a-pattern-is-not-anchored", tries("code", []any{"b2"}, "gate B2 west"), contract.TagSubmit),
		on("travel", "validate/spares-hidden-and-read-only-fields", func(u *user) {
			u.fill("way", "car")
			u.click("Save")
			u.wantErrorsOn("plate")
			u.fill("way", "train")
			u.click("Save")
			u.wantStored("trips", "way", "train")
		}, contract.TagSubmit),
		on("travel", "submit/drops-a-field-that-was-hidden-again", func(u *user) {
			wantRefusal("filling a read-only field", u.driver.FillField(u.ctx, "desk", "4", ""))
			u.fill("way", "car")
			u.fill("plate", "AB 123")
			u.fill("way", "train")
			want("the fields that show", []string{"way", "desk"}, each(u.fields(), func(f contract.Field) string { return f.Name }))
			u.click("Save")
			u.wantStored("trips", "plate", "")
		}, contract.TagSubmit),
	}
}

// tries saves values that break a field's rule, and then values that keep it.
func tries(field string, bad []any, good ...any) func(*user) {
	return func(u *user) {
		for _, value := range bad {
			u.fill(field, value)
			u.click("Save")
			u.wantStored("entries", field)
			u.wantErrorsOn(field)
			u.wantNoMessage("Entered")
		}
		for _, value := range good {
			u.fill(field, value)
			u.click("Save")
		}
		u.wantStored("entries", field, each(good, driverwire.Text)...)
	}
}

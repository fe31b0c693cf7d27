package scenarios

import "github.com/koder-dev/koder-audit/contract"

var shown = contract.Shown{Visible: true}

func pages() []Scenario {
	return []Scenario{
		on("notes", "page/opens-the-start-page", func(u *user) {
			u.wantPage("home", "My notes")
			want("the last message", nil, u.message())
		}),
		on("notes", "page/lists-its-content-in-order", func(u *user) {
			want("the kinds of the components", []string{"text", "form", "button", "list", "button"}, each(u.content(), contract.Snapshot.Kind))
			u.wantVisible(true, true, true, true, true)
			want("the text", "Jot something down", nth[contract.TextSnapshot](u, 0).Content)
			want("the buttons", []contract.ButtonSnapshot{{Shown: shown, Label: "Save", Enabled: true}, {Shown: shown, Label: "Read more", Enabled: true}},
				all[contract.ButtonSnapshot](u))
		}),
		on("unknowns", "page/ignores-unknown-components-and-actions", func(u *user) {
			want("the kinds of the components", []string{"text", "text", "button"}, each(u.content(), contract.Snapshot.Kind))
			u.click("Go on")
			u.wantMessage("Still here", "info")
		}),
		on("notes", "menu/opens-pages", func(u *user) {
			u.menu("About")
			u.wantPage("about", "About these notes")
			want("the text", "Kept on this device", nth[contract.TextSnapshot](u, 0).Content)
			u.menu("Notes")
			u.wantPage("home", "My notes")
		}),
		on("notes", "navigate/opens-the-target", func(u *user) {
			u.click("Read more")
			u.wantPage("about", "About these notes")
			u.click("Back")
			u.wantPage("home", "My notes")
		}),
		on("notes", "navigate/keeps-the-data", func(u *user) {
			u.add("Buy oars")
			u.menu("About")
			u.menu("Notes")
			u.wantListed(0, "title", "Buy oars")
		}),
		on("signup", "navigate/ignores-an-unknown-target", func(u *user) {
			u.click("Nowhere")
			u.wantPage("home", "Sign up")
		}, contract.TagNavigate),
		on("signup", "navigate/prefills-a-form", func(u *user) {
			u.fill("name", "Ida")
			u.click("Sample badge")
			u.wantPage("thanks", "Thank you")
			u.wantFields(values{"caption": "Hello Ida"})
		}, contract.TagNavigate),
		on("notes", "input/refuses-what-is-not-on-the-page", func(u *user) {
			wantRefusal("clicking a button of another page", u.driver.ClickButton(u.ctx, "Back", 0))
			wantRefusal("clicking a menu item that the app lacks", u.driver.ClickMenuItem(u.ctx, "Help"))
			wantRefusal("filling a field that the form lacks", u.driver.FillField(u.ctx, "colour", "red", ""))
			u.menu("About")
			wantRefusal("filling a field of another page", u.driver.FillField(u.ctx, "title", "Late", "note"))
			u.wantPage("about", "About these notes")
		}),
		on("twins", "input/counts-visible-buttons-with-one-label", func(u *user) {
			u.fillIn("left", "title", "Postcard")
			u.fillIn("right", "title", "Crate")
			u.clickNth("Save", 1)
			u.wantStored("parcels", "title", "Crate")
			u.wantStored("letters", "title")
			u.clickNth("Save", 0)
			u.wantStored("letters", "title", "Postcard")
			wantRefusal("clicking a third Save, where two show", u.driver.ClickButton(u.ctx, "Save", 2))
		}),
	}
}

func visibility() []Scenario {
	return []Scenario{
		on("conditions", "visible/follows-a-field", func(u *user) {
			u.wantVisible(true, false, true, false, false)
			u.fillIn("order", "way", "post")
			u.wantVisible(true, true, false, true, true)
			u.fillIn("order", "way", "shop")
			u.wantVisible(true, false, true, false, false)
		}),
		on("basket", "visible/follows-the-row-count", func(u *user) {
			u.wantVisible(true, true, true, false, false)
			u.add("Bread")
			u.wantVisible(true, true, false, true, true)
			u.add("Milk")
			u.wantVisible(true, true, false, true, true)
			u.add("Figs")
			u.wantVisible(true, true, false, true, false)
		}),
		on("expressions", "visible/follows-an-expression", func(u *user) {
			u.wantVisible(true, false, true, false, true)
			u.fill("size", "L")
			u.wantVisible(true, true, false, true, false)
			for _, falsy := range []string{"0", "false"} {
				u.fill("size", falsy)
				u.wantVisible(true, false, true, false, true)
			}
		}),
		on("conditions", "visible/hidden-controls-take-no-input", func(u *user) {
			wantRefusal("clicking a hidden button", u.driver.ClickButton(u.ctx, "Track", 0))
			wantRefusal("filling a hidden form", u.driver.FillField(u.ctx, "street", "Quay 1", "address"))
			want("the last message", nil, u.message())
			u.fillIn("order", "way", "post")
			u.click("Track")
			u.wantMessage("On its way", "info")
		}),
	}
}

func messages() []Scenario {
	return []Scenario{
		on("notes", "message/follows-a-submit", func(u *user) {
			u.add("Buy oars")
			u.wantMessage("Noted", "success")
		}),
		on("messages", "message/keeps-its-level", func(u *user) {
			for _, pair := range [][2]string{{"Success", "success"}, {"Warning", "warning"}, {"Error", "error"}, {"Info", "info"}} {
				u.click(pair[0])
				u.wantMessage("A message of "+pair[1], pair[1])
			}
			u.click("Plain")
			u.wantMessage("No level", "info")
		}, contract.TagShowMessage),
		on("messages", "chain/runs-in-order", func(u *user) {
			u.click("Two")
			u.wantMessage("Second", "success")
			u.click("Then")
			u.wantMessage("Following", "info")
		}, contract.TagShowMessage),
	}
}

package scenarios

import "github.com/koder-dev/koder-audit/contract"

func updates() []Scenario {
	move := func(u *user, title, shelf string) {
		u.fill("title", title)
		u.fill("shelf", shelf)
		u.click("Move")
	}
	return []Scenario{
		on("stock", "update/patches-the-matching-row", func(u *user) {
			before := u.ids("stock")
			move(u, "Lamp", "C")
			u.wantStored("stock", "shelf", "A", "C", "A")
			u.wantStored("stock", "state", "in", "in", "lent")
			want("the ids", before, u.ids("stock"))
			u.wantMessage("Moved", "success")
		}, contract.TagUpdate),
		on("stock", "update/validates-the-form", func(u *user) {
			move(u, "Lamp", "")
			u.wantStored("stock", "shelf", "A", "B", "A")
			u.wantErrorsOn("shelf")
			u.wantNoMessage("Moved")
		}, contract.TagUpdate),
		on("stock", "update/with-data-patches-every-match-but-not-its-keys", func(u *user) {
			before := u.ids("stock")
			u.click("Clear shelf A")
			u.wantStored("stock", "state", "gone", "in", "gone")
			u.wantStored("stock", "shelf", "A", "B", "A")
			want("the ids", before, u.ids("stock"))
		}, contract.TagUpdate),
		on("stock", "chain/ends-at-an-update-with-no-match", func(u *user) {
			move(u, "Sail", "C")
			u.wantNoMessage("Moved")
			u.click("Clear shelf Q")
			u.wantNoMessage("Cleared")
			u.wantStored("stock", "title", "Rope", "Lamp", "Oar")
		}, contract.TagUpdate),
		on("genres", "cascade/renames-the-children", func(u *user) {
			u.click("Rename Crime")
			u.wantStored("genres", "name", "Mystery", "Poetry")
			u.wantStored("books", "genre", "Mystery", "Poetry", "Mystery")
			u.wantStored("books", "title", "Fog", "Crime", "Alibi")
		}, contract.TagUpdate, contract.TagCascadeRename),
		on("genres", "cascade/follows-a-form", func(u *user) {
			u.fill("code", "g2")
			u.fill("name", "Verse")
			u.click("Rename")
			u.wantStored("books", "genre", "Crime", "Verse", "Crime")
		}, contract.TagUpdate, contract.TagCascadeRename),
	}
}

func rowActions() []Scenario {
	return []Scenario{
		on("chores", "row/delete-removes-that-row", func(u *user) {
			u.add("Sweep", "Dust", "Sweep")
			ids := u.ids("chores")
			want("the number of rows", 3, len(ids))
			u.rowAction("chores", ids[2], "Delete")
			u.wantListed(0, "title", "Sweep", "Dust")
			want("the ids that are left", ids[:2], u.ids("chores"))
		}, contract.TagRowActions, contract.TagDelete),
		on("chores", "row/deleting-the-last-empties-the-list", func(u *user) {
			u.add("Sweep")
			id := u.only("chores").ID()
			u.rowAction("chores", id, "Delete")
			u.wantListed(0, "title")
			u.wantVisible(true, true, true, true)
			wantRefusal("deleting a row that is gone", u.driver.ClickRowAction(u.ctx, "chores", id, "Delete"))
		}, contract.TagRowActions, contract.TagDelete),
		on("lending", "row/update-sets-values-in-a-sorted-list", func(u *user) {
			u.rowAction("stock", u.idOf("stock", "Rope"), "Lend")
			u.wantStored("stock", "state", "lent", "in", "lent")
			u.wantStored("stock", "title", "Rope", "Lamp", "Oar")
		}, contract.TagRowActions, contract.TagUpdate),
		on("lending", "row/hide-when-follows-the-row", func(u *user) {
			oar := u.idOf("stock", "Oar")
			wantRefusal("clicking a row action that is hidden", u.driver.ClickRowAction(u.ctx, "stock", oar, "Lend"))
			u.rowAction("stock", oar, "Return")
			u.wantStored("stock", "state", "in", "in", "in")
			wantRefusal("clicking a row action that is now hidden", u.driver.ClickRowAction(u.ctx, "stock", oar, "Return"))
		}, contract.TagRowActions, contract.TagUpdate),
	}
}

func records() []Scenario {
	turn := func(u *user, button, word string) {
		u.click(button)
		u.wantFields(values{"word": word})
	}
	return []Scenario{
		on("cards", "record/steps-through-the-rows", func(u *user) {
			u.wantFields(values{"word": ""})
			turn(u, "First", "owl")
			turn(u, "Next", "elm")
			u.wantMessage("Turned", "info")
			turn(u, "Last", "jay")
			turn(u, "Previous", "elm")
			turn(u, "First", "owl")
		}, contract.TagRecordNav),
		on("cards", "record/on-end-replaces-the-rest-of-the-chain", func(u *user) {
			turn(u, "Last", "jay")
			turn(u, "Next", "jay")
			u.wantMessage("No more cards", "warning")
			turn(u, "Previous", "elm")
			turn(u, "Previous", "owl")
			turn(u, "Previous", "owl")
			u.wantMessage("At the start", "info")
		}, contract.TagRecordNav),
		on("cards", "record/a-filter-narrows-the-rows", func(u *user) {
			u.fillIn("pick", "wanted", "fish")
			turn(u, "Learn", "")
			u.wantMessage("Empty deck", "info")
			u.fillIn("pick", "wanted", "birds")
			turn(u, "Learn", "owl")
			turn(u, "Next", "jay")
		}, contract.TagRecordNav),
	}
}

package scenarios

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

var seededPeaks = []string{"Scafell", "Nevis", "arthur", "Helvellyn"}

func addPeak(u *user) {
	u.fill("name", "Lomond")
	u.fill("height", 974.0)
	u.click("Save")
}

func lists() []Scenario {
	return []Scenario{
		on("notes", "list/starts-empty", func(u *user) {
			want("the list", contract.ListSnapshot{Shown: shown, DataSource: "notes", ColumnFields: []string{"title", "body"}, DisplayedRowIDs: []string{}}, u.list(0))
		}),
		on("notes", "list/shows-rows-in-the-order-added", func(u *user) {
			u.add("Rope", "Anchor")
			u.wantListed(0, "title", "Rope", "Anchor")
		}),
		on("peaks", "list/sorts-text-in-locale-order", func(u *user) {
			list := u.list(1)
			want("the sort's field and direction", []*string{new("name"), new("asc")}, []*string{list.SortField, list.SortDir})
			u.wantListed(1, "name", "arthur", "Helvellyn", "Nevis", "Scafell")
		}),
		on("peaks", "list/sorts-numbers-by-value", func(u *user) {
			want("the sort's direction", new("desc"), u.list(2).SortDir)
			u.wantListed(2, "height", "1345", "978", "950", "251")
			addPeak(u)
			u.wantListed(2, "height", "1345", "978", "974", "950", "251")
		}),
		on("peaks", "list/keeps-ties-in-order", func(u *user) {
			u.wantListed(3, "name", "arthur", "Scafell", "Helvellyn", "Nevis")
		}),
		on("peaks", "data/is-seeded-in-order", func(u *user) {
			u.wantStored("peaks", "name", seededPeaks...)
			u.wantListed(0, "name", seededPeaks...)
		}),
		on("peaks", "data/sources-with-one-url-share-a-table", func(u *user) {
			addPeak(u)
			u.wantStored("peaks", "name", append(slices.Clone(seededPeaks), "Lomond")...)
			want("the ids through the other source", u.ids("peaks"), u.ids("peaksWriter"))
		}),
		on("basket", "data/ids-ascend-as-text", func(u *user) {
			// The tenth row is where a counter that is not padded goes wrong.
			titles := strings.Fields("k j i h g f e d c b a")
			u.add(titles...)
			u.wantStored("items", "title", titles...)
			ids := u.ids("items")
			want("the ids, each above the one before", slices.Compact(slices.Sorted(slices.Values(ids))), ids)
		}),
		on("notes", "data/rows-are-stamped-by-the-clock", func(u *user) {
			u.setClock("2026-05-06T07:08:09Z")
			u.add("Buy oars")
			wantTime("the row's _createdAt", "2026-05-06T07:08:09Z", driverwire.Text(u.only("notes")["_createdAt"]))
		}),
	}
}

func lifecycle() []Scenario {
	// leavesNoTrace uses the app, starts it afresh, and looks for what is left.
	leavesNoTrace := func(restart func(*user)) func(*user) {
		return func(u *user) {
			u.add("Buy oars")
			u.fill("title", "Half typed")
			u.menu("About")
			restart(u)
			u.wantPage("home", "My notes")
			u.wantListed(0, "title")
			u.wantStored("notes", "title")
			u.wantFields(values{"title": ""})
			want("the last message", nil, u.message())
			u.add("Afresh")
			u.wantListed(0, "title", "Afresh")
		}
	}
	return []Scenario{
		on("notes", "reset/leaves-no-trace", leavesNoTrace((*user).reset)),
		on("notes", "mount/again-leaves-no-trace", leavesNoTrace(func(u *user) { u.remount(0) })),
		on("peaks", "reset/restores-seed-data", func(u *user) {
			addPeak(u)
			u.reset()
			u.wantListed(0, "name", seededPeaks...)
		}),
		on("defaults", "reset/keeps-the-clock", func(u *user) {
			u.setClock("2027-02-03T00:00:00Z")
			u.reset()
			u.wantForm("loan", values{"lent": "2027-02-03"})
		}),
		on("peaks", "seed/gives-equal-ids", func(u *user) {
			var runs [2][]string
			for i := range runs {
				u.remount(7)
				addPeak(u)
				runs[i] = u.ids("peaks")
			}
			want("the number of rows", len(seededPeaks)+1, len(runs[0]))
			want("the ids of a second run with the same seed", runs[0], runs[1])
		}),
		on("notes", "mount/refuses-a-spec-with-no-start-page", func(u *user) {
			check(u.driver.Unmount(u.ctx))
			wantRefusal("mounting a spec whose startPage is not among its pages", u.driver.Mount(u.ctx, json.RawMessage(
				`{"appName": "Lost", "startPage": "gone", "pages": {"home": {"component": "page", "title": "Home", "content": []}}}`)))
			u.remount(0)
			u.wantPage("home", "My notes")
		}),
		on("notes", "unmount/is-safe-twice-and-ends-the-app", func(u *user) {
			check(u.driver.Unmount(u.ctx))
			check(u.driver.Unmount(u.ctx))
			wantRefusal("clicking a button with nothing mounted", u.driver.ClickButton(u.ctx, "Read more", 0))
		}),
	}
}

package ods_test

import (
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
)

// The scenario library holds both renderers to the contract. These tests are of what it leaves open.

func TestAwkwardTextComesBackAsItWasTyped(t *testing.T) {
	onBoth(t, func(u user) {
		u.mount(boatyard)
		for _, text := range []string{
			`</textarea><img src=x onerror="alert(1)"> &amp; "q"`, "  two  spaces ", "海鳥丸 👩‍👩‍👧 e\u0301", strings.Repeat("a long line ", 40), "a\tb", "", "_",
		} {
			u.must(u.FillField(u.ctx, "boat", text, ""))
			u.must(u.FillField(u.ctx, "notes", "\r\n"+text+"\n\n", ""))
			values := get(u.FormValues(u.ctx, "job"))(u)
			u.equal([]any{text, "\n" + text + "\n\n"}, []any{values["boat"], values["notes"]})
		}
	})
}

func TestEveryKindOfControlReachesTheStore(t *testing.T) {
	onBoth(t, func(u user) {
		u.mount(boatyard)
		for name, value := range map[string]any{"boat": "Tern", "stage": "Ashore", "hours": 2.5, "rush": false} {
			u.must(u.FillField(u.ctx, name, value, "job"))
		}
		u.equal("112.50", get(u.FormValues(u.ctx, "job"))(u)["cost"])
		u.must(u.ClickButton(u.ctx, "Book", 0))
		u.equal(&contract.Message{Text: "Booked", Level: "success"}, get(u.LastMessage(u.ctx))(u))
		rows := get(u.DataRows(u.ctx, "jobs"))(u)
		u.must(u.ClickRowAction(u.ctx, "jobs", rows[0].ID(), "Scrap"))
		u.must(u.ClickMenuItem(u.ctx, "Board"))
		u.must(u.DragCard(u.ctx, "jobs", rows[3].ID(), "Afloat"))
		// This card lies in the first column already, for want of a stage that the board knows.
		u.must(u.DragCard(u.ctx, "jobs", rows[2].ID(), "Waiting"))
		rows[2]["stage"] = "Waiting"
		u.equal([]contract.Row{rows[1], rows[2], {
			"_id": rows[3].ID(), "_createdAt": "2026-01-01T00:00:00.000Z",
			"boat": "Tern", "stage": "Afloat", "hours": "2.5", "due": "2026-01-08", "rush": "false", "notes": "", "yard": "north",
		}}, get(u.DataRows(u.ctx, "jobs"))(u))
	})
}

func TestInputThatNoUserCouldGiveIsRefused(t *testing.T) {
	onBoth(t, func(u user) {
		u.refused(u.ClickButton(u.ctx, "Book", 0), "no app is mounted")
		u.mount(boatyard)
		u.refused(u.FillField(u.ctx, "cost", 1.0, ""), "read-only")
		u.refused(u.FillField(u.ctx, "yard", "south", ""), `no field "yard"`)
		u.refused(u.FillField(u.ctx, "stage", "Sunk", ""), `no option "Sunk"`)
		u.refused(u.FillField(u.ctx, "rush", "yes", ""), "true or false")
		u.refused(u.FillField(u.ctx, "boat", "a\nb", ""), "cannot be typed")
		u.refused(u.FillField(u.ctx, "boat", "a", "other"), `no form "other"`)
		u.refused(u.ClickButton(u.ctx, "Book", 1), "occurrence 1")
		u.refused(u.ClickButton(u.ctx, "Book", -1), "occurrence -1")
		u.refused(u.ClickButton(u.ctx, "Scrap", 0), `no button "Scrap"`)
		u.refused(u.ClickMenuItem(u.ctx, "Figures"), `no menu item "Figures"`)
		u.refused(u.DragCard(u.ctx, "jobs", "1", "Afloat"), "no board")

		u.refused(u.Mount(u.ctx, []byte(`{}`)), "appName is missing")
		_, err := u.PageContent(u.ctx)
		u.refused(err, "no app is mounted")
	})
}

func TestBothSeeTheSame(t *testing.T) {
	var first [][]contract.Snapshot
	onBoth(t, func(u user) {
		u.mount(boatyard)
		u.equal(true, u.logInAsAdmin())
		u.must(u.ClickButton(u.ctx, "Book", 0))
		var pages [][]contract.Snapshot
		for _, label := range []string{"Jobs", "Board", "Figures"} {
			u.must(u.ClickMenuItem(u.ctx, label))
			pages = append(pages, get(u.PageContent(u.ctx))(u))
		}
		u.equal(new("This field is required"), pages[0][2].(contract.FormSnapshot).Fields[0].Error)
		u.equal(true, strings.Contains(string(get(u.DebugInspect(u.ctx))(u)), "Mean hours"))
		if first != nil {
			u.equal(first, pages)
		}
		first = pages
	})
}

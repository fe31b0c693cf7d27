package scenarios

import (
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

func views() []Scenario { return slices.Concat(tabs(), charts(), boards(), details(), themes()) }

func tabs() []Scenario {
	wantActive := func(u *user, active string) {
		expected := each([]string{"Welcome", "Ask", "Asked"}, func(label string) contract.Tab { return contract.Tab{Label: label, Active: label == active} })
		want("the tabs", expected, nth[contract.TabsSnapshot](u, 0).Tabs)
	}
	return []Scenario{
		on("handbook", "tabs/the-first-starts-active", func(u *user) {
			wantActive(u, "Welcome")
			want("the kinds of the components", []string{"tabs", "text"}, each(u.content(), contract.Snapshot.Kind))
		}, contract.TagTabs),
		on("handbook", "tabs/switch", func(u *user) {
			for _, label := range []string{"Asked", "Ask", "Welcome"} {
				u.tab(label)
				wantActive(u, label)
			}
			wantRefusal("clicking a tab that the page lacks", u.driver.ClickTab(u.ctx, "Index"))
		}, contract.TagTabs),
		on("handbook", "tabs/only-the-active-one-takes-input", func(u *user) {
			wantRefusal("filling a field in a tab that is not active", u.driver.FillField(u.ctx, "title", "Why?", ""))
			u.tab("Ask")
			wantRefusal("clicking a button in a tab that is not active", u.driver.ClickButton(u.ctx, "Wave", 0))
			u.add("Why?")
			u.wantStored("questions", "title", "Why?")
			wantActive(u, "Ask")
		}, contract.TagTabs),
	}
}

func charts() []Scenario {
	return []Scenario{
		on("rainfall", "chart/has-its-type-title-and-source", func(u *user) {
			want("the charts", []contract.ChartSnapshot{
				{Shown: shown, DataSource: "rain", ChartType: "bar", Title: new("Rain by month"), SeriesCount: 1},
				{Shown: shown, DataSource: "rain", ChartType: "line", SeriesCount: 1},
				{Shown: shown, DataSource: "gauges", ChartType: "pie", Title: new("Gauges by kind"), SeriesCount: 1},
			}, all[contract.ChartSnapshot](u))
		}, contract.TagChart),
	}
}

func boards() []Scenario {
	wantColumns := func(u *user, expected ...string) {
		want("the columns and their cards", expected, each(nth[contract.KanbanSnapshot](u, 0).Columns, func(column contract.KanbanColumn) string {
			return fmt.Sprint(column.Status, " ", column.CardCount)
		}))
	}
	return []Scenario{
		on("repairs", "kanban/has-a-column-for-each-option", func(u *user) {
			board := nth[contract.KanbanSnapshot](u, 0)
			want("the board's source and status field", []string{"repairs", "stage"}, []string{board.DataSource, board.StatusField})
			// The card whose stage is no option joins the first column.
			wantColumns(u, "waiting 2", "mending 1", "ready 0")
		}, contract.TagKanban),
		on("repairs", "kanban/dragging-sets-the-status", func(u *user) {
			clock := u.idOf("repairs", "Clock")
			check(u.driver.DragCard(u.ctx, "repairs", clock, "ready"))
			u.wantStored("repairs", "stage", "waiting", "ready", "lost")
			wantColumns(u, "waiting 2", "mending 0", "ready 1")
			wantRefusal("dragging to a column that the board lacks", u.driver.DragCard(u.ctx, "repairs", clock, "sold"))
		}, contract.TagKanban, contract.TagUpdate),
		on("orders", "kanban/takes-its-columns-from-a-form", func(u *user) {
			for _, stage := range []string{"served", "ordered"} {
				u.fill("stage", stage)
				u.add("Soup, " + stage)
			}
			wantColumns(u, "ordered 1", "served 1")
			check(u.driver.DragCard(u.ctx, "orders", u.idOf("orders", "Soup, served"), "ordered"))
			wantColumns(u, "ordered 2", "served 0")
		}, contract.TagKanban, contract.TagSubmit, contract.TagUpdate),
	}
}

func details() []Scenario {
	lines := func(u *user, n int) []string {
		return each(nth[contract.DetailSnapshot](u, n).Fields, func(f contract.DetailField) string {
			return fmt.Sprintf("%s, labelled %s: %s", f.Name, f.Label, driverwire.Text(f.Value))
		})
	}
	send := func(u *user, to string, kilos float64) {
		u.fill("to", to)
		u.fill("kilos", kilos)
		u.click("Save")
	}
	return []Scenario{
		on("parcel", "detail/shows-the-newest-row", func(u *user) {
			send(u, "Oslo", 7)
			send(u, "Bern", 2)
			want("the detail's source", "parcels", nth[contract.DetailSnapshot](u, 0).DataSource)
			want("the detail", []string{"kilos, labelled Weight: 2", "to, labelled to: Bern"}, lines(u, 0))
		}, contract.TagDetail, contract.TagSubmit),
		on("parcel", "detail/defaults-to-the-public-fields", func(u *user) {
			send(u, "Oslo", 7)
			want("the detail, in any order", []string{"kilos, labelled kilos: 7", "to, labelled to: Oslo"}, slices.Sorted(slices.Values(lines(u, 1))))
		}, contract.TagDetail, contract.TagSubmit),
		on("parcel", "detail/follows-a-form", func(u *user) {
			u.fill("to", "Riga")
			want("the detail", []string{"to, labelled to: Riga"}, lines(u, 2))
		}, contract.TagDetail),
	}
}

func themes() []Scenario {
	return []Scenario{
		on("themed", "theme/is-as-specified", func(u *user) {
			theme := must(u.driver.ThemeConfig(u.ctx))
			if theme.Logo == nil || !strings.HasPrefix(*theme.Logo, "data:image/svg+xml,") {
				fail("the logo", "the spec's", theme.Logo)
			}
			want("the theme", contract.Theme{
				Base: "nord", Mode: "dark", HeaderStyle: "solid", Overrides: values{"primary": "#0b7285", "fontSans": "Georgia"}, Logo: theme.Logo, Favicon: new("data:,"),
			}, theme)
		}, contract.TagTheme),
		on("notes", "theme/has-defaults", func(u *user) {
			want("the theme", contract.Theme{Base: "indigo", Mode: "system", HeaderStyle: "light", Overrides: values{}}, must(u.driver.ThemeConfig(u.ctx)))
		}, contract.TagTheme),
	}
}

package scenarios

import (
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

func formulas() []Scenario {
	bill := func(u *user, hours, rate float64) {
		u.fill("hours", hours)
		u.fill("rate", rate)
	}
	return []Scenario{
		on("invoice", "formula/follows-its-fields", func(u *user) {
			u.wantForm("line", values{"total": "", "client": ""})
			u.fill("hours", 5.0)
			u.wantFields(values{"total": ""})
			u.fill("rate", 10.0)
			u.wantFields(values{"total": "50"})
			u.fill("hours", 6.0)
			u.wantForm("line", values{"total": "60"})
		}, contract.TagFormulas),
		on("invoice", "formula/joins-text", func(u *user) {
			u.fill("first", "Ida")
			u.wantForm("line", values{"client": ""})
			u.fill("last", "Berg")
			u.wantForm("line", values{"client": "Ida Berg"})
		}, contract.TagFormulas),
		on("invoice", "formula/keeps-precedence-and-two-decimals", func(u *user) {
			bill(u, 0.5, 3)
			u.wantFields(values{"total": "1.50", "share": "2.83"})
			u.fill("rate", 0.0)
			u.wantFields(values{"total": "0", "share": ""})
		}, contract.TagFormulas),
		on("invoice", "formula/is-not-stored", func(u *user) {
			bill(u, 2, 30)
			u.click("Save")
			wantValues("the stored row", values{"hours": "2", "rate": "30", "total": ""}, u.only("lines"))
		}, contract.TagFormulas, contract.TagSubmit),
		on("marks", "formula/computed-fields-are-stored", func(u *user) {
			u.fill("pupil", "Ida")
			u.fill("score", 9.0)
			u.click("Save")
			row := u.only("marks")
			wantValues("the stored row", values{"result": "fail", "own": "yes", "doubled": "18", "note": "Marked for Ida"}, row)
			wantTime("the field computed as NOW", "2026-01-01T00:00:00Z", driverwire.Text(row["at"]))
			u.fill("pupil", "Omar")
			u.fill("score", 10.0)
			u.click("Save")
			u.wantStored("marks", "result", "fail", "pass")
			u.wantStored("marks", "own", "yes", "no")
		}, contract.TagFormulas, contract.TagSubmit),
	}
}

func (u *user) wantSummaries(expected values) {
	figures := map[string]any{}
	for _, summary := range all[contract.SummarySnapshot](u) {
		figures[summary.Label] = summary.Value
	}
	wantValues("the summaries", expected, figures)
}

func aggregates() []Scenario {
	return []Scenario{
		on("tally", "summary/follows-the-data", func(u *user) {
			u.wantSummaries(values{"Birds seen": "0", "Mean wing": "0", "Owls": "0"})
			u.add("Owl", "Jay", "Wren")
			u.wantSummaries(values{"Birds seen": "3", "Mean wing": "0", "Owls": "33.33"})
		}, contract.TagSummary),
		on("takings", "summary/skips-cells-that-are-not-numbers", func(u *user) {
			u.wantSummaries(values{"Sum": "50", "Mean": "16.67", "Range": "9 to 30"})
		}, contract.TagSummary),
		on("takings", "summary/filters-by-a-field", func(u *user) {
			u.wantSummaries(values{"Cash": "3", "Card": "25%", "Cheque": "0", "Cash again": "3"})
		}, contract.TagSummary),
		on("takings", "summary/aggregates-resolve-in-text-too", func(u *user) {
			want("the text", "4 sales took 50", nth[contract.TextSnapshot](u, 0).Content)
		}, contract.TagSummary),
	}
}

package audits

import (
	"fmt"
	"regexp"

	"github.com/koder-dev/koder-audit/contract"
)

var (
	// Working pages log errors of their own making, but seldom one that the language itself threw.
	programmingError = regexp.MustCompile(`^(?:Type|Reference|Range)Error\b`)
	// fetch() rejects with a TypeError too, and request-failed reports that.
	networkError = regexp.MustCompile(`(?i)failed to fetch|load failed|network ?error`)
)

var _ = register(Rule{
	ID: "caught-crash", Severity: Warning,
	Summary: "A script crashed, and the app caught and logged the error.",
	Doc: "This is what an error boundary does: it logs a `TypeError`, `ReferenceError` or `RangeError`, and shows a fallback. The audit\n" +
		"then measures the fallback, and not the content that it replaces.",
	Hint: "open the page in a browser, and look for the error in its console",
	Example: Example{
		Failing: `<h1>Orders</h1>
<script>try { document.querySelector("h2").append(" (3)") } catch (error) { console.error(error) }</script>`,
		Passing: `<h1>Orders</h1>
<script>console.error(new Error("no analytics key"))</script>`,
	},
	check: func(c *ruleContext) {
		for _, notice := range c.Measurement.Notices {
			if notice.Kind == contract.LoggedError && programmingError.MatchString(notice.Detail) && !networkError.MatchString(notice.Detail) {
				message := fmt.Sprintf("the page caught %q, so it may show a fallback in place of its content", notice.Detail)
				c.verdict.Findings = append(c.verdict.Findings, c.noticeFinding(notice, message))
			}
		}
	},
})

package mcpserver

import (
	"cmp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

// The words that an audit's answer starts with.
const (
	failed       = "FAILED"
	hasErrors    = "ERRORS"
	inconclusive = "INCONCLUSIVE"
	hasWarnings  = "WARNINGS"
	passed       = "PASSED"
)

const (
	// maxListed bounds each list beside the problems, such as that of skipped checks.
	maxListed = 8
	// maxProblemText bounds the problems of one answer, in bytes, whatever limit was asked for.
	maxProblemText = 24 << 10
)

func hasFailed(result *report.Report) bool {
	return result.Incomplete || len(result.Failures) > 0 || len(result.Targets) == 0
}

func verdict(result *report.Report) (word, meaning string) {
	switch summary := result.Summary(); {
	case hasFailed(result):
		return failed, "The audit could not be completed, so this is not a pass."
	case summary.Errors > 0:
		return hasErrors, ""
	case summary.Skipped+summary.Undecided > 0:
		return inconclusive, "Some checks did not run or could not decide, so this is not a pass."
	case slices.ContainsFunc(result.Findings, isLoadFault):
		return inconclusive, "The page did not load as it should, so this is not a pass."
	case summary.Warnings > 0:
		return hasWarnings, "A warning might be intentional."
	}
	return passed, ""
}

// audit describes up to limit problems, and attaches the pictures of the first few.
func (a *answer) audit(result *report.Report, since changes, limit, pictures int) {
	entries := display.Entries(result)
	ofKind := func(kinds ...display.Kind) (chosen []display.Entry) {
		for _, kind := range kinds {
			chosen = append(chosen, slices.DeleteFunc(slices.Clone(entries), func(e display.Entry) bool { return e.Kind != kind })...)
		}
		return chosen
	}
	word, meaning := verdict(result)
	a.failed = word == failed
	a.line("%s", strings.TrimSpace(word+": "+display.SummaryLine(result, entries)+". "+meaning))
	a.list(ofKind(display.KindFailed), "failure")
	a.scope(result)
	a.changes(since)

	problems := ofKind(display.KindError, display.KindWarning)
	for i, problem := range problems {
		if a.gap(); i == limit || a.text.Len() > maxProblemText {
			a.leftOut(problems[i:])
			break
		}
		a.problem(problem, len(result.Targets) > 1, slices.Contains(since.added, problem.ID))
		if i < pictures {
			a.picturesOf(problem, false)
		}
	}
	a.gap()
	a.list(ofKind(display.KindUndecided, display.KindSkipped), "skipped or undecided check")
	a.list(ofKind(display.KindExempt), "exemption")
	if slices.ContainsFunc(result.Findings, func(f report.Finding) bool {
		return f.Rule == "resource-failed" && f.Blocked == nil && !strings.HasPrefix(f.Hint, "--allow-origin") && targets.Origin(f.Target) == ""
	}) {
		a.line("note: a page cannot load files from outside the server's folders, unless the user starts the server with --allow-folder DIR.")
	}
	for _, note := range display.Notes(result) {
		a.line("note: %s", note)
	}
}

// scope says what was looked at, since a pass holds for nothing else.
func (a *answer) scope(result *report.Report) {
	var pages, viewports, states []string
	for _, target := range result.Targets {
		pages, viewports, states = append(pages, target.Target), addNew(viewports, target.Viewports...), addNew(states, target.States...)
	}
	if len(pages) > 0 {
		a.line("checked: %s; at %s; states: %s; categories: %s", firstFew(pages, 3, ", "), firstFew(viewports, maxViewports, ", "),
			firstFew(states, maxListed, ", "), cmp.Or(strings.Join(result.Scope.Categories, ", "), "A to F"))
	}
}

func addNew(list []string, items ...string) []string {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (a *answer) changes(since changes) {
	if len(since.gone) > 0 {
		a.line("gone since the last audit: %s", firstFew(namesOf(since.gone), maxListed, ", "))
	}
	if len(since.unchecked) > 0 {
		a.line("found earlier, and not shown to be gone (exempted, or not checked in full this time): %s", firstFew(namesOf(since.unchecked), maxListed, ", "))
	}
}

func namesOf(problems []display.Entry) (names []string) {
	for _, problem := range problems {
		names = append(names, problem.ID+" ("+problem.First().Rule+")")
	}
	return names
}

func (a *answer) leftOut(problems []display.Entry) {
	errors := display.TallyOf(problems, display.KindError).Entries
	a.line("left out: %s and %s. Raise limit, or give show_problem an id: %s",
		display.Count(errors, "problem"), display.Count(len(problems)-errors, "warning"), firstFew(namesOf(problems), maxListed, ", "))
}

// list gives each entry one line.
func (a *answer) list(entries []display.Entry, noun string) {
	for _, e := range entries[:min(len(entries), maxListed)] {
		f := e.First()
		parts := slices.DeleteFunc([]string{e.Title(), firstFew(e.Targets(), 2, ", "), f.Element.Selector, f.Message}, func(part string) bool { return part == "" })
		a.line("%s", strings.Join(parts, ": "))
	}
	if len(entries) > maxListed {
		a.line("left out: %s", display.Count(len(entries)-maxListed, "more "+noun))
	}
}

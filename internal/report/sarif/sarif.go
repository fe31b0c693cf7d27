// Package sarif writes a report for code scanning, in SARIF 2.1.0.
package sarif

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
	"github.com/koder-dev/koder-audit/internal/report/jsonreport"
	"github.com/koder-dev/koder-audit/internal/report/repository"
	"github.com/koder-dev/koder-audit/matrix"
)

// object is a piece of SARIF. The format nests too deeply to be worth a type for each level.
type object = map[string]any

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	// GitHub keeps no more locations than this for one result.
	maxLocations = 100
)

// In SARIF's plain text, brackets make a link and braces a placeholder.
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifText(lines ...string) object {
	return object{"text": sarifEscapes.Replace(strings.Join(lines, "\n"))}
}

// Write makes results of problems alone, since GitHub opens an alert for every result, even a suppressed one.
func Write(w io.Writer, r *report.Report) error { return write(w, r, false) }

// WriteWithSuppressions also makes a suppressed result of each known finding.
func WriteWithSuppressions(w io.Writer, r *report.Report) error { return write(w, r, true) }

func write(w io.Writer, r *report.Report, suppressions bool) error {
	var findings []display.Entry
	files := repository.Find()
	notifications := []object{}
	for _, e := range display.Entries(r) {
		if e.IsFinding() || suppressions && e.Kind == display.KindKnown {
			findings = append(findings, e)
		} else {
			notifications = append(notifications, sarifNotification(files, e))
		}
	}
	if r.Incomplete {
		notifications = append(notifications, object{"level": "error", "message": sarifText(display.Interrupted)})
	}
	for _, note := range display.Notes(r) {
		notifications = append(notifications, object{"level": "note", "message": sarifText(display.Plain(note))})
	}

	var ruleIDs []string
	rules, results := []object{}, []object{}
	names := fingerprints(r)
	for i, e := range findings {
		for _, broken := range e.ByRule() {
			if !slices.Contains(ruleIDs, broken.Rule) {
				ruleIDs, rules = append(ruleIDs, broken.Rule), append(rules, sarifRule(broken.Findings[0]))
			}
		}
		result := sarifResult(files, e)
		result["ruleIndex"] = slices.Index(ruleIDs, e.First().Rule)
		// GitHub's upload adds primaryLocationLineHash, and warns about any other value under that name.
		result["partialFingerprints"] = object{"koderFault/v1": names[i]}
		if r.Baseline != nil {
			result["baselineState"] = baselineState(e)
			if suppressions {
				result["suppressions"] = suppressionsOf(e)
			}
		}
		results = append(results, result)
	}
	code := r.ExitCode()
	return jsonreport.Encode(w, object{"$schema": sarifSchema, "version": "2.1.0", "runs": []object{{
		"tool":        object{"driver": object{"name": r.Tool, "rules": rules}},
		"invocations": []object{{"executionSuccessful": code != report.ExitTrouble, "exitCode": code, "toolExecutionNotifications": notifications}},
		"columnKind":  "unicodeCodePoints",
		"results":     results,
	}}})
}

// fingerprints names the problems, and then the known findings. A problem has the name of its leading finding, so
// that an open alert for that finding lives on.
func fingerprints(r *report.Report) (names []string) {
	findings, known := r.SharedFingerprints()
	taken := map[string]bool{}
	for _, problem := range r.Problems() {
		name := findings[problem.Lead]
		// The experiments may find two causes for what looks like one finding on two pages.
		if taken[name] {
			name = problem.ID
		}
		taken[name], names = true, append(names, name)
	}
	return append(names, known...)
}

func sarifRule(f report.Finding) object {
	rule := display.RuleOf(f)
	summary := cmp.Or(rule.Summary, display.Plain(rule.ID))
	help := cmp.Or(rule.Doc, summary)
	if rule.Hint != "" {
		help += "\n\nFix: " + rule.Hint + "."
	}
	tags := []string{"layout"}
	if rule.Category != "" {
		tags = append(tags, "category-"+string(rule.Category))
	}
	if rule.Advisory {
		tags = append(tags, "advisory")
	}
	properties := object{"tags": tags}
	if rule.WCAG != "" {
		properties = object{"tags": append(tags, wcagTags(rule.WCAG)...), "wcag": []string{rule.WCAG}}
	}
	defaults := object{"level": rule.Severity}
	if !(audits.Options{}).IsOn(rule) {
		defaults["enabled"] = false
	}
	described := object{
		"id": f.Rule, "shortDescription": sarifText(summary), "fullDescription": sarifText(cmp.Or(rule.Doc, summary)), "help": sarifText(help),
		"defaultConfiguration": defaults, "properties": properties,
	}
	// Only our own prose is ever Markdown.
	if rule.Doc != "" {
		described["help"].(object)["markdown"] = strings.NewReplacer("{", "{{", "}", "}}").Replace(help)
	}
	return described
}

// wcagTags are written as axe-core writes them, such as "wcag1410", so that one filter finds the alerts of both.
func wcagTags(criteria ...string) []string {
	tags := []string{"accessibility"}
	for _, criterion := range criteria {
		tags = append(tags, "wcag"+strings.ReplaceAll(criterion, ".", ""))
	}
	return tags
}

func resultProperties(e display.Entry) object {
	var variants []matrix.VariantName
	for _, f := range e.Findings {
		for _, cell := range f.Cells {
			if cell.Name != "" && !slices.Contains(variants, cell.Name) {
				variants = append(variants, cell.Name)
			}
		}
	}
	properties := object{"targets": e.Targets(), "rules": e.Rules()}
	if e.ID != "" {
		properties["problem"] = e.ID
	}
	if criteria := e.WCAG(); len(criteria) > 0 {
		properties["wcag"], properties["tags"] = criteria, wcagTags(criteria...)
	}
	if len(variants) > 0 {
		properties["variants"] = variants
	}
	return properties
}

func sarifResult(files *repository.Repository, e display.Entry) object {
	f, shown := e.First(), files.Entry(e)
	result := object{
		"ruleId": f.Rule, "level": f.Severity, "message": sarifText(shown.Lines()...),
		"locations": []object{sarifLocation(files, f)}, "properties": resultProperties(shown),
	}
	if len(e.Pages) > 1 {
		var related []object
		for i, page := range e.Pages[:min(len(e.Pages), maxLocations)] {
			if page.Source.IsShared(page.Target) {
				page.Source = nil
			}
			page.Origin = nil
			where := sarifLocation(files, page)
			where["id"], where["message"] = i+1, sarifText(display.Plain(files.Path(page.Target)))
			related = append(related, where)
		}
		result["relatedLocations"] = related
	}
	return result
}

func baselineState(e display.Entry) string {
	switch {
	case e.Kind == display.KindKnown:
		return "unchanged"
	case slices.ContainsFunc(e.Findings, func(f report.Finding) bool { return f.Worse != "" }):
		return "updated"
	}
	return "new"
}

// suppressionsOf is never nil, since SARIF wants the list on all of a run's results or on none.
func suppressionsOf(e display.Entry) []object {
	if e.Kind != display.KindKnown {
		return []object{}
	}
	return []object{{"kind": "external", "status": "accepted", "justification": "allowed by " + display.Plain(e.AllowedBy)}}
}

func sarifNotification(files *repository.Repository, e display.Entry) object {
	shown := files.Entry(e)
	f, lines := e.First(), shown.Lines()
	lines[0] = display.Plain(e.Title()) + ": " + lines[0]
	notification := object{"level": e.Level("note"), "message": sarifText(lines...)}
	if f.Target != "" {
		notification["locations"], notification["properties"] = []object{sarifLocation(files, f)}, object{"targets": shown.Targets()}
	}
	return notification
}

// sarifLocation always has a line, without which code scanning shows nothing.
func sarifLocation(files *repository.Repository, f report.Finding) object {
	where := files.Locate(f)
	region := object{"startLine": max(where.Line, 1)}
	if where.Line > 0 && where.Column > 0 {
		region["startColumn"] = where.Column
	}
	described := object{"physicalLocation": object{"artifactLocation": object{"uri": where.URI()}, "region": region}}
	if f.Element.Selector != "" {
		described["logicalLocations"] = []object{{"kind": "element", "fullyQualifiedName": display.Plain(f.Element.Selector)}}
	}
	return described
}

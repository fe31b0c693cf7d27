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

// Write makes results of findings alone: code scanning would open an alert for anything else among them.
func Write(w io.Writer, r *report.Report) error {
	var findings []display.Entry
	var groups [][]report.Finding
	notifications := []object{}
	for _, e := range display.Entries(r) {
		if e.IsFinding() || e.Kind == display.KindKnown {
			findings, groups = append(findings, e), append(groups, e.Pages)
		} else {
			notifications = append(notifications, sarifNotification(e))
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
	for i, fingerprint := range report.Fingerprints(groups) {
		f := findings[i].First()
		if !slices.Contains(ruleIDs, f.Rule) {
			ruleIDs, rules = append(ruleIDs, f.Rule), append(rules, sarifRule(f))
		}
		result := sarifResult(r, findings[i])
		result["ruleIndex"] = slices.Index(ruleIDs, f.Rule)
		// GitHub reads only the second name.
		result["partialFingerprints"] = object{"koderFault/v1": fingerprint, "primaryLocationLineHash": fingerprint + ":1"}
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
	for _, page := range e.Pages {
		for _, cell := range page.Cells {
			if cell.Name != "" && !slices.Contains(variants, cell.Name) {
				variants = append(variants, cell.Name)
			}
		}
	}
	properties := object{"targets": e.Targets()}
	if criteria := e.WCAG(); len(criteria) > 0 {
		properties["wcag"], properties["tags"] = criteria, wcagTags(criteria...)
	}
	if len(variants) > 0 {
		properties["variants"] = variants
	}
	return properties
}

func sarifResult(r *report.Report, e display.Entry) object {
	f := e.First()
	result := object{
		"ruleId": f.Rule, "level": f.Severity, "message": sarifText(e.Lines()...),
		"locations": []object{sarifLocation(f)}, "properties": resultProperties(e),
	}
	if len(e.Pages) > 1 {
		var related []object
		for i, page := range e.Pages[:min(len(e.Pages), maxLocations)] {
			if page.Source.IsShared(page.Target) {
				page.Source = nil
			}
			where := sarifLocation(page)
			where["id"], where["message"] = i+1, sarifText(display.Plain(page.Target))
			related = append(related, where)
		}
		result["relatedLocations"] = related
	}
	if r.Baseline != nil {
		result["baselineState"], result["suppressions"] = "new", []object{}
		if e.Kind == display.KindKnown {
			result["baselineState"] = "unchanged"
			result["suppressions"] = []object{{"kind": "external", "status": "accepted", "justification": "allowed by " + display.Plain(e.AllowedBy)}}
		} else if slices.ContainsFunc(e.Pages, func(page report.Finding) bool { return page.Worse != "" }) {
			result["baselineState"] = "updated"
		}
	}
	return result
}

func sarifNotification(e display.Entry) object {
	f, lines := e.First(), e.Lines()
	lines[0] = display.Plain(e.Title()) + ": " + lines[0]
	notification := object{"level": e.Level("note"), "message": sarifText(lines...)}
	if f.Target != "" {
		notification["locations"], notification["properties"] = []object{sarifLocation(f)}, object{"targets": e.Targets()}
	}
	return notification
}

// sarifLocation always has a line, without which code scanning shows nothing.
func sarifLocation(f report.Finding) object {
	where := display.LocationOf(f)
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

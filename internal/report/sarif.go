package report

import (
	"cmp"
	"io"
	"slices"
	"strings"
)

// object is a piece of SARIF. The format nests too deeply to be worth a type for each level.
type object = map[string]any

const (
	sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	// GitHub keeps no more locations than this for one result.
	mostSARIFLocations = 100
)

// In SARIF's plain text, brackets make a link and braces a placeholder.
var sarifEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func sarifText(lines ...string) object {
	return object{"text": sarifEscapes.Replace(strings.Join(lines, "\n"))}
}

// writeSARIF makes results of findings alone: code scanning would open an alert for anything else among them.
func (r *Report) writeSARIF(w io.Writer) error {
	var findings []entry
	var groups [][]Finding
	notifications := []object{}
	for _, e := range r.entries() {
		if e.isFinding() || e.kind == kindKnown {
			findings, groups = append(findings, e), append(groups, e.pages)
		} else {
			notifications = append(notifications, sarifNotification(e))
		}
	}
	if r.Incomplete {
		notifications = append(notifications, object{"level": "error", "message": sarifText(interrupted)})
	}
	for _, note := range r.notes() {
		notifications = append(notifications, object{"level": "note", "message": sarifText(Plain(note))})
	}

	var ruleIDs []string
	rules, results := []object{}, []object{}
	for i, fingerprint := range fingerprints(groups) {
		f := findings[i].first()
		if !slices.Contains(ruleIDs, f.Rule) {
			ruleIDs, rules = append(ruleIDs, f.Rule), append(rules, sarifRule(f))
		}
		result := r.sarifResult(findings[i])
		result["ruleIndex"] = slices.Index(ruleIDs, f.Rule)
		// GitHub reads only the second name.
		result["partialFingerprints"] = object{"koderFault/v1": fingerprint, "primaryLocationLineHash": fingerprint + ":1"}
		results = append(results, result)
	}
	code := r.ExitCode()
	return encodeJSON(w, object{"$schema": sarifSchema, "version": "2.1.0", "runs": []object{{
		"tool":        object{"driver": object{"name": r.Tool, "rules": rules}},
		"invocations": []object{{"executionSuccessful": code != ExitTrouble, "exitCode": code, "toolExecutionNotifications": notifications}},
		"columnKind":  "unicodeCodePoints",
		"results":     results,
	}}})
}

func sarifRule(f Finding) object {
	rule := ruleOf(f)
	summary := cmp.Or(rule.Summary, Plain(rule.ID))
	help := cmp.Or(rule.Doc, summary)
	if rule.Hint != "" {
		help += "\n\nFix: " + rule.Hint + "."
	}
	tags := []string{"layout"}
	if rule.Category != "" {
		tags = append(tags, "category-"+string(rule.Category))
	}
	described := object{
		"id": f.Rule, "shortDescription": sarifText(summary), "fullDescription": sarifText(cmp.Or(rule.Doc, summary)), "help": sarifText(help),
		"defaultConfiguration": object{"level": rule.Severity}, "properties": object{"tags": tags},
	}
	// Only our own prose is ever Markdown.
	if rule.Doc != "" {
		described["help"].(object)["markdown"] = strings.NewReplacer("{", "{{", "}", "}}").Replace(help)
	}
	return described
}

func (r *Report) sarifResult(e entry) object {
	f := e.first()
	result := object{
		"ruleId": f.Rule, "level": f.entry().level(""), "message": sarifText(e.lines()...),
		"locations": []object{sarifLocation(f)}, "properties": object{"targets": e.targets()},
	}
	if len(e.pages) > 1 {
		var related []object
		for i, page := range e.pages[:min(len(e.pages), mostSARIFLocations)] {
			if page.Source.isShared(page.Target) {
				page.Source = nil
			}
			where := sarifLocation(page)
			where["id"], where["message"] = i+1, sarifText(Plain(page.Target))
			related = append(related, where)
		}
		result["relatedLocations"] = related
	}
	if r.Baseline != nil {
		result["baselineState"], result["suppressions"] = "new", []object{}
		if e.kind == kindKnown {
			result["baselineState"] = "unchanged"
			result["suppressions"] = []object{{"kind": "external", "status": "accepted", "justification": "allowed by " + Plain(e.allowedBy)}}
		} else if slices.ContainsFunc(e.pages, func(page Finding) bool { return page.Worse != "" }) {
			result["baselineState"] = "updated"
		}
	}
	return result
}

func sarifNotification(e entry) object {
	f, lines := e.first(), e.lines()
	lines[0] = Plain(e.title()) + ": " + lines[0]
	notification := object{"level": e.level("note"), "message": sarifText(lines...)}
	if f.Target != "" {
		notification["locations"], notification["properties"] = []object{sarifLocation(f)}, object{"targets": e.targets()}
	}
	return notification
}

// sarifLocation always has a line, without which code scanning shows nothing.
func sarifLocation(f Finding) object {
	where := locationOf(f)
	region := object{"startLine": max(where.line, 1)}
	if where.line > 0 && where.column > 0 {
		region["startColumn"] = where.column
	}
	described := object{"physicalLocation": object{"artifactLocation": object{"uri": where.uri()}, "region": region}}
	if f.Element.Selector != "" {
		described["logicalLocations"] = []object{{"kind": "element", "fullyQualifiedName": Plain(f.Element.Selector)}}
	}
	return described
}

func (e entry) targets() []string {
	targets := make([]string, len(e.pages))
	for i, page := range e.pages {
		targets[i] = page.Target
	}
	return targets
}

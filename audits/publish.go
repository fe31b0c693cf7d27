package audits

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Bounds on one rule's findings in one cell, so that a page that is broken throughout is still audited quickly.
const (
	maxFindings = 500
	// Further boxes of one kind are taken to share the declaration of the last that was asked about.
	maxInspectedOfAKind = 4
)

// publish turns the running rule's drafts into findings.
func publish(c *ruleContext) {
	drafts := withoutAllowed(c)
	if len(drafts) > maxFindings {
		// Errors go first, so that none is lost behind warnings.
		slices.SortStableFunc(drafts, func(a, b finding.Draft) int { return min(len(a.WarningReason), 1) - min(len(b.WarningReason), 1) })
		c.undecided(drafts[maxFindings].Node, fmt.Sprintf("only the first %d findings are listed: fix those, and run again", maxFindings))
		drafts = drafts[:maxFindings]
	}
	kinds := kindsOf(c.probe, drafts)
	assignBlame(c, drafts, kinds)
	drafts = mergeSimilar(drafts, kinds)
	// One question names the related elements of all the findings.
	var related []geometry.NodeID
	for _, d := range drafts {
		related = append(append(related, listed(d.Peers)...), listed(d.Related)...)
	}
	c.probe.Describe(related...)
	for _, d := range drafts {
		if d.Comparison == nil || d.WarningReason != "" && !d.Comparison.Required {
			c.verdict.Findings = append(c.verdict.Findings, complete(c, d))
			continue
		}
		pending := pendingComparison{Comparison: *d.Comparison}
		for _, id := range d.Comparison.Nodes {
			pending.keys = append(pending.keys, c.KeyOf(id))
		}
		c.verdict.Candidates, c.pending = append(c.verdict.Candidates, complete(c, d)), append(c.pending, pending)
	}
}

// withoutAllowed takes the allowed elements out of the drafts. A draft stays while any of the boxes that have it is not
// allowed.
func withoutAllowed(c *ruleContext) (kept []finding.Draft) {
	allowed := c.options.Allowed
	if !slices.ContainsFunc(allowed, func(a Allowance) bool { return a.Rule == c.rule.ID }) {
		return c.drafts
	}
	for _, d := range c.drafts {
		var left []geometry.NodeID
		nodes := append([]geometry.NodeID{d.Node}, d.Peers...)
		for i, element := range c.probe.Describe(nodes...) {
			if at := slices.IndexFunc(allowed, func(a Allowance) bool { return a.Covers(c.rule.ID, element) }); at >= 0 {
				c.verdict.Allowed = append(c.verdict.Allowed, allowed[at])
			} else {
				left = append(left, nodes[i])
			}
		}
		if len(left) == 0 {
			continue
		}
		if left[0] != d.Node {
			d.Evidence, d.Suspects, d.Blame = finding.Evidence{}, nil, nil
		}
		d.Node, d.Peers = left[0], left[1:]
		kept = append(kept, d)
	}
	return kept
}

// kindsOf is equal for the drafts on boxes that are built alike. It is empty where a rule has named a line to blame.
func kindsOf(prober *probe.Prober, drafts []finding.Draft) []string {
	nodes, kinds := make([]geometry.NodeID, len(drafts)), make([]string, len(drafts))
	for i, d := range drafts {
		nodes[i] = d.Node
	}
	for i, detail := range prober.Describe(nodes...) {
		if d := drafts[i]; d.Blame == nil || d.Blame.Line <= 0 {
			kinds[i] = cmp.Or(detail.Kind, detail.Selector)
		}
	}
	return kinds
}

// assignBlame finds the declaration to blame for each draft that has none.
func assignBlame(c *ruleContext, drafts []finding.Draft, kinds []string) {
	total := map[string]int{}
	for _, kind := range kinds {
		total[kind]++
	}
	var lists [][]blame.Suspect
	listOf, listsOfKind := map[int]int{}, map[string][]int{}
	for i, kind := range kinds {
		if drafts[i].Blame != nil || c.options.BlameOnlyToGroup && total[kind] == 1 {
			continue
		}
		if len(listsOfKind[kind]) < maxInspectedOfAKind {
			listsOfKind[kind], lists = append(listsOfKind[kind], len(lists)), append(lists, drafts[i].Suspects)
		}
		listOf[i] = slices.Max(listsOfKind[kind])
	}
	blamed := blame.Declarations(c.probe, lists)
	for i, list := range listOf {
		drafts[i].Blame = blamed[list]
	}
}

// mergeSimilar joins the drafts on boxes that are built alike and share the declaration to blame.
func mergeSimilar(drafts []finding.Draft, kinds []string) (merged []finding.Draft) {
	type key struct {
		kind, warningReason, hint, blame string
		comparison                       *finding.Comparison
	}
	positions := map[key]int{}
	for i, d := range drafts {
		similar := key{kind: kinds[i], warningReason: d.WarningReason, hint: d.Hint, comparison: d.Comparison}
		if d.Blame != nil {
			similar.blame = fmt.Sprint(d.Blame.URL, d.Blame.Line, d.Blame.Column, d.Blame.Value)
		}
		if at, known := positions[similar]; known {
			merged[at].Peers = append(append(merged[at].Peers, d.Node), d.Peers...)
			merged[at].Related = append(merged[at].Related, d.Related...)
		} else {
			positions[similar], merged = len(merged), append(merged, d)
		}
	}
	return merged
}

// nativeHint is empty on the web and on a terminal, for which the rules have hints of their own.
func nativeHint(rule *Rule, prober *probe.Prober) string {
	if rule.terminal || prober.Can(contract.Declarations) || prober.Can(contract.ViewportMeta) {
		return ""
	}
	return map[matrix.Category]string{
		matrix.Overflow: "let it shrink or wrap, or put it in a scroller",
		matrix.Overlap:  "pad it, or the end of its scroller, by the safe area's or the keyboard's insets",
		matrix.Reach:    "make it fit, or put it in a scroller that input reaches",
	}[rule.Category]
}

// listed gives those of a draft's peers, or of its related nodes, that its finding names.
func listed(nodes []geometry.NodeID) []geometry.NodeID {
	return slices.DeleteFunc(slices.Clone(nodes[:min(len(nodes), finding.MaxRelated)]), func(id geometry.NodeID) bool { return id <= geometry.Root })
}

// complete names a draft's nodes.
func complete(c *ruleContext, d finding.Draft) Finding {
	rule, prober, e := c.rule, c.probe, d.Evidence
	f := Finding{
		Rule: rule.ID, Severity: c.severity(), WCAG: rule.criteria(c.Cell), Message: d.Message, Hint: cmp.Or(nativeHint(rule, prober), d.Hint, rule.Hint),
		Element: prober.Describe(d.Node)[0], Cause: d.Cause, Blame: d.Blame, Amount: d.Amount, Unit: d.Unit, Sample: d.Sample,
		Evidence: &Evidence{
			Culprit: d.Node, Victim: cmp.Or(e.Victim, d.Node), Edge: e.Edge, By: e.By, Against: e.Against, Area: e.Area, At: e.At, Scrolled: e.Scrolled, Moment: Moment(e.Moment),
			Label: e.Label, URLBar: e.URLBar,
		},
	}
	if d.WarningReason != "" {
		f.doubt(d.WarningReason)
	}
	named := map[string]bool{f.Element.Selector: true}
	add := func(nodes []geometry.NodeID) {
		for _, detail := range prober.Describe(listed(nodes)...) {
			if !named[detail.Selector] {
				named[detail.Selector], f.Related = true, append(f.Related, detail)
			}
		}
	}
	add(d.Peers)
	f.Alike = len(f.Related)
	add(d.Related)
	return f
}

package report

import "slices"

// Summarized gives a copy that says once what only the whole run shows: which scripts were blocked, and which
// allowances match nothing. Baselines, shards and --watch work page by page, so this is the last step before a report is shown.
func (r *Report) Summarized() *Report {
	short := *r
	short.Findings = joinBlocked(r.Findings, func(f *Finding) (*Finding, string) { return f, "" })
	if r.Baseline != nil {
		short.Baseline = new(*r.Baseline)
		short.Baseline.Known = joinBlocked(r.Baseline.Known, func(k *Known) (*Finding, string) { return &k.Finding, k.AllowedBy })
		short.Baseline.Entries -= len(r.Baseline.Known) - len(short.Baseline.Known)
	}
	short.Exemptions = slices.Clone(r.Exemptions)
	for i, e := range short.Exemptions {
		short.Exemptions[i].Unmatched = e.Target == "" && r.matchesNothing(e.Element.Selector)
	}
	short.AssignProblems()
	return &short
}

// matchesNothing is false if a page that was not audited may have a match.
func (r *Report) matchesNothing(selector string) bool {
	mayMatch := func(target Target) bool { return !slices.Contains(target.Unmatched, selector) }
	pageFailed := slices.ContainsFunc(r.Failures, func(f Failure) bool { return f.Target != "" })
	return len(r.Targets) > 0 && r.Shard == nil && !r.Incomplete && !pageFailed && !slices.ContainsFunc(r.Targets, mayMatch)
}

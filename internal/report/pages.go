package report

import "slices"

// Parts holds what a report says of each page, by its name. What concerns the whole run has the empty name.
type Parts map[string]*Report

// Of gives a page's part, which is empty if there was none.
func (p Parts) Of(name string) *Report {
	if p[name] == nil {
		p[name] = &Report{}
	}
	return p[name]
}

// Split takes a report apart, so that the results of several audits can be joined.
func (r *Report) Split() Parts {
	parts := Parts{}
	for _, target := range r.Targets {
		part := parts.Of(target.Target)
		part.Targets = append(part.Targets, target)
	}
	for _, f := range r.Findings {
		part := parts.Of(f.Target)
		part.Findings = append(part.Findings, f)
	}
	for _, exemption := range r.Exemptions {
		part := parts.Of(exemption.Target)
		part.Exemptions = append(part.Exemptions, exemption)
	}
	for _, skip := range r.Skipped {
		part := parts.Of(skip.Target)
		part.Skipped = append(part.Skipped, skip)
	}
	for _, harmless := range r.Harmless {
		part := parts.Of(harmless.Target)
		part.Harmless = append(part.Harmless, harmless)
	}
	for _, failure := range r.Failures {
		part := parts.Of(failure.Target)
		part.Failures = append(part.Failures, failure)
	}
	return parts
}

// Join gives what one audit of the named pages would have.
func (p Parts) Join(names []string) *Report {
	all := &Report{}
	for _, name := range slices.Concat([]string{""}, names) {
		all.Append(*p.Of(name))
	}
	if len(all.Targets) > 0 {
		all.Failures = slices.DeleteFunc(all.Failures, func(f Failure) bool { return f.Kind == NothingJudged })
	}
	return all
}

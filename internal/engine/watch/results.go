package watch

import (
	"slices"

	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
)

// Keep takes the result of an audit of some pages. A page of which it says nothing stays outdated.
func (s *Site) Keep(result *report.Report) {
	parts := byTarget{}
	for _, target := range result.Targets {
		part := parts.of(target.Target)
		part.Targets = append(part.Targets, target)
	}
	for _, f := range findingsWithKnown(result) {
		part := parts.of(f.Target)
		part.Findings = append(part.Findings, f)
	}
	for _, exemption := range result.Exemptions {
		part := parts.of(exemption.Target)
		part.Exemptions = append(part.Exemptions, exemption)
	}
	for _, skip := range result.Skipped {
		part := parts.of(skip.Target)
		part.Skipped = append(part.Skipped, skip)
	}
	for _, harmless := range result.Harmless {
		part := parts.of(harmless.Target)
		part.Harmless = append(part.Harmless, harmless)
	}
	for _, failure := range result.Failures {
		part := parts.of(failure.Target)
		part.Failures = append(part.Failures, failure)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.general = *parts.of("")
	for name, part := range parts {
		if p := s.pages[name]; p != nil {
			p.result = part
		}
	}
}

// findingsWithKnown undoes a baseline, which is applied again to the whole site.
func findingsWithKnown(result *report.Report) []report.Finding {
	findings := slices.Clone(result.Findings)
	for i := range findings {
		findings[i].Worse = ""
	}
	if result.Baseline != nil {
		for _, known := range result.Baseline.Known {
			findings = append(findings, known.Finding)
		}
	}
	return findings
}

type byTarget map[string]*report.Report

func (b byTarget) of(name string) *report.Report {
	if b[name] == nil {
		b[name] = &report.Report{}
	}
	return b[name]
}

// Report gives what one audit of all the pages that Outdated was given would have.
// Changes that were causes are then no longer news.
func (s *Site) Report(pages []targets.Page) *report.Report {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	clear(s.causes)
	all := &report.Report{}
	all.Append(s.general)
	for _, each := range pages {
		if result := s.pages[each.Name].result; result != nil {
			all.Append(*result)
		}
	}
	if len(all.Targets) > 0 {
		all.Failures = slices.DeleteFunc(all.Failures, func(f report.Failure) bool { return f.Kind == report.NothingJudged })
	}
	return all
}

package watch

import (
	"slices"

	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
)

// Keep takes the result of an audit of some pages. A page of which it says nothing stays outdated.
func (s *Site) Keep(result *report.Report) {
	whole := *result
	whole.Findings = findingsWithKnown(result)
	parts := whole.Split()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.general = *parts.Of("")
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

// Report gives what one audit of all the pages that Outdated was given would have.
// Changes that were causes are then no longer news.
func (s *Site) Report(pages []targets.Page) *report.Report {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	clear(s.causes)
	parts, names := report.Parts{"": &s.general}, make([]string, len(pages))
	for i, each := range pages {
		names[i], parts[each.Name] = each.Name, s.pages[each.Name].result
	}
	return parts.Join(names)
}

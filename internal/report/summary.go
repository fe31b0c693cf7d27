package report

// Summary counts what a report holds. What several pages share counts once for each.
type Summary struct {
	Targets int `json:"targets"`
	Cells   int `json:"cells"`
	// Problems counts the problems that have an error. One that several pages share counts once.
	Problems   int `json:"problems"`
	Errors     int `json:"errors"`
	Warnings   int `json:"warnings"`
	Exemptions int `json:"exemptions"`
	Skipped    int `json:"skipped"`
	Undecided  int `json:"undecided"`
	Failures   int `json:"failures"`
	Known      int `json:"known,omitempty"`
	Fixed      int `json:"fixed,omitempty"`
}

// Summary counts the report's lists.
func (r *Report) Summary() Summary {
	summary := Summary{Targets: len(r.Targets), Exemptions: len(r.Exemptions), Failures: len(r.Failures)}
	if r.Baseline != nil {
		summary.Known, summary.Fixed = len(r.Baseline.Known), len(r.Baseline.Fixed)
	}
	for _, target := range r.Targets {
		summary.Cells += target.Cells
	}
	for _, finding := range r.Findings {
		if finding.Severity == Error {
			summary.Errors++
		} else {
			summary.Warnings++
		}
	}
	for _, problem := range r.Problems() {
		if r.Findings[problem.Lead].Severity == Error {
			summary.Problems++
		}
	}
	for _, skip := range r.Skipped {
		if skip.Kind == Undecided {
			summary.Undecided++
		} else {
			summary.Skipped++
		}
	}
	return summary
}

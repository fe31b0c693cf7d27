package report

// Summary counts what a report holds.
type Summary struct {
	Targets    int `json:"targets"`
	Cells      int `json:"cells"`
	Errors     int `json:"errors"`
	Warnings   int `json:"warnings"`
	Exemptions int `json:"exemptions"`
	Skipped    int `json:"skipped"`
	Undecided  int `json:"undecided"`
	Failures   int `json:"failures"`
}

// Summary counts the report's lists.
func (r *Report) Summary() Summary {
	summary := Summary{Targets: len(r.Targets), Exemptions: len(r.Exemptions), Failures: len(r.Failures)}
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
	for _, skip := range r.Skipped {
		if skip.Kind == Undecided {
			summary.Undecided++
		} else {
			summary.Skipped++
		}
	}
	return summary
}

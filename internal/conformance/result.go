package conformance

import (
	"encoding/json"
	"fmt"

	"github.com/koder-dev/koder-audit/internal/report"
)

// Status is how a scenario ended on one renderer.
type Status string

// A scenario is Unjudged when the renderer could not be reached or measured, or the run was interrupted.
const (
	Passed   Status = "passed"
	Failed   Status = "failed"
	Skipped  Status = "skipped"
	Unjudged Status = "unjudged"
)

// Result is one scenario on one renderer.
type Result struct {
	Renderer string `json:"renderer"`
	Status   Status `json:"status"`
	// Advisory marks the failure of a scenario that is newer than the driver. It does not fail the run.
	Advisory bool `json:"advisory,omitzero"`
	// Reason says why it did not pass, or what a pass left out.
	Reason   string `json:"reason,omitempty"`
	Expected string `json:"expected,omitempty"`
	Actual   string `json:"actual,omitempty"`
	// Steps lead up to a failure.
	Steps []string `json:"steps,omitempty"`
	// FailedStep counts the steps of the scenario's file from 1.
	FailedStep int `json:"failedStep,omitzero"`
	// Geometry is set when screens were audited.
	Geometry *Geometry `json:"geometry,omitempty"`

	transcript []call
	// isNewer is set when the scenario is newer than the driver.
	isNewer bool
}

// Calls lists the scenario's calls of the driver, whatever its outcome.
func (r Result) Calls() []string { return stepsOf(r.transcript) }

// Geometry is the audit of the screens that one scenario reached. Each is a layout state, named after its step.
type Geometry struct {
	Screens    int                `json:"screens"`
	Cells      int                `json:"cells"`
	Findings   []report.Finding   `json:"findings"`
	Exemptions []report.Exemption `json:"exemptions"`
	Skipped    []report.Skip      `json:"skipped"`
}

// call is one call of the driver, and its outcome.
type call struct {
	method         string
	params, result json.RawMessage
	err            error
	// byRunner is set for the runner's own observations, which are not steps.
	byRunner bool
	// stored has the rows behind the lists and details that the runner saw, by data source.
	stored map[string][]object
}

func (c call) String() string {
	text := c.method
	if c.method == "mount" {
		text += fmt.Sprintf(" %q", outlineOf(c.params).AppName)
	} else if c.params != nil {
		text += " " + string(c.params)
	}
	return text
}

// stepsOf numbers the scenario's own calls.
func stepsOf(transcript []call) (steps []string) {
	for _, c := range transcript {
		if c.byRunner {
			continue
		}
		step := fmt.Sprintf("%d. %s", len(steps)+1, c)
		if c.err != nil {
			step += " → error: " + c.err.Error()
		}
		steps = append(steps, step)
	}
	return steps
}

// Package scenarios is the library of tests that every renderer of declarative (ODS) apps must pass. The command
// koder-conformance runs it, and so does package drivertest from go test. docs/extending/driver.md says what it requires.
package scenarios

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
)

// Scenario is one test of a user's steps in an app.
type Scenario struct {
	// Name is unique, and starts with a topic, as in "reset/restores-seed-data".
	Name string
	// Description says in one sentence what the scenario checks.
	Description string
	// DefinedBy is "ods" or "koder" in the library: who defines the behaviour. Source says where, such as "schema: confirm".
	DefinedBy, Source string
	// Steps has one line for each step of a scenario that was read from a file. They are for reports.
	Steps []string
	// Files are those that Load read it from.
	Files []string
	// Since is the version of the library that added the scenario. It is zero for those of the first, and for your own.
	Since int
	// Spec returns the app, which the runner mounts once it has pinned the seed and the clock.
	Spec func() json.RawMessage
	// Capabilities are the tags that a driver must declare, or the scenario is skipped.
	Capabilities []contract.Tag
	// RequiresSpecVersion is a semver range that must overlap the driver's. Empty fits all.
	RequiresSpecVersion string
	// Run fails the scenario by returning an error, preferably a *Mismatch.
	Run func(ctx context.Context, driver contract.Driver) error
}

// Mismatch is an observation that differs from what the contract demands. Its fields are written for people.
type Mismatch struct {
	What, Expected, Actual string
}

func (m *Mismatch) Error() string {
	return fmt.Sprintf("%s: expected %s, got %s", m.What, m.Expected, m.Actual)
}

// Package scenarios is the library of tests that every renderer of declarative (ODS) apps must pass. The command
// koder-conformance runs it, and so does package drivertest from go test. docs/extending/driver.md says what it requires.
package scenarios

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
)

// Scenario is one test of a user's steps in an app.
type Scenario struct {
	// Name is unique, and starts with a topic, as in "reset/restores-seed-data".
	Name string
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

// All returns the library, in a fixed order.
func All() []Scenario {
	return slices.Concat(
		pages(), forms(), lists(), lifecycle(), visibility(), defaults(), messages(), submits(), validation(),
		updates(), rowActions(), formulas(), aggregates(), views(), records(), accounts(), roles(), ownership(),
	)
}

//go:embed specs/*.json
var specs embed.FS

// libraryVersions are the versions of the spec format that the library's apps are written in.
const libraryVersions = "<2.0.0"

// on writes a scenario for the app specs/APP.json. It needs the tags given, beside core.
func on(app, name string, steps func(u *user), tags ...contract.Tag) Scenario {
	spec := func() json.RawMessage {
		text, err := specs.ReadFile("specs/" + app + ".json")
		if err != nil {
			panic(err)
		}
		return text
	}
	return Scenario{
		Name: name, Spec: spec, Capabilities: append([]contract.Tag{contract.TagCore}, tags...), RequiresSpecVersion: libraryVersions,
		Run: func(ctx context.Context, driver contract.Driver) error { return (&user{ctx, driver, spec}).run(steps) },
	}
}

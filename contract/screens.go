package contract

import (
	"context"

	"github.com/koder-dev/koder-audit/matrix"
)

// Screener is the session of a surface that does not take the standard rows: a terminal, a device, a dump.
type Screener interface {
	// Screens lists the rows at which the target is measured unless the user chooses others. Measure refuses
	// a row that it cannot give.
	Screens(ctx context.Context) ([]Screen, error)
}

// Screen is one row, with the chrome that really lies on it.
type Screen struct {
	Viewport matrix.Viewport
	// Chrome is measured in place of the row's standard states, after the plain one. Where a phone or a tablet
	// has none, category B is skipped.
	Chrome []matrix.Chrome
}

package contract

import (
	"context"

	"github.com/koder-dev/koder-audit/matrix"
)

// Screener is the session of a surface that does not take the standard viewports: a terminal, a device, a dump.
type Screener interface {
	// Screens lists the viewports at which the target is measured unless the user chooses others. Measure refuses
	// a viewport that it does not support.
	Screens(ctx context.Context) ([]Screen, error)
}

// Screen is one viewport, with the system bars and keyboard that it really has.
type Screen struct {
	Viewport matrix.Viewport
	// Chrome is measured in place of the viewport's standard states, after the plain one. Where a phone or a tablet
	// has none, browser and system UI overlap (B) is skipped.
	Chrome []matrix.Chrome
}

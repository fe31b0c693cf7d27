package finding

import (
	"github.com/koder-dev/koder-audit/audits/internal/visibility"
	"github.com/koder-dev/koder-audit/geometry"
)

// Comparison tells a fault from a design by the same page at other viewports. What is right at one of them is a fault.
type Comparison struct {
	// Nodes take part. A viewport that does not draw them all says nothing.
	Nodes []geometry.NodeID
	// IsRight is given the same nodes in the other viewport's tree.
	IsRight func(other *visibility.View, nodes []geometry.NodeID) bool
	// Required is set if it is no finding at all unless it is right somewhere. Otherwise it is then a warning.
	Required bool
	// Wider leaves out the viewports that are no wider.
	Wider bool
}

// Package finding is what a rule reports, and the wording that the rules share.
package finding

import (
	"strings"

	"github.com/koder-dev/koder-audit/audits/internal/animation"
	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// MaxRelated bounds the related elements of one finding.
const MaxRelated = 50

// Draft is a finding whose nodes have no selectors yet.
type Draft struct {
	Node geometry.NodeID
	// Peers have the same problem for the same cause. Related are the other boxes that take part.
	Peers, Related []geometry.NodeID
	// Hint replaces that of the rule, if it is set.
	Message, Hint string
	// Cause, if it is set, is equal for findings of other cells that have the same cause and other elements.
	Cause string
	// WarningReason says why it may be intentional, which makes it a warning.
	WarningReason string
	// Comparison, if it is set, leaves the last word to other viewports.
	Comparison *Comparison
	Amount     float64
	Unit       string
	// Sample names the animation and the moment, when the problem does not show at rest.
	Sample   string
	Evidence Evidence
	// Suspects are searched in order for the declaration to blame, unless Blame is already known.
	Suspects []blame.Suspect
	Blame    *contract.Declaration
}

// Evidence is what a picture should show. Its fields are those of audits.Evidence. Victim may be left out if it is the
// draft's own node.
type Evidence struct {
	Victim, Against geometry.NodeID
	Edge            geometry.Edge
	By              float64
	Area            geometry.Rect
	At              *geometry.Point
	Scrolled        bool
	Moment          animation.Moment
	Label           string
	URLBar          float64
}

// AllowedBy reads the reference in "allowed-by:<spec-ref>". It is empty when the value has any other form.
func AllowedBy(value string) string {
	kind, reference, _ := strings.Cut(value, ":")
	if !strings.EqualFold(strings.TrimSpace(kind), "allowed-by") {
		return ""
	}
	return strings.TrimSpace(reference)
}

package audits

import (
	"cmp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// proof is what real input made of a part that geometry says is out of reach.
type proof struct {
	reachable bool
	// doubt is set when it could not be tried.
	doubt string
}

// trialKey is equal for boxes on which input must have the same effect.
type trialKey struct {
	outermost, clipper string
	edge               geometry.Edge
	stuck              nodeID
}

const (
	// maxTrials bounds those of one cell on a page with scripts, where each takes about a second.
	maxTrials = 12
	// stuckDistance is enough to show that a scroller does move.
	stuckDistance = 8.0
)

// prove tries to bring in what is cut. Stuck is a scroller that input did not seem to move, or screen.
// A renderer that makes no experiments is taken at geometry's word.
func (s *scene) prove(c cut, stuck nodeID) proof {
	if !s.experiments() {
		return proof{}
	}
	attempt := contract.Reach{Node: c.node, Clipper: c.cutter, Stuck: stuck, Towards: c.edge, Distance: c.by}
	key := trialKey{edge: c.edge, stuck: stuck}
	if stuck != screen {
		attempt.Clipper, attempt.Distance = stuck, min(c.by, stuckDistance)
	} else {
		details := s.describe(s.outermostCut(c), max(c.cutter, root))
		key.outermost, key.clipper = cmp.Or(details[0].Kind, details[0].Selector), details[1].Kind
	}
	if known, tried := s.proofs[key]; tried {
		return known
	}
	if s.measurement.Scripted && len(s.proofs) >= maxTrials {
		return proof{doubt: "too many others were tried with real input for this one to be"}
	}
	var result proof
	switch progress := s.tryReach(attempt); {
	case progress.Unprompted, progress.Moved >= attempt.Distance-rounding, progress.Moved > rounding && !progress.Stalled:
		result.reachable = true
	case progress.Pulled >= attempt.Distance-rounding && !s.isWithin(c.node, geometry.Control):
		// Words can be read while the page is held down, but a control cannot be pressed.
		result.reachable = true
	case !progress.Tried:
		result.doubt = "not all input could be tried on it, and a script may bring it in"
	}
	s.restsOnInput = s.restsOnInput || stuck != screen
	s.proofs[key] = result
	return result
}

package decorative

import (
	"iter"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
)

// Limit is a threshold that a container can raise with a mark, and never lower.
type Limit struct {
	Mark     geometry.MarkKind
	Standard float64
}

// The limits, as shares of 1.
var (
	MinMargin  = Limit{geometry.MarkMargin, 0.04}
	MaxOverlap = Limit{geometry.MarkCollisionFloor, 0.05}
)

// In gives the limit that holds in a container.
func (l Limit) In(tree *geometry.Tree, container geometry.NodeID) float64 {
	value, _ := tree.MarkOf(container, l.Mark)
	if share, valid := parseShare(value); valid {
		return max(l.Standard, share)
	}
	return l.Standard
}

// Raised yields each container that raises the limit, with its own.
func (l Limit) Raised(tree *geometry.Tree) iter.Seq2[geometry.NodeID, float64] {
	return func(yield func(geometry.NodeID, float64) bool) {
		for _, mark := range tree.Marks {
			if share, valid := parseShare(mark.Value); mark.Kind == l.Mark && valid && share > l.Standard && !yield(mark.Node, share) {
				return
			}
		}
	}
}

// Unreadable yields each container whose limit is mistyped, with a message that says so.
func (l Limit) Unreadable(tree *geometry.Tree) iter.Seq2[geometry.NodeID, string] {
	return func(yield func(geometry.NodeID, string) bool) {
		for _, mark := range tree.Marks {
			if _, valid := parseShare(mark.Value); mark.Kind == l.Mark && !valid &&
				!yield(mark.Node, "its limit "+strconv.Quote(mark.Value)+" is not a percentage from 0% to 100%, so the standard one was used") {
				return
			}
		}
	}
}

func parseShare(value string) (share float64, valid bool) {
	number, isPercentage := strings.CutSuffix(strings.TrimSpace(value), "%")
	share, err := strconv.ParseFloat(number, 64)
	return share / 100, isPercentage && err == nil && share >= 0 && share <= 100
}

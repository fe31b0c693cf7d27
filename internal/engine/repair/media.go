package repair

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/matrix"
)

// tallestLandscapePhone keeps a query for turned phones from reaching laptops.
const tallestLandscapePhone = 599

// mediaQuery gives one that holds at the viewports that need a fix, and at none of the others. It is empty if their
// sizes cannot be told apart.
func mediaQuery(needed, others []matrix.Viewport) string {
	var queries []string
	for _, viewport := range needed {
		query := queryAround(viewport, others)
		if query == "" {
			return ""
		} else if !slices.Contains(queries, query) {
			queries = append(queries, query)
		}
	}
	byHeight := func(a, b matrix.Viewport) int { return a.Height - b.Height }
	if shortest := slices.MinFunc(others, byHeight).Height; len(queries) > 1 && slices.MaxFunc(needed, byHeight).Height < shortest {
		return fmt.Sprintf("(max-height: %dpx)", shortest-1)
	}
	return strings.Join(queries, ", ")
}

// queryAround reaches from a viewport to just before its nearest neighbours among the others.
func queryAround(viewport matrix.Viewport, others []matrix.Viewport) string {
	narrower, wider, shortest, isTie := 0, math.MaxInt, math.MaxInt, false
	for _, other := range others {
		if shortest = min(shortest, other.Height); other.Width < viewport.Width {
			narrower = max(narrower, other.Width)
		} else {
			wider, isTie = min(wider, other.Width), isTie || other.Width == viewport.Width
		}
	}
	switch {
	case narrower == 0 && !isTie:
		return fmt.Sprintf("(max-width: %dpx)", wider-1)
	case viewport.Landscape() && viewport.Height <= min(shortest-1, tallestLandscapePhone):
		return fmt.Sprintf("(max-height: %dpx) and (orientation: landscape)", min(shortest-1, tallestLandscapePhone))
	case isTie:
		return ""
	case wider == math.MaxInt:
		return fmt.Sprintf("(min-width: %dpx)", narrower+1)
	}
	return fmt.Sprintf("(min-width: %dpx) and (max-width: %dpx)", narrower+1, wider-1)
}

package baseline

import (
	"cmp"
	"maps"
	"slices"

	"github.com/koder-dev/koder-audit/internal/report"
)

// isFormer reports whether a cell is in a discovered state that the page no longer has under that name. Its control was
// renamed or removed, or is one of a set that another state represents.
func (p *page) isFormer(c cell) bool {
	return report.SeemsDiscovered(c.State) && !slices.Contains(p.judged.States, c.State) &&
		slices.Contains(p.judged.Viewports, c.viewport) && len(p.judged.Discovered) > 0
}

func (c cell) inState(state string) cell {
	c.State = state
	return c
}

// withCurrentStates returns an entry with this run's names for its discovered states. Each former state can replace one
// that the entry lacks. So can the default state, since opening a control does not worsen what was there before.
func (p *page) withCurrentStates(old, seen *entry) *entry {
	amounts, now := old.amounts(), seen.amounts()
	lacking := slices.DeleteFunc(inOrder(now), func(c cell) bool {
		_, known := amounts[c]
		return known || !slices.Contains(p.judged.Discovered, c.State)
	})
	if len(lacking) == 0 {
		return old
	}
	former := slices.DeleteFunc(inOrder(amounts), func(c cell) bool { return !p.isFormer(c) })
	// The largest amounts are paired first.
	slices.SortStableFunc(lacking, func(a, b cell) int { return cmp.Compare(now[b], now[a]) })
	slices.SortStableFunc(former, func(a, b cell) int { return cmp.Compare(amounts[b], amounts[a]) })
	renamed := map[cell]bool{}
	for _, c := range lacking {
		plain := c.inState("")
		if was, known := amounts[plain]; known && now[c]-was <= seen.tolerance() {
			amounts[c], renamed[plain] = was, true
		} else if at := slices.IndexFunc(former, func(f cell) bool { return f.inState("") == plain }); at >= 0 {
			amounts[c], renamed[plain] = amounts[former[at]], true
			former = slices.Delete(former, at, at+1)
		}
	}
	maps.DeleteFunc(amounts, func(c cell, _ float64) bool { return renamed[c.inState("")] && p.isFormer(c) })
	updated := *old
	updated.setAmounts(amounts)
	return &updated
}

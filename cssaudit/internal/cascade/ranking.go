package cascade

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/cssaudit/internal/calc"
	"github.com/koder-dev/koder-audit/cssaudit/internal/condition"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// ranking lists the declarations that can win one slot under one selector.
type ranking struct {
	// candidates has the strongest declaration under each guard, strongest first. It ends at the first that always applies.
	candidates []entry
	place      map[*guard]int
	// firstUnknown is the index of the strongest candidate whose condition cannot be decided, or len(candidates).
	firstUnknown int
}

func (v *View) ranking(slot, key string) *ranking {
	entries := v.entriesOf(slot, key)
	if len(entries) == 0 {
		return &emptyRanking
	}
	if known := v.rankings[[2]string{slot, key}]; known != nil {
		return known
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return !v.Applies(e.Block) })
	slices.SortFunc(entries, func(a, b entry) int { return v.compare(b, a) })
	c := &ranking{place: map[*guard]int{}}
	for _, e := range entries {
		around := v.context(e.Block)
		if _, beaten := c.place[around.guard]; beaten || IsSize(slot) && !isValidSize(e.Value) {
			continue
		}
		if c.firstUnknown == len(c.candidates) && around.truth != condition.Unknown {
			c.firstUnknown++
		}
		c.place[around.guard] = len(c.candidates)
		if c.candidates = append(c.candidates, e); around.guard == nil {
			break
		}
	}
	v.rankings[[2]string{slot, key}] = c
	return c
}

var emptyRanking ranking

// IsSize reports whether a property takes the values that width does.
func IsSize(property string) bool { return Slot(property) == "width" || Slot(property) == "height" }

func isValidSize(value string) bool {
	tokens, err := calc.Tokenize(value)
	return err != nil || calc.IsSize(tokens)
}

// compare is positive when a wins over b.
func (v *View) compare(a, b entry) int {
	layers := cmp.Compare(v.context(a.Block).layer.rank, v.context(b.Block).layer.rank)
	if a.Important {
		layers = -layers
	}
	return cmp.Or(cmp.Compare(a.origin(), b.origin()), layers,
		cmp.Compare(a.selector.weight, b.selector.weight), cmp.Compare(a.Start, b.Start))
}

func (e entry) origin() int {
	switch {
	case e.Property == initialValue:
		return -1
	case e.Important:
		return 1
	}
	return 0
}

// winnerWithin returns the index of the strongest candidate that applies whenever the guard holds.
func (c *ranking) winnerWithin(p *guard) (place int, found bool) {
	place = len(c.candidates)
	for ; ; p = p.outer {
		if at, applies := c.place[p]; applies {
			place = min(place, at)
		}
		if p == nil {
			return place, place < len(c.candidates)
		}
	}
}

// Wins reports whether a declaration takes effect under one of its selectors. If that is not certain, undecided says why.
func (v *View) Wins(d *syntax.Declaration, selector *Selector) (wins bool, undecided error) {
	around := v.context(d.Block)
	if slot := Slot(d.Property); len(v.entriesOf(slot, selector.key)) > 1 {
		own, c := entry{d, selector}, v.ranking(slot, selector.key)
		if place, found := c.winnerWithin(around.guard); found && v.compare(c.candidates[place], own) > 0 {
			return false, nil
		}
		if c.firstUnknown < len(c.candidates) && v.compare(c.candidates[c.firstUnknown], own) > 0 {
			competitor := v.context(c.candidates[c.firstUnknown].Block)
			undecided = fmt.Errorf("it may be overridden inside %s", describe(competitor.unknownRule))
		}
	}
	if around.truth == condition.Unknown {
		undecided = fmt.Errorf("only a page can tell when %s applies", describe(around.unknownRule))
	}
	return true, undecided
}

package cascade

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/cssaudit/internal/calc"
	"github.com/koder-dev/koder-audit/cssaudit/internal/condition"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// contest is the declarations that can win one slot under one selector.
type contest struct {
	// contenders has the strongest under each proviso, strongest first. It ends at the first that always applies.
	contenders []entry
	place      map[*proviso]int
	// firstUnknown is the place of the strongest whose condition cannot be decided, or len(contenders).
	firstUnknown int
}

func (v *View) contest(slot, key string) *contest {
	entries := v.entriesOf(slot, key)
	if len(entries) == 0 {
		return &noContest
	}
	if known := v.contests[[2]string{slot, key}]; known != nil {
		return known
	}
	entries = slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return !v.Applies(e.Block) })
	slices.SortFunc(entries, func(a, b entry) int { return v.compare(b, a) })
	c := &contest{place: map[*proviso]int{}}
	for _, e := range entries {
		around := v.context(e.Block)
		if _, beaten := c.place[around.proviso]; beaten || IsSize(slot) && !isValidSize(e.Value) {
			continue
		}
		if c.firstUnknown == len(c.contenders) && around.truth != condition.Unknown {
			c.firstUnknown++
		}
		c.place[around.proviso] = len(c.contenders)
		if c.contenders = append(c.contenders, e); around.proviso == nil {
			break
		}
	}
	v.contests[[2]string{slot, key}] = c
	return c
}

var noContest contest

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

// winnerWithin gives the place of the strongest contender that applies whenever the proviso holds.
func (c *contest) winnerWithin(p *proviso) (place int, found bool) {
	place = len(c.contenders)
	for ; ; p = p.outer {
		if at, applies := c.place[p]; applies {
			place = min(place, at)
		}
		if p == nil {
			return place, place < len(c.contenders)
		}
	}
}

// Wins reports whether a declaration takes effect under one of its selectors. A doubt says why it may not after all.
func (v *View) Wins(d *syntax.Declaration, selector *Selector) (wins bool, doubt error) {
	around := v.context(d.Block)
	if slot := Slot(d.Property); len(v.entriesOf(slot, selector.key)) > 1 {
		own, c := entry{d, selector}, v.contest(slot, selector.key)
		if place, found := c.winnerWithin(around.proviso); found && v.compare(c.contenders[place], own) > 0 {
			return false, nil
		}
		if c.firstUnknown < len(c.contenders) && v.compare(c.contenders[c.firstUnknown], own) > 0 {
			rival := v.context(c.contenders[c.firstUnknown].Block)
			doubt = fmt.Errorf("it may be overridden inside %s", describe(rival.doubt))
		}
	}
	if around.truth == condition.Unknown {
		doubt = fmt.Errorf("only a page can tell when %s applies", describe(around.doubt))
	}
	return true, doubt
}

package baseline

import (
	"slices"

	"github.com/koder-dev/koder-audit/internal/browser/generatedid"
)

// Entries and findings are one to one, with two exceptions. A run merges findings by selector and severity, so an entry with
// a generated id, or of a lowered rule, may cover more or less than one finding. And a file may have an entry for each of a set of similar
// controls, of which the run opens only one.

// share gives a finding that has no entry the entry of the same element in other layout states.
func (p *page) share() {
	for _, each := range p.pairs {
		if each.old != nil {
			continue
		}
		for _, other := range p.pairs {
			e := other.old
			if e == nil || !generatedid.In(e.Element.Selector) || !each.resembles(e) || e.Element.Text != each.seen.Element.Text {
				continue
			}
			if !slices.ContainsFunc(p.pairs, func(user *pair) bool { return user.old == e && overlap(user.seen, each.seen) }) {
				each.old = e
				break
			}
		}
	}
}

// absorb merges each unmatched entry into the entry of the finding that now covers it, and returns the rest.
func (p *page) absorb(unmatched []*entry) []*entry {
	return slices.DeleteFunc(unmatched, func(e *entry) bool {
		at := slices.IndexFunc(p.pairs, func(each *pair) bool { return each.old != nil && each.resembles(e) && p.covers(each, e) })
		if at >= 0 {
			p.pairs[at].add(e)
		}
		return at >= 0
	})
}

func (p *page) covers(each *pair, e *entry) bool {
	cells := inOrder(e.amounts())
	if slices.ContainsFunc(cells, p.isFormer) && !slices.ContainsFunc(cells, func(c cell) bool { return slices.Contains(p.judged.States, e.reported(c, 0).State) }) {
		return true
	}
	// Two menus that differed only by id have one selector, each in its own state. An element's error and its warning
	// become one finding when their rule is lowered.
	joined := generatedid.In(e.Element.Selector) || each.seen.WarningOnly && e.Element.Selector == each.seen.Element.Selector
	return joined && overlap(e, each.seen) && !overlap(e, each.old)
}

func (p *pair) resembles(e *entry) bool {
	return e.Rule == p.seen.Rule && (e.Severity == p.seen.Severity || e.WarningOnly || p.seen.WarningOnly) && areAlike(e.Element, p.seen.Element)
}

func (p *pair) add(e *entry) {
	joined, amounts := *p.old, p.old.amounts()
	for c, amount := range e.amounts() {
		amounts[c] = max(amounts[c], amount)
	}
	joined.setAmounts(amounts)
	joined.Alike = max(joined.Alike, min(p.seen.Alike, joined.Alike+e.Alike))
	p.old = &joined
}

func overlap(a, b *entry) bool {
	others := b.amounts()
	for c := range a.amounts() {
		if _, shared := others[c]; shared {
			return true
		}
	}
	return false
}

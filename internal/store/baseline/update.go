package baseline

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/koder-dev/koder-audit/internal/browser/generatedid"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store"
)

// update compares the run with the file as it is now, so that what another run has written since this one began is kept.
func (b *Baseline) update(r *report.Report) (c comparison, err error) {
	if r.ExitCode() == report.ExitTrouble {
		return c, errors.New("the baseline was not updated, since this run did not audit everything: fix that, and run again")
	}
	err = store.WithLock(b.options.File, func() error {
		current, err := b.options.read(b.file.Tool)
		if err != nil {
			return err
		}
		c = compare(current, r)
		next := b.renewed(current, c)
		c.entries = len(next.Findings)
		return store.Write(b.options.File, next.text())
	})
	return c, err
}

func (b *Baseline) renewed(old file, c comparison) file {
	next := file{heading: old.heading, Findings: slices.Clone(c.unchecked)}
	for _, p := range c.pairs {
		if p.old != nil {
			next.Findings = append(next.Findings, p.renewed(b.options.AllowedBy))
		} else if canBeKnown(p.finding) {
			added := *p.seen
			added.AllowedBy = b.options.AllowedBy
			next.Findings = append(next.Findings, added)
		}
	}
	next.Pages = renewedErrors(old.Pages, c.pages, next.Findings)
	return next
}

// allowedBy is the update's reference for a finding that is new or worse, since the old one did not allow that much.
func (p *pair) allowedBy(reference string) string {
	if p.old == nil || worsening(p.old, p.seen) != "" {
		return reference
	}
	return p.old.AllowedBy
}

// renewed returns an entry with this run's amounts, and with the old ones for what the run did not check.
func (p *pair) renewed(reference string) entry {
	old, next := *p.old, *p.seen
	// The finding needs only the flags that both runs had.
	old.Needs = slices.DeleteFunc(slices.Clone(old.Needs), func(flag string) bool { return !slices.Contains(next.Needs, flag) })
	next.AllowedBy, next.Needs = p.allowedBy(reference), old.Needs

	before, amounts := old.amounts(), next.amounts()
	for c, amount := range amounts {
		// Keep the old amount within the tolerance, so that noise makes no diff and cannot add up over updates.
		if was, known := before[c]; known && math.Abs(amount-was) <= next.tolerance() {
			amounts[c] = was
		}
	}
	if rest := p.page.unchecked(&old); rest != nil && len(rest.At)+len(rest.Widths) > 0 {
		seen := amounts
		amounts = rest.amounts()
		maps.Copy(amounts, seen)
		next.Widths, next.Alike = union(next.Widths, rest.Widths), max(next.Alike, old.Alike)
		// A finding takes its element from the first viewport of a run, which this run may have left out.
		if !generatedid.In(old.Element.Selector) {
			next.Element, next.Declaration = old.Element, old.Declaration
		}
		if old.Severity == report.Error {
			next.Severity, next.WarningOnly = report.Error, false
		}
	}
	if len(uncovered(next.Widths, old.Widths))+len(uncovered(old.Widths, next.Widths)) == 0 {
		next.Widths = old.Widths
	}
	if next.setAmounts(amounts); maps.Equal(amounts, before) && next.Severity == old.Severity && !generatedid.In(old.Message) {
		next.Message = old.Message
	}
	return next
}

func union(a, b []report.Widths) (joined []report.Widths) {
	ranges := slices.Concat(a, b)
	slices.SortFunc(ranges, func(a, b report.Widths) int { return cmp.Compare(a.From, b.From) })
	for _, each := range ranges {
		if last := len(joined) - 1; last >= 0 && each.From <= joined[last].To+1 {
			joined[last].To = max(joined[last].To, each.To)
		} else {
			joined = append(joined, each)
		}
	}
	return joined
}

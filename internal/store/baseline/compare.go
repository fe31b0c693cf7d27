package baseline

import "github.com/koder-dev/koder-audit/internal/report"

// pair is a finding, the entry that it would make, and the entry that it has, if any.
type pair struct {
	finding   report.Finding
	page      *page
	seen, old *entry
}

type comparison struct {
	pages *pages
	pairs []*pair
	fixed []report.Known
	// unchecked holds the parts of the unmatched entries that this run did not check.
	unchecked []entry
	// withNewErrors lists the pages whose missing findings are not counted as fixed.
	withNewErrors []report.PageError
	// entries counts those of the file as the run groups them, so that none seems to be left unchecked.
	entries int
}

func compare(stored file, r *report.Report) comparison {
	entries := stored.Findings
	pages := pagesOf(r, entries)
	c := comparison{pages: pages}
	for _, record := range stored.Pages {
		if p := pages.byKey[record.Target]; p != nil {
			p.usualErrors = append([]string{}, record.Errors...)
		}
	}
	for _, f := range r.Findings {
		p := pages.named(f.Target)
		each := &pair{finding: f, page: p, seen: p.entryFor(f)}
		if c.pairs = append(c.pairs, each); canBeKnown(f) {
			p.pairs = append(p.pairs, each)
		}
	}
	for i := range entries {
		if p := pages.byKey[entries[i].Target]; p != nil {
			p.entries = append(p.entries, &entries[i])
		} else {
			c.unchecked = append(c.unchecked, entries[i])
			c.entries++
		}
	}
	for _, p := range pages.list {
		unmatched := match(p.pairs, p.entries)
		p.share()
		unmatched = p.absorb(unmatched)
		c.entries += len(unmatched)
		for _, each := range p.pairs {
			if each.old != nil {
				each.old = p.withCurrentStates(each.old, each.seen)
				c.entries++
			}
		}
		if p.checkErrors(unmatched); p.hidingError != "" {
			c.withNewErrors = append(c.withNewErrors, report.PageError{Target: p.name, Error: p.hidingError})
		}
		for _, e := range unmatched {
			if rest := p.unchecked(e); rest != nil {
				c.unchecked = append(c.unchecked, *rest)
			} else if !p.exempts(e) {
				c.fixed = append(c.fixed, e.known(p.name))
			}
		}
	}
	return c
}

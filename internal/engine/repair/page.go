// Package repair finds the cause of each reported finding by experiment, and a CSS change that removes it.
package repair

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/location"
	"github.com/koder-dev/koder-audit/internal/engine/origin"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// Page is a page that has been audited, and can be opened again.
type Page struct {
	Info  contract.Info
	Where location.Location
	Rules audits.Options
	// Layouts are those of the audit, in its order.
	Layouts []Layout
	// Guards are more viewports at which a fix must leave the default state as it is.
	Guards []matrix.Viewport
	// Open starts a session in a layout state.
	Open   func(ctx context.Context, state string) (session contract.Session, closeSession func(), err error)
	Tracer *origin.Tracer
	// Budget is the time for one problem. With none, findings are only traced to their code.
	Budget time.Duration
}

// Layout is a cell, and what the rules made of it.
type Layout struct {
	Cell    matrix.Cell
	Verdict audits.Verdict
	// Shape is ShapeOf its tree.
	Shape uint64
	// IsSeam is set if it was judged only for the media queries that meet at its width.
	IsSeam bool
}

func (p *Page) layoutOf(cell matrix.Cell) (Layout, bool) {
	if at := slices.IndexFunc(p.Layouts, func(layout Layout) bool { return layout.Cell == cell }); at >= 0 {
		return p.Layouts[at], true
	}
	return Layout{}, false
}

// manyFindings marks a page that is broken throughout. Every trial is slow there, and few of its problems would be reached.
// A finding of content (F) counts double, since every trial takes screenshots of it.
const manyFindings = 50

// timeFor is the time for all the problems of a page.
func (p *Page) timeFor(findings []*reported) time.Duration {
	weight := len(findings)
	for _, f := range findings {
		if f.Category == string(matrix.Content) {
			weight++
		}
	}
	if weight > manyFindings {
		return p.Budget / 6
	}
	return 3 * p.Budget
}

// The reasons for having no fix.
const (
	outOfTime        = "the search ran out of time; raise --fix-budget to go on"
	nothingWorks     = "no CSS change that was tried removes it"
	allDoHarm        = "each CSS change that removes it here leaves it in another layout, adds a finding or hides content"
	didNotRecur      = "it did not show again when the page was opened for the search"
	mayBeIntentional = "no fix is looked for where the layout may be intentional"
	searchCrashed    = "the search failed: "
)

var errOutOfTime = errors.New(outOfTime)

// Diagnose fills in the source, origin, locators and fix of the page's findings. It never fails: what it cannot find
// out stays as it was. It calls progress after each search, which not every finding needs.
func (p *Page) Diagnose(ctx context.Context, findings []*report.Finding, progress func()) {
	l := newLab(p)
	defer l.close()
	all := p.sight(findings)
	slices.SortStableFunc(all, func(a, b *reported) int { return cmp.Compare(a.rank(), b.rank()) })
	l.traceAll(ctx, all[:min(len(all), maxTraced)])
	if p.Budget == 0 {
		return
	}
	p.Layouts = slices.DeleteFunc(slices.Clone(p.Layouts), func(layout Layout) bool { return layout.IsSeam })
	pageDeadline, exempt := time.Now().Add(p.timeFor(all)), meantToBeExempt(all)
	for _, f := range all {
		if f.Fix != nil || f.NoFix != "" || !f.isSearchable() {
			continue
		} else if f.MayBeIntentional || exempt[f.Element.Selector] {
			f.NoFix = mayBeIntentional
			continue
		}
		if l.deadline = time.Now().Add(p.Budget); l.deadline.After(pageDeadline) {
			l.deadline = pageDeadline
		}
		s := search{lab: l, lead: f, all: all}
		switch err := s.run(ctx); {
		case ctx.Err() != nil:
			return
		case errors.Is(err, errOutOfTime):
			s.giveUp(outOfTime)
		case err != nil:
			s.giveUp(searchCrashed + p.Where.InUsersTerms(err.Error()))
		}
		progress()
	}
}

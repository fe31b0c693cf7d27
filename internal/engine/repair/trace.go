package repair

import (
	"context"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/engine/origin"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

func (l *lab) code() origin.Page { return l.Tracer.On(l.session, l.Info, l.Where) }

// maxLocated bounds the related elements that get a locator. Reports for people show no more.
const maxLocated = 5

// maxTraced bounds the findings of a page that are traced. Errors come first.
const maxTraced = 100

// traceAll shows each layout once. One with very many findings is given the time of one check.
func (l *lab) traceAll(ctx context.Context, all []*reported) {
	var cells []matrix.Cell
	byCell := map[matrix.Cell][]*reported{}
	for _, f := range all {
		cell := f.sightings[0].cell
		if byCell[cell] == nil {
			cells = append(cells, cell)
		}
		byCell[cell] = append(byCell[cell], f)
	}
	for _, cell := range cells {
		if _, err := l.measure(ctx, cell, unchanged); err != nil {
			continue
		}
		limited, cancel := supervisor.Limit(ctx, l.Rules.Timeout)
		for i := 0; i < len(byCell[cell]) && limited.Err() == nil; i++ {
			l.trace(ctx, byCell[cell][i])
		}
		cancel()
	}
}

// trace gives a finding its locators and its origin, and follows its first guess at a source into the user's files.
func (l *lab) trace(ctx context.Context, f *reported) {
	seen := f.sightings[0]
	f.Related = slices.Clone(f.Related)
	elements, selectors := []*report.Element{&f.Element}, []string{f.Element.Selector}
	for i := range f.Related[:min(len(f.Related), maxLocated)] {
		elements, selectors = append(elements, &f.Related[i]), append(selectors, f.Related[i].Selector)
	}
	nodes, err := ask(ctx, l, contract.FindNodes, selectors)
	if err != nil || len(nodes) != len(elements) || nodes[0] == geometry.Screen {
		return
	}
	for i := len(nodes) - 1; i > 0; i-- {
		if nodes[i] == geometry.Screen {
			nodes, elements = slices.Delete(nodes, i, i+1), slices.Delete(elements, i, i+1)
		}
	}
	ctx, cancel := supervisor.Limit(ctx, l.Rules.Timeout)
	defer cancel()
	code := l.code()
	for i, locator := range code.Locators(ctx, nodes) {
		elements[i].Locator = locator
	}
	f.Origin = code.Origin(ctx, nodes[0], "")
	if guess := l.Where.Source(seen.Blame); guess != nil && f.Source != nil && *guess == *f.Source {
		if mapped := code.Source(ctx, nodes[0], *seen.Blame); *mapped != *guess {
			f.SetSource(mapped)
		}
	}
}

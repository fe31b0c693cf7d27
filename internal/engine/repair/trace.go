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
		l.trace(ctx, byCell[cell])
	}
}

// trace gives the findings of the layout that is shown their locators and their origins. The locators take one
// question, since each is compared with the names of all the page's elements.
func (l *lab) trace(ctx context.Context, findings []*reported) {
	limited, cancel := supervisor.Limit(ctx, l.Rules.Timeout)
	defer cancel()
	var nodes []geometry.NodeID
	var elements []*report.Element
	nodeOf := map[*reported]geometry.NodeID{}
	for _, f := range findings {
		if found, own := l.findElements(limited, f); len(found) > 0 {
			nodes, elements, nodeOf[f] = append(nodes, found...), append(elements, own...), found[0]
		}
	}
	for i, locator := range l.code().Locators(limited, nodes) {
		elements[i].Locator = locator
	}
	for _, f := range findings {
		if node, found := nodeOf[f]; found && limited.Err() == nil {
			l.traceToCode(ctx, f, node)
		}
	}
}

// findElements gives those of a finding's elements that the page has now, its own first, or none if it lacks that one.
func (l *lab) findElements(ctx context.Context, f *reported) ([]geometry.NodeID, []*report.Element) {
	f.Related = slices.Clone(f.Related)
	elements, selectors := []*report.Element{&f.Element}, []string{f.Element.Selector}
	for i := range f.Related[:min(len(f.Related), maxLocated)] {
		elements, selectors = append(elements, &f.Related[i]), append(selectors, f.Related[i].Selector)
	}
	nodes, err := ask(ctx, l, contract.FindNodes, selectors)
	if err != nil || len(nodes) != len(elements) || nodes[0] == geometry.Screen {
		return nil, nil
	}
	for i := len(nodes) - 1; i > 0; i-- {
		if nodes[i] == geometry.Screen {
			nodes, elements = slices.Delete(nodes, i, i+1), slices.Delete(elements, i, i+1)
		}
	}
	return nodes, elements
}

// traceToCode gives a finding its origin, and follows its first guess at a source into the user's files.
func (l *lab) traceToCode(ctx context.Context, f *reported, node geometry.NodeID) {
	ctx, cancel := supervisor.Limit(ctx, l.Rules.Timeout)
	defer cancel()
	code, blamed := l.code(), f.sightings[0].Blame
	f.Origin = code.Origin(ctx, node, "")
	if guess := l.Where.Source(blamed); guess != nil && f.Source != nil && *guess == *f.Source {
		if mapped := code.Source(ctx, node, *blamed); *mapped != *guess {
			f.SetSource(mapped)
		}
	}
}

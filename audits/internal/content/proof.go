package content

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// Limits on one rule in one cell.
const (
	MaxCandidates = 500
	MaxInkTests   = 30
)

// minContrast tells ink from a watermark, out of 255.
const minContrast = 56

// Candidate is a finding that rectangles have proposed.
type Candidate struct {
	finding.Draft
	// Other is the second node that takes part, if there is one.
	Other geometry.NodeID
	// Test confirms it on the live page, and may complete the draft. A candidate without one is confirmed.
	Test func(*finding.Draft) bool
}

// Limit keeps the first of a rule's suspects, and leaves the rest undecided.
func Limit[T any](p *Page, suspects []T, nodeOf func(T) geometry.NodeID) []T {
	if len(suspects) > MaxCandidates {
		p.undecided(nodeOf(suspects[MaxCandidates]), fmt.Sprintf("only the first %d suspects in one layout are checked", MaxCandidates))
	}
	return suspects[:min(len(suspects), MaxCandidates)]
}

// Confirm gives one draft for each group of candidates that are built alike: the largest that passes its test.
func (p *Page) Confirm(candidates []Candidate) (drafts []finding.Draft) {
	for _, group := range p.groups(Limit(p, candidates, func(c Candidate) geometry.NodeID { return c.Node })) {
		refuted := map[float64]bool{}
		for i, candidate := range group.members {
			size := math.Round(candidate.Amount / 4)
			if refuted[size] {
				continue
			} else if p.inkTests >= MaxInkTests {
				p.undecided(candidate.Node, fmt.Sprintf("only %d suspects in one layout are compared by their pixels, so the rest were not checked", MaxInkTests))
				return drafts
			}
			if refuted[size] = candidate.Test != nil && !candidate.Test(&candidate.Draft); !refuted[size] {
				candidate.Cause = cmp.Or(candidate.Cause, modifiers.ReplaceAllString(group.kind, ""))
				if candidate.WarningReason == "" && p.lacksIconFont(candidate) {
					candidate.WarningReason = "an icon font did not load, and the names of its icons take more room than the icons would"
				}
				drafts = append(drafts, p.withPeers(candidate, group.members[i+1:]))
				break
			}
		}
	}
	return drafts
}

// modifiers matches all but the first class of each element in a kind. Cards that differ only in colour have one fault.
var modifiers = regexp.MustCompile(` [^<|]*`)

// CauseKey is equal for findings, in any cell, for which one node is to blame in one way.
func (p *Page) CauseKey(id geometry.NodeID, way any) string {
	return fmt.Sprint("cause ", p.KeyOf(id), way)
}

// lacksIconFont reports whether an icon is spelt out in the smallest box that holds a candidate's nodes.
func (p *Page) lacksIconFont(candidate Candidate) bool {
	const maxNodes = 60
	box := candidate.Node
	for _, id := range append([]geometry.NodeID{candidate.Other}, candidate.Related...) {
		for id > geometry.Root && !p.Holds(box, id) {
			box = p.Nodes[box].Parent
		}
	}
	var texts []contract.Part
	for id := box; id < p.After(box) && p.After(box)-box <= maxNodes; id++ {
		if p.Is(id, geometry.Text) && p.IsDrawn(id) {
			texts = append(texts, contract.Part{Node: id})
		}
	}
	p.Load(texts...)
	return slices.ContainsFunc(texts, func(text contract.Part) bool {
		look := p.AppearanceOf(text)
		return look.Icon && p.Box(text.Node).Width() > 1.5*look.FontSize
	})
}

type group struct {
	kind    string
	members []Candidate
}

func (p *Page) groups(candidates []Candidate) (groups []group) {
	var nodes []geometry.NodeID
	for _, candidate := range candidates {
		nodes = append(nodes, candidate.Node, cmp.Or(candidate.Other, candidate.Node))
	}
	details, positions := p.probe.Describe(nodes...), map[string]int{}
	for i, candidate := range candidates {
		own, other := details[2*i], details[2*i+1]
		kind := fmt.Sprintf("%s|%s", cmp.Or(own.Kind, own.Selector), cmp.Or(other.Kind, other.Selector))
		key := fmt.Sprint(kind, candidate.WarningReason, candidate.Comparison != nil)
		if _, known := positions[key]; !known {
			positions[key], groups = len(groups), append(groups, group{kind: kind})
		}
		groups[positions[key]].members = append(groups[positions[key]].members, candidate)
	}
	for _, each := range groups {
		slices.SortStableFunc(each.members, func(a, b Candidate) int { return cmp.Compare(math.Round(b.Amount), math.Round(a.Amount)) })
	}
	return groups
}

func (p *Page) withPeers(first Candidate, rest []Candidate) finding.Draft {
	d := first.Draft
	if !d.Evidence.Scrolled {
		d.Evidence.At = p.pictureAt(d)
	}
	for _, each := range append([]Candidate{first}, rest...) {
		if each.Node != d.Node {
			d.Peers = append(d.Peers, each.Node)
		}
		if each.Other > geometry.Root {
			d.Related = append(d.Related, each.Other)
		}
		if d.WarningReason == "" {
			p.MarkReported(each.Node, cmp.Or(each.Evidence.Victim, each.Other, each.Node))
		}
	}
	return d
}

// pictureAt is the point to which the corner of a draft's victim is scrolled, so that no bar hides the fault.
func (p *Page) pictureAt(d finding.Draft) *geometry.Point {
	victim := cmp.Or(d.Evidence.Victim, d.Node)
	corner, area := p.Box(victim).Corner(), cmp.Or(d.Evidence.Area, p.Box(victim))
	at := p.InView(victim, area).At
	return &geometry.Point{at[geometry.X] + corner[geometry.X] - area[geometry.X].Lo, at[geometry.Y] + corner[geometry.Y] - area[geometry.Y].Lo}
}

// Sees reports whether the pixels of a place bear a draft out. If they cannot be compared, the draft stays as a warning.
func (p *Page) Sees(d *finding.Draft, place contract.Place, confirms func(contract.Ink) bool, parts ...contract.Part) bool {
	if p.probe.Can(contract.Pixels) {
		p.inkTests++
	}
	ink, answered := probe.Ask(p.probe, contract.AskInk, contract.InkQuestion{Place: place, Parts: parts, MinContrast: minContrast})
	switch {
	case !answered:
		d.WarningReason = cmp.Or(d.WarningReason, "the renderer has no pixels with which to confirm it")
	case !ink.Tried:
		d.WarningReason = cmp.Or(d.WarningReason, "its pixels could not be compared")
	default:
		return confirms(ink)
	}
	return true
}

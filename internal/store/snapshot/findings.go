package snapshot

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// Bounds that keep the report of a page that has changed throughout readable.
const (
	maxChanges = 100
	maxRelated = 20
)

const hint = "if the change is intentional, run with --update-snapshots and commit the result"

// collector merges the changes in a target's cells into findings. A finding's message comes from its first cell.
type collector struct {
	target   string
	findings []report.Finding
	skipped  []report.Skip
	at       map[changeID]int
}

type changeID struct {
	kind changeKind
	name string
}

func (c Cell) reported() report.Cell {
	return report.Cell{Viewport: c.viewport.ID, Chrome: string(matrix.NoChrome), State: c.state}
}

func (t *collector) add(cell Cell, changes []*change, tolerance float64) {
	where := cell.reported()
	if cell.unsettled {
		t.skip(where, "the page was still changing when it was compared with its snapshot")
	}
	changes = joinAlike(changes, tolerance)
	if len(changes) > maxChanges {
		t.skip(where, fmt.Sprintf("only the first %d changes are listed", maxChanges))
		changes = changes[:maxChanges]
	}
	for _, c := range changes {
		message, amount := c.describe(tolerance)
		at, known := t.at[changeID{c.kind, c.Name}]
		if !known {
			at, t.at[changeID{c.kind, c.Name}] = len(t.findings), len(t.findings)
			t.findings = append(t.findings, report.Finding{
				Target: t.target, Rule: Rule, Severity: report.Error, Message: c.noun() + " " + message, Hint: hint, Element: c.reported(),
			})
		}
		finding := &t.findings[at]
		if !slices.ContainsFunc(finding.Cells, func(c report.Cell) bool { return c.ID() == where.ID() }) {
			shown := where
			shown.Amount, shown.Unit = rounded(amount), "px"
			finding.Cells = append(finding.Cells, shown)
		}
		relate(finding, c)
	}
}

func (t *collector) skip(where report.Cell, reason string) {
	at := slices.IndexFunc(t.skipped, func(s report.Skip) bool { return s.Reason == reason })
	if at < 0 {
		at, t.skipped = len(t.skipped), append(t.skipped, report.Skip{Target: t.target, Kind: report.Undecided, Scope: report.InCells, Rule: Rule, Reason: reason})
	}
	t.skipped[at].Cells = append(t.skipped[at].Cells, where)
}

// joinAlike merges equal changes on similar boxes, as when one CSS rule styles many cards.
func joinAlike(changes []*change, tolerance float64) (joined []*change) {
	first := map[[3]string]*change{}
	for _, c := range changes {
		message, _ := c.describe(tolerance)
		key := [3]string{c.parent.Kind, c.Kind, message}
		if leader := first[key]; leader != nil && c.parent.Kind+c.Kind != "" {
			leader.affected = append(append(leader.affected, c.box), c.affected...)
			continue
		}
		first[key] = c
		joined = append(joined, c)
	}
	return joined
}

func relate(finding *report.Finding, c *change) {
	var carried []*box
	if c.kind == moved {
		carried = c.children
	}
	for _, b := range slices.Concat(c.affected, carried) {
		named := func(e report.Element) bool { return e.Selector == b.Name }
		if len(finding.Related) < maxRelated && !named(finding.Element) && !slices.ContainsFunc(finding.Related, named) {
			finding.Related = append(finding.Related, b.reported())
		}
	}
}

func (b *box) reported() report.Element {
	first := b
	for first.Text == "" && len(first.children) > 0 {
		first = first.children[0]
	}
	return report.Element{Selector: b.Name, ID: b.ID, Text: first.Text, Kind: b.Kind}
}

func (b *box) noun() string {
	switch b.Role {
	case roleText:
		return "its text"
	case roleControl, roleImage:
		return "this " + b.Role
	}
	return "this box"
}

// describe says what happened, and returns the largest amount in it.
func (c *change) describe(tolerance float64) (message string, amount float64) {
	switch c.kind {
	case appeared:
		return "appeared: the snapshot does not have it, and it takes " + size(c.rect), c.rect.Height()
	case vanished:
		return "vanished: in the snapshot it takes " + size(c.rect), c.rect.Height()
	}
	distances := func(distanceOn func(geometry.Axis) float64, words [2][2]string) (parts []string) {
		for _, axis := range geometry.Axes {
			if distance := rounded(distanceOn(axis)); math.Abs(distance) > tolerance {
				word := words[axis][geometry.High]
				if distance < 0 {
					word = words[axis][geometry.Low]
				}
				parts, amount = append(parts, formatLength(math.Abs(distance))+" px "+word), max(amount, math.Abs(distance))
			}
		}
		return parts
	}
	if c.kind == moved {
		return "moved " + strings.Join(distances(c.shift, [2][2]string{{"left", "right"}, {"up", "down"}}), " and ") + " from its place in the snapshot", amount
	}
	growth := strings.Join(distances(c.growth, [2][2]string{{"narrower", "wider"}, {"shorter", "taller"}}), " and ")
	return fmt.Sprintf("is %s than in the snapshot", growth), amount
}

func size(rect geometry.Rect) string {
	return formatLength(rect.Width()) + "×" + formatLength(rect.Height()) + " px"
}

func formatLength(length float64) string { return strconv.FormatFloat(rounded(length), 'f', -1, 64) }

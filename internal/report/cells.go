package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/matrix"
)

// likeRows are the viewports in which a finding shows in the same way.
type likeRows struct {
	Rows []string
	How  string
}

func gatherRows(cells []Cell) []likeRows {
	var rows groups[Cell]
	for _, cell := range cells {
		rows.add(cell.row(), cell)
	}
	var alike groups[string]
	for _, row := range rows.keys {
		alike.add(describeRow(rows.members[row]), row)
	}
	gathered := make([]likeRows, len(alike.keys))
	for i, how := range alike.keys {
		gathered[i] = likeRows{alike.members[how], how}
	}
	return gathered
}

// describeCells gives lines such as:
//
//	phone-360, phone-390: 14 px (no chrome, url-bar); 61 px (notch)
func describeCells(cells []Cell) (lines []string) {
	for _, like := range gatherRows(cells) {
		line := strings.Join(like.Rows, ", ")
		if like.How != "" {
			line += ": " + like.How
		}
		lines = append(lines, line)
	}
	return lines
}

// briefCells is such as "up to 61 px at phone-360, phone-390".
func briefCells(cells []Cell) string {
	var rows groups[bool]
	for _, cell := range cells {
		rows.add(cell.row(), true)
	}
	text := "at " + strings.Join(rows.keys, ", ")
	if amount := slices.MaxFunc(cells, func(a, b Cell) int { return cmp.Compare(a.Amount, b.Amount) }).Figure(); amount != "" {
		return "up to " + amount + " " + text
	}
	return text
}

// DescribeWidths is such as "320–359, 601–742 px wide".
func DescribeWidths(ranges []Widths) string {
	parts := make([]string, len(ranges))
	for i, widths := range ranges {
		if parts[i] = strconv.Itoa(widths.From); widths.To != widths.From {
			parts[i] += "–" + strconv.Itoa(widths.To)
		}
	}
	return strings.Join(parts, ", ") + " px wide"
}

// Describe is such as "phone-360 [drawer-open] (notch)".
func (c Cell) Describe() string {
	if conditions := c.conditions(); conditions != noChrome {
		return c.row() + " (" + conditions + ")"
	}
	return c.row()
}

func (c Cell) row() string {
	if c.State == "" || c.State == matrix.DefaultState {
		return c.Viewport
	}
	return c.Viewport + " [" + c.State + "]"
}

const noChrome = "no chrome"

func describeRow(cells []Cell) string {
	var amounts groups[string]
	for _, cell := range cells {
		amounts.add(cell.Figure(), cell.conditions())
	}
	var parts []string
	for _, amount := range amounts.keys {
		conditions := strings.Join(amounts.members[amount], ", ")
		switch {
		case conditions == noChrome && len(amounts.keys) == 1:
			parts = append(parts, amount)
		case amount == "":
			parts = append(parts, conditions)
		default:
			parts = append(parts, amount+" ("+conditions+")")
		}
	}
	return strings.Join(parts, "; ")
}

// Figure is the amount with its unit, or empty for a rule that has none.
func (c Cell) Figure() string {
	if c.Amount == 0 && c.Unit == "" {
		return ""
	}
	figure := strconv.FormatFloat(math.Round(c.Amount*100)/100, 'f', -1, 64)
	if c.Unit == "%" {
		return figure + "%"
	}
	return strings.TrimSpace(figure + " " + c.Unit)
}

func (c Cell) conditions() string {
	var parts []string
	if c.Chrome != "" && c.Chrome != "none" {
		parts = append(parts, c.Chrome)
	}
	if c.TextScale != 0 && c.TextScale != 1 {
		parts = append(parts, fmt.Sprintf("text ×%g", c.TextScale))
	}
	if c.Sample != "" {
		parts = append(parts, c.Sample)
	}
	if len(parts) == 0 {
		return noChrome
	}
	return strings.Join(parts, " + ")
}

// groups collects distinct values under keys, both in the order first seen.
type groups[T comparable] struct {
	keys    []string
	members map[string][]T
}

func (g *groups[T]) add(key string, value T) {
	if g.members == nil {
		g.members = map[string][]T{}
	}
	members, known := g.members[key]
	if !known {
		g.keys = append(g.keys, key)
	}
	if !slices.Contains(members, value) {
		g.members[key] = append(members, value)
	}
}

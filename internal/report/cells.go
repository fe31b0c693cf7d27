package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// describeCells gives one line for each set of viewports in which a finding shows in the same way:
//
//	phone-360, phone-390: 14 px (no chrome, url-bar); 61 px (notch)
func describeCells(cells []Cell) []string {
	var rows groups[Cell]
	for _, cell := range cells {
		row := cell.Viewport
		if cell.State != "" && cell.State != "default" {
			row += " [" + cell.State + "]"
		}
		rows.add(row, cell)
	}
	var alike groups[string]
	for _, row := range rows.keys {
		alike.add(describeRow(rows.members[row]), row)
	}
	lines := make([]string, len(alike.keys))
	for i, description := range alike.keys {
		if lines[i] = strings.Join(alike.members[description], ", "); description != "" {
			lines[i] += ": " + description
		}
	}
	return lines
}

const noChrome = "no chrome"

func describeRow(cells []Cell) string {
	var amounts groups[string]
	for _, cell := range cells {
		amounts.add(cell.amount(), cell.conditions())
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

func (c Cell) amount() string {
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

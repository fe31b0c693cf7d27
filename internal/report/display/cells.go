package display

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// Place lists the viewports in which a finding shows in the same way.
type Place struct {
	Viewports []string
	How       string
}

// Places gathers a finding's cells by viewport, and the viewports by how it shows in them.
func Places(cells []report.Cell) []Place {
	var byViewport groups[report.Cell]
	for _, cell := range cells {
		byViewport.add(Viewport(cell), cell)
	}
	var alike groups[string]
	for _, viewport := range byViewport.keys {
		alike.add(describeAmounts(byViewport.members[viewport]), viewport)
	}
	gathered := make([]Place, len(alike.keys))
	for i, how := range alike.keys {
		gathered[i] = Place{alike.members[how], how}
	}
	return gathered
}

// describeCells gives lines such as:
//
//	phone-360, phone-390: 14 px (also with url-bar); 61 px (notch)
func describeCells(cells []report.Cell) (lines []string) {
	for _, place := range Places(cells) {
		line := strings.Join(place.Viewports, ", ")
		if place.How != "" {
			line += ": " + place.How
		}
		lines = append(lines, line)
	}
	return lines
}

// briefCells is such as "up to 61 px at phone-360, phone-390".
func briefCells(cells []report.Cell) string {
	var viewports groups[bool]
	for _, cell := range cells {
		viewports.add(Viewport(cell), true)
	}
	text := "at " + strings.Join(viewports.keys, ", ")
	if amount := Amount(slices.MaxFunc(cells, func(a, b report.Cell) int { return cmp.Compare(a.Amount, b.Amount) })); amount != "" {
		return "up to " + amount + " " + text
	}
	return text
}

// DescribeWidths is such as "320–359, 601–742 px wide".
func DescribeWidths(ranges []report.Widths) string {
	parts := make([]string, len(ranges))
	for i, widths := range ranges {
		if parts[i] = strconv.Itoa(widths.From); widths.To != widths.From {
			parts[i] += "–" + strconv.Itoa(widths.To)
		}
	}
	return strings.Join(parts, ", ") + " px wide"
}

// DescribeCell is such as "phone-360 [drawer-open] (notch)".
func DescribeCell(c report.Cell) string {
	if conditions := Conditions(c); conditions != "" {
		return Viewport(c) + " (" + conditions + ")"
	}
	return Viewport(c)
}

// Viewport names a cell's viewport, with its layout state unless that is the default.
func Viewport(c report.Cell) string {
	if c.State == "" || c.State == matrix.DefaultState {
		return c.Viewport
	}
	return c.Viewport + " [" + c.State + "]"
}

// describeAmounts takes the cells of one viewport. It says nothing of the plain case.
func describeAmounts(cells []report.Cell) string {
	var byAmount groups[string]
	for _, cell := range cells {
		amount := Amount(cell)
		if cell.Warning {
			amount = strings.TrimPrefix(amount+", a warning", ", ")
		}
		byAmount.add(amount, Conditions(cell))
	}
	var parts []string
	for _, amount := range byAmount.keys {
		all := byAmount.members[amount]
		conditions := strings.Join(slices.DeleteFunc(slices.Clone(all), func(each string) bool { return each == "" }), ", ")
		if conditions != "" && slices.Contains(all, "") {
			conditions = "also with " + conditions
		}
		if amount != "" && conditions != "" {
			conditions = " (" + conditions + ")"
		}
		if amount+conditions != "" {
			parts = append(parts, amount+conditions)
		}
	}
	return strings.Join(parts, "; ")
}

// Amount is a cell's figure with its unit, or empty for a rule that has none.
func Amount(c report.Cell) string {
	if c.Amount == 0 && c.Unit == "" {
		return ""
	}
	figure := strconv.FormatFloat(math.Round(c.Amount*100)/100, 'f', -1, 64)
	if c.Unit == "%" {
		return figure + "%"
	}
	return strings.TrimSpace(figure + " " + c.Unit)
}

// Conditions names a cell's chrome, variant and animation sample. It is empty if there is none.
func Conditions(c report.Cell) string {
	parts := []string{c.Chrome, c.Label(), c.Sample}
	if c.Chrome == matrix.Bare.ID {
		parts[0] = ""
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " + ")
}

package audits

import (
	"slices"

	"github.com/koder-dev/koder-audit/matrix"
)

// Plan lists the cells of one viewport that the rules which are on choose, out of these chrome states and the
// variants that are on. The plain cell comes first. A zoom has a cell only in its own viewport, which has no plain one.
func Plan(viewport matrix.Viewport, options Options, states []matrix.Chrome) []matrix.Cell {
	return matrix.SelectWith(viewport, states, options.VariantsOn(), func(cell matrix.Cell) bool {
		return slices.ContainsFunc(registry, func(rule *Rule) bool { return rule.chooses(cell, options) })
	})
}

func (r *Rule) chooses(cell matrix.Cell, options Options) bool {
	if r.Category == matrix.Input && !options.ViewportsChosen && !cell.Viewport.IsRepresentative() {
		return false
	}
	return r.cells != nil && options.isOn(r) && r.AppliesOn(cell.Viewport.Device) && r.cells(cell)
}

// The choices of cells that several rules share.

func anyChrome(cell matrix.Cell) bool { return cell.Variant().IsNone() }

func plainOrVariant(cell matrix.Cell) bool { return cell.Chrome.Kind == matrix.NoChrome }

// anyChromeOrNamedVariant leaves out only large text.
func anyChromeOrNamedVariant(cell matrix.Cell) bool { return cell.Variant().TextScale == 0 }

func plainPhone(cell matrix.Cell) bool { return cell.Plain() && cell.Viewport.Device == matrix.Phone }

func plainCompact(cell matrix.Cell) bool { return cell.Plain() && cell.Viewport.Compact() }

// cramped is where shapes have the least room: on phones, and beside the notch of one that is turned.
func cramped(cell matrix.Cell) bool {
	return plainCompact(cell) || plainPhone(cell) || anyChrome(cell) && cell.Chrome.ID == matrix.Notch && cell.Viewport.Landscape()
}

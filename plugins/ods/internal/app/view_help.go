package app

import (
	"slices"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

func (a *app) helpView() *ui.Node {
	help := ui.New(ui.Notice, "help", ui.Leaf(ui.Value, "overview", a.Help.Value.Overview), ui.Leaf(ui.Value, "page", a.Help.Value.Pages.Values[a.page]))
	if help.Children = slices.DeleteFunc(help.Children, func(part *ui.Node) bool { return part.Text == "" }); len(help.Children) == 0 {
		return nil
	}
	return help
}

// tourView leaves the page usable, and leaves the start page open for the first step.
func (a *app) tourView() *ui.Node {
	if a.tourStep >= len(a.Tour.Value) {
		return nil
	}
	step := a.Tour.Value[a.tourStep]
	return ui.New(ui.Notice, "tour", ui.Leaf(ui.Title, "", step.Title), ui.Leaf(ui.Value, "", step.Content), ui.New(ui.Line, "",
		ui.Control(ui.Link, "next", "Next", func() {
			if a.tourStep++; a.tourStep < len(a.Tour.Value) {
				a.visit(a.Tour.Value[a.tourStep].Page)
			}
		}),
		ui.Control(ui.Link, "skip", "Skip", func() { a.tourStep = len(a.Tour.Value) }),
	))
}

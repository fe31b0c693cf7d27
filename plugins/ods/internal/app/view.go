package app

import (
	"strconv"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/expr"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/spec"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

// view is empty for an app that is nil.
func (a *app) view() *ui.Node {
	if a == nil {
		return ui.New(ui.App, "")
	}
	header := ui.New(ui.Header, a.Theme.HeaderStyle, ui.Leaf(ui.Title, "", a.AppName), a.menuView(), a.accountView())
	root := ui.New(ui.App, a.Theme.Mode, header, a.tourView(), a.helpView(), a.authDialogView(), a.messageView(), alert(a.failure), a.pageView())
	if a.confirmation != nil {
		for node := range root.Walk() {
			node.Do = nil
		}
		root.Add(a.confirmationView())
	}
	root.Identify("")
	return root
}

func alert(text string) *ui.Node {
	if text == "" {
		return nil
	}
	return ui.Leaf(ui.Alert, "", text)
}

func (a *app) menuView() *ui.Node {
	menu := ui.New(ui.Menu, "")
	for _, item := range a.Menu {
		if a.admits(item.Roles) {
			menu.Add(ui.Control(ui.Link, item.MapsTo, item.Label, func() { a.visit(item.MapsTo) }))
		}
	}
	return menu
}

func (a *app) messageView() *ui.Node {
	if a.message == nil {
		return nil
	}
	return ui.New(ui.Message, "", ui.Leaf(ui.Label, "", a.message.Level), ui.Leaf(ui.Value, "", a.message.Text))
}

func (a *app) confirmationView() *ui.Node {
	asked := a.confirmation
	return ui.New(ui.Dialog, "confirm", ui.Leaf(ui.Value, "", asked.text), ui.New(ui.Line, "",
		ui.Control(ui.Link, "ok", "OK", func() {
			a.confirmation = nil
			asked.proceed()
		}),
		ui.Control(ui.Link, "close", "Cancel", func() { a.confirmation = nil }),
	))
}

func (a *app) pageView() *ui.Node {
	page, forms := a.Pages.Values[a.page], a.filledForms()
	view, allowed := ui.New(ui.Page, a.page, ui.Leaf(ui.Title, "", page.Title)), a.admits(page.Roles)
	if !allowed {
		view.Add(alert("Log in to see this page"))
	}
	for i := range page.Content {
		if node := a.componentView(&page.Content[i], forms); node != nil {
			node.Index, node.Hidden = strconv.Itoa(i), node.Hidden || !allowed
			view.Add(node)
		}
	}
	return view
}

// componentView is nil for a kind that is not known.
func (a *app) componentView(c *spec.Component, forms filledForms) *ui.Node {
	node := &ui.Node{Role: ui.Role(c.Kind), Name: c.DataSource, Hidden: !a.shows(c, forms)}
	switch node.Role {
	case ui.Text:
		content := expr.Aggregates(c.Content, a.column)
		if c.Format.Value == "markdown" {
			content = withoutMarkdown(content)
		}
		return node.Add(ui.Leaf(ui.Value, "", content))
	case ui.Summary:
		return node.Add(ui.Leaf(ui.Label, "", c.Label), ui.Leaf(ui.Value, "", expr.Aggregates(c.Value, a.column)))
	case ui.Button:
		return node.Add(ui.Control(ui.Action, "", c.Label, func() { a.run(c.OnClick, forms) }))
	case ui.Form:
		node.Name = c.ID
		return node.Add(a.fieldViews(a.filled(c))...)
	case ui.List:
		return node.Add(a.listViews(c)...)
	case ui.Kanban:
		return node.Add(a.searchView(c), a.boardView(c))
	case ui.Chart:
		return node.Add(a.chartViews(c)...)
	case ui.Detail:
		return node.Add(a.detailViews(c, forms)...)
	case ui.Tabs:
		return node.Add(a.tabViews(c, forms)...)
	}
	return nil
}

func (a *app) shows(c *spec.Component, forms filledForms) bool {
	if !a.admits(c.Roles) || c.Visible != "" && !expr.Holds(c.Visible, forms.value) {
		return false
	}
	when := c.VisibleWhen
	switch {
	case when == nil:
		return true
	case when.Source != "":
		count := len(a.reachable(when.Source))
		return (when.CountEquals == nil || count == *when.CountEquals) &&
			(when.CountMin == nil || count >= *when.CountMin) && (when.CountMax == nil || count <= *when.CountMax)
	case when.Form == "":
		return when.Admits(forms.value(when.Field))
	}
	// The fields of a form that does not exist read as unset.
	form, _ := forms.find(when.Form)
	return when.Admits(form.values.text(when.Field))
}

func (a *app) tabViews(c *spec.Component, forms filledForms) []*ui.Node {
	views := []*ui.Node{ui.New(ui.Line, "")}
	for i, tab := range c.Tabs {
		control := ui.Control(ui.Tab, "", tab.Label, func() { a.tabs[c] = i })
		control.On = i == a.tabs[c]
		views[0].Add(control)
		panel := &ui.Node{Role: ui.Panel, Hidden: !control.On}
		for j := range tab.Content {
			panel.Add(a.componentView(&tab.Content[j], forms))
		}
		views = append(views, panel)
	}
	return views
}

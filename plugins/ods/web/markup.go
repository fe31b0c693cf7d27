package web

import (
	"fmt"
	"math"
	"strings"

	"golang.org/x/net/html"

	"github.com/koder-dev/koder-audit/plugins/ods/internal/ui"
)

// tags leaves out the roles that are a div.
var tags = map[ui.Role]string{
	ui.Header: "header", ui.Menu: "nav", ui.Page: "main", ui.Form: "form", ui.Dialog: "section", ui.Notice: "section", ui.Chart: "figure", ui.Title: "h2",
	ui.Label: "span", ui.Action: "button", ui.Link: "button", ui.Tab: "button",
}

var ariaRoles = map[ui.Role]string{ui.Alert: "alert", ui.Message: "status", ui.Dialog: "dialog", ui.Tab: "tab", ui.Field: "group", ui.Notice: "note"}

// markup goes through a tree of nodes, so that an app's text stays text.
func markup(view *ui.Node) (string, error) {
	var text strings.Builder
	err := html.Render(&text, element(view, ""))
	return text.String(), err
}

// tag takes attributes as names and values in turn.
func tag(name string, attributes ...string) *html.Node {
	return set(&html.Node{Type: html.ElementNode, Data: name}, attributes...)
}

// set leaves out the attributes that are empty.
func set(e *html.Node, attributes ...string) *html.Node {
	for i := 0; i < len(attributes); i += 2 {
		if attributes[i+1] != "" {
			e.Attr = append(e.Attr, html.Attribute{Key: attributes[i], Val: attributes[i+1]})
		}
	}
	return e
}

func when(condition bool, value string) string {
	if condition {
		return value
	}
	return ""
}

func withText(e *html.Node, text string) *html.Node {
	e.AppendChild(&html.Node{Type: html.TextNode, Data: text})
	return e
}

// element takes the label of the field or cell that the node lies in.
func element(node *ui.Node, label string) *html.Node {
	e := bare(node, label)
	set(e, "data-role", string(node.Role), "data-name", node.Name, "data-type", node.Type, "data-ods-component", node.Index,
		"id", node.ID, "role", ariaRoles[node.Role], "hidden", when(node.Hidden, "hidden"))
	if node.Role == ui.Field || node.Role == ui.Pair {
		label = node.First(ui.Label).Says()
	}
	if node.Role == ui.Field {
		set(e, "aria-label", label)
	}
	for _, child := range node.Children {
		e.AppendChild(element(child, label))
	}
	if node.Role == ui.Series && len(node.Children) > 0 {
		e.InsertBefore(plot(node), e.FirstChild)
	}
	return e
}

func bare(node *ui.Node, label string) *html.Node {
	disabled, checked := when(node.ID == "", "disabled"), when(node.On, "checked")
	switch node.Role {
	case ui.Input:
		shared := []string{"aria-label", label, "placeholder", node.Hint, "disabled", disabled}
		if node.Name == "multiline" {
			return withText(tag("textarea", shared...), node.Text)
		}
		// A typed input would keep what is not valid from the app, whose job it is to refuse it.
		keyboard := map[string]string{"number": "decimal", "email": "email"}[node.Name]
		return set(tag("input", shared...), "type", when(node.Name == "password", "password"), "inputmode", keyboard, "value", node.Text)
	case ui.Check:
		return tag("input", "type", "checkbox", "aria-label", label, "checked", checked, "data-unset", when(node.Unset, "true"), "disabled", disabled)
	case ui.Option:
		option := tag("label")
		option.AppendChild(tag("input", "type", "radio", "checked", checked, "disabled", disabled))
		return withText(option, node.Text)
	case ui.Action, ui.Link, ui.Tab:
		return withText(tag("button", "type", "button", "aria-selected", when(node.On, "true"), "disabled", disabled), node.Text)
	}
	if name, special := tags[node.Role]; special {
		return withText(tag(name), node.Text)
	}
	return withText(tag("div"), node.Text)
}

// colours is the number that page/style.css has for the points of a chart.
const colours = 6

// plot draws a series in a box of 100 by 40. Amounts below zero are drawn as zero.
func plot(series *ui.Node) *html.Node {
	svg := tag("svg", "viewBox", "0 0 100 40", "aria-hidden", "true")
	largest, total := math.SmallestNonzeroFloat64, math.SmallestNonzeroFloat64
	for _, point := range series.Children {
		largest, total = max(largest, point.Amount), total+max(0, point.Amount)
	}
	step, turned, line := 100/float64(len(series.Children)), 0.0, ""
	for i, point := range series.Children {
		amount, class := max(0, point.Amount), fmt.Sprint("colour", i%colours)
		x, y := step*(float64(i)+0.5), 38-36*amount/largest
		switch series.Name {
		case "bar":
			svg.AppendChild(tag("path", "class", class, "d", fmt.Sprintf("M%.2f 38V%.2f", x, y), "stroke-width", fmt.Sprintf("%.2f", min(12, step*0.7))))
		case "line":
			line += fmt.Sprintf("%.2f,%.2f ", x, y)
			svg.AppendChild(tag("circle", "class", class, "cx", fmt.Sprintf("%.2f", x), "cy", fmt.Sprintf("%.2f", y), "r", "0.6"))
		case "pie":
			// A slice is one dash of a stroke that is wide enough to reach the centre.
			arc := 2 * math.Pi * 9 * amount / total
			svg.AppendChild(tag("circle", "class", class, "cx", "50", "cy", "20", "r", "9", "stroke-width", "18",
				"stroke-dasharray", fmt.Sprintf("0 %.2f %.2f 100", turned, arc)))
			turned += arc
		}
	}
	if line != "" {
		svg.InsertBefore(tag("polyline", "points", line), svg.FirstChild)
	}
	return svg
}

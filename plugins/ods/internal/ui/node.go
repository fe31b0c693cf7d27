// Package ui is the tree of widgets that the runtime hands to a renderer to draw. A renderer reads a tree of the same
// shape back out of its drawing, and that one alone tells the driver what the user sees.
package ui

import (
	"fmt"
	"hash/fnv"
	"iter"
	"slices"
)

// Role says what a node is. The comments give the meaning of its Name, which is a name from the spec and is not drawn.
type Role string

// The components.
const (
	Text    Role = "text"
	Form    Role = "form"   // its id
	List    Role = "list"   // its source
	Kanban  Role = "kanban" // its source
	Chart   Role = "chart"  // its source
	Button  Role = "button"
	Summary Role = "summary"
	Tabs    Role = "tabs"
	Detail  Role = "detail" // its source
)

// What holds other nodes.
const (
	App     Role = "app" // the theme's mode
	Header  Role = "header"
	Menu    Role = "menu"
	Account Role = "account" // the user's id
	Dialog  Role = "dialog"  // what it asks for
	Message Role = "message"
	Page    Role = "page" // its id
	Line    Role = "line"
	Panel   Role = "panel"
	Field   Role = "field" // its name
	Head    Role = "head"
	Row     Role = "row" // its id
	Cells   Role = "cells"
	// Tile holds the cells of a list that is displayed as cards.
	Tile   Role = "tile"
	Notice Role = "notice" // "help" or "tour"
	Pair   Role = "pair"   // the field
	Board  Role = "board"  // the status field
	Column Role = "column" // the status
	Card   Role = "card"   // the row's id
	Series Role = "series" // the chart's type
	Point  Role = "point"
)

// What has text. The Name of a Label, a Value or a Link says which of its parent's it is. In a Field, a
// Value's Name is the value without its currency symbol.
const (
	Title  Role = "title"
	Label  Role = "label"
	Value  Role = "value"
	Alert  Role = "alert"
	Sort   Role = "sort" // the field
	Action Role = "action"
	Link   Role = "link"
	Tab    Role = "tab"
	Grip   Role = "grip"
	Input  Role = "input" // the field's type
	Check  Role = "check"
	Option Role = "option" // its value
)

// The types of the Fields that belong to a list or a board.
const (
	SearchType = "search"
	FilterType = "filter"
)

// Signs that carry meaning.
const (
	Required   = "*"
	Ascending  = "▲"
	Descending = "▼"
)

// Node is one widget.
type Node struct {
	Role Role
	Name string
	// ID is set on the controls that take input, and on columns. It outlasts a change to the rest of the screen.
	ID string
	// Index is a component's position in the page's content.
	Index string
	// Type is that of a Field.
	Type string
	Text string
	// On is a ticked Check, a chosen Option or the active Tab.
	On bool
	// Unset is a Check that has been neither ticked nor cleared.
	Unset bool
	// Hidden nodes take no room. They are kept because snapshots describe hidden components too.
	Hidden   bool
	Children []*Node
	// Hint is an Input's placeholder.
	Hint string

	// Amount is a Point's value.
	Amount float64 `json:"-"`
	// Do takes the control's input: an Input's text, or the status of the column on which a Grip (a drag handle) is dropped.
	Do func(value string) `json:"-"`
}

// New makes a node that holds others.
func New(role Role, name string, children ...*Node) *Node {
	return (&Node{Role: role, Name: name}).Add(children...)
}

// Leaf makes a node that shows text.
func Leaf(role Role, name, text string) *Node { return &Node{Role: role, Name: name, Text: text} }

// Control makes a node that is pressed.
func Control(role Role, name, text string, do func()) *Node {
	return &Node{Role: role, Name: name, Text: text, Do: func(string) { do() }}
}

// Add leaves out the children that are nil.
func (n *Node) Add(children ...*Node) *Node {
	for _, child := range children {
		if child != nil {
			n.Children = append(n.Children, child)
		}
	}
	return n
}

// Walk goes through the node and its descendants in order, and says of each whether it shows.
func (n *Node) Walk() iter.Seq2[*Node, bool] {
	return func(yield func(*Node, bool) bool) { n.walk(true, yield) }
}

func (n *Node) walk(shows bool, yield func(*Node, bool) bool) bool {
	if n == nil {
		return true
	}
	shows = shows && !n.Hidden
	return yield(n, shows) && !slices.ContainsFunc(n.Children, func(child *Node) bool { return !child.walk(shows, yield) })
}

// All lists the nodes with a role, hidden or not.
func (n *Node) All(role Role) (found []*Node) {
	for node := range n.Walk() {
		if node.Role == role {
			found = append(found, node)
		}
	}
	return found
}

// Shown lists the nodes with a role that show.
func (n *Node) Shown(role Role) (found []*Node) {
	for node, shows := range n.Walk() {
		if shows && node.Role == role {
			found = append(found, node)
		}
	}
	return found
}

// First is the first of All, with the name if one is given, or else nil.
func (n *Node) First(role Role, name ...string) *Node {
	for node := range n.Walk() {
		if node.Role == role && (len(name) == 0 || node.Name == name[0]) {
			return node
		}
	}
	return nil
}

// Says is the text of a node that may be nil.
func (n *Node) Says() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// Identify gives out the IDs, each made from the roles and names on the way to the node.
func (n *Node) Identify(path string) {
	if n.Do != nil || n.Role == Column {
		hash := fnv.New64a()
		hash.Write([]byte(path))
		n.ID = fmt.Sprintf("c%x", hash.Sum64())
	}
	seen := map[string]int{}
	for _, child := range n.Children {
		step := fmt.Sprintf("/%s%q", child.Role, child.Name)
		seen[step]++
		child.Identify(fmt.Sprint(path, step, seen[step]))
	}
}

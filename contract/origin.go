package contract

import "github.com/koder-dev/koder-audit/geometry"

// Origins means that sessions answer AskLocators, AskSheet, AskMarkup and AskResource. With these, the engine leads a
// finding back to the user's own files.
const Origins Capability = "origins"

// AskLocators gives, for each node, the steps that find its element and no other. There are none if nothing does.
var AskLocators = Probe[[]geometry.NodeID, [][]LocatorStep]{Name: "locators", Needs: Origins}

// LocatorStep is one call of a Playwright locator. It searches within what the step before it found.
type LocatorStep struct {
	// By is "testId", "role", "label", "placeholder", "altText", "title" or "text". For "frame", Value is a selector.
	By    string `json:"by"`
	Value string `json:"value"`
	// Name is the accessible name that goes with a role, if one is needed.
	Name string `json:"name,omitempty"`
	// Exact is set when a part of the text, in any letter case, would find other elements too.
	Exact bool `json:"exact,omitempty"`
}

// AskSheet gives the stylesheet that decides a property of a node. The answer is empty if none does.
var AskSheet = Probe[SheetQuestion, Sheet]{Name: "sheet", Needs: Origins}

// SheetQuestion names a Declaration by its node and its Property.
type SheetQuestion struct {
	Node     geometry.NodeID `json:"node"`
	Property string          `json:"property"`
}

// Sheet is a stylesheet, whether a file, a style element or a script holds it.
type Sheet struct {
	Text string `json:"text"`
	// Line and Column give the start of the declaration in Text. They start at 1, and a column is a UTF-16 unit.
	Line   int `json:"line"`
	Column int `json:"column"`
	// URL is that of the file, or of the document for a sheet that has no file.
	URL string `json:"url"`
	// Linked is set when Text is the whole of the file at URL.
	Linked bool `json:"linked,omitempty"`
	// Module is the path from which a development server says that it made the sheet.
	Module string `json:"module,omitempty"`
}

// AskResource fetches a file as the page would: with its login, and within what Target.Offline allows.
var AskResource = Probe[ResourceQuestion, Resource]{Name: "resource", Needs: Origins}

// ResourceQuestion asks for a file of at most MaxBytes.
type ResourceQuestion struct {
	URL      string `json:"url"`
	MaxBytes int    `json:"maxBytes"`
}

// Resource is empty if the file could not be had, or is too large.
type Resource struct {
	Text string `json:"text"`
	// SourceMap is the value of the header of that name.
	SourceMap string `json:"sourceMap,omitempty"`
}

// AskMarkup says what the page knows of how a node's element was written.
var AskMarkup = Probe[geometry.NodeID, Markup]{Name: "markup", Needs: Origins}

// Markup describes an element, and the components that made it.
type Markup struct {
	// URL is that of the element's document, and Scripts are those of the scripts that it has loaded.
	URL     string   `json:"url"`
	Scripts []string `json:"scripts,omitempty"`
	// Elements holds the element, and then its nearest ancestors.
	Elements []Element `json:"elements"`
	// Alike places it among the elements of its document with the same tag, id and class. It is zero in a shadow root.
	Alike Rank `json:"alike,omitzero"`
	// Framework is "react", "vue" or "svelte", if one of these is known to have made it.
	Framework string `json:"framework,omitempty"`
	// Uses starts with the element's own tag. Each later one is the tag of the component that holds the one before.
	Uses []Use `json:"uses,omitempty"`
	// OfAncestor is set when the framework has lost track of the element, and Uses are those of its nearest known ancestor.
	OfAncestor bool `json:"ofAncestor,omitempty"`
}

// Element is an element as it is now.
type Element struct {
	Tag        string            `json:"tag"`
	Attributes map[string]string `json:"attributes,omitempty"`
	// Text is the start of the text that it holds, with white space collapsed.
	Text string `json:"text,omitempty"`
	// HasOwnText is set if some of that text is not in a child element.
	HasOwnText bool `json:"hasOwnText,omitempty"`
	// Siblings places it among its parent's children with the same tag and class.
	Siblings Rank `json:"siblings,omitzero"`
}

// Rank is a position in a list. Index starts at 0.
type Rank struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// Use is one tag in a component's markup. A framework keeps only some of these facts, and fewer in a build.
type Use struct {
	// Props holds what the tag was given. A value that is not a string is nil.
	Props map[string]*string `json:"props"`
	// File is the source file that holds the tag. Line and Column start at 1, and are 0 when unknown.
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	// Stack is the stack trace from when the tag was evaluated.
	Stack string `json:"stack,omitempty"`
	// Code is the text of the function of the component that holds the tag.
	Code string `json:"code,omitempty"`
}

package contract

import "github.com/koder-dev/koder-audit/geometry"

// Restyling means that sessions answer FindNodes, AskStyles, AskMovement and Restyle.
const Restyling Capability = "restyling"

// FindNodes gives the node that each selector of a Detail finds, or geometry.Screen if the tree has none.
var FindNodes = Probe[[]string, []geometry.NodeID]{Name: "findNodes", Needs: Restyling}

// AskStyles gives the Style of each node.
var AskStyles = Probe[StyleQuestion, []Style]{Name: "styles", Needs: Restyling}

// StyleQuestion names elements or pseudo-elements, and longhand properties.
type StyleQuestion struct {
	Nodes      []geometry.NodeID `json:"nodes"`
	Properties []string          `json:"properties"`
}

// Style is how one node is styled.
type Style struct {
	// Selector is as in a Detail, and Pseudo is such as "::before".
	Selector string `json:"selector"`
	Pseudo   string `json:"pseudo,omitempty"`
	Tag      string `json:"tag"`
	// Computed has a value for each property. Declared has those that the author has set on the node itself.
	Computed map[string]string   `json:"computed"`
	Declared map[string]Declared `json:"declared"`
}

// Declared is the declaration that wins a property.
type Declared struct {
	// Value is as the browser writes it, and Resolved is that with its custom properties filled in.
	Value     string `json:"value"`
	Resolved  string `json:"resolved"`
	Important bool   `json:"important,omitempty"`
	// Rule is nil for a style attribute.
	Rule *StyleRule `json:"rule,omitempty"`
}

// StyleRule is a rule of a stylesheet.
type StyleRule struct {
	// Key finds it again, in another load and on another page with the same stylesheet.
	Key string `json:"key"`
	// Sheet is equal for the rules of one stylesheet.
	Sheet    int    `json:"sheet"`
	Selector string `json:"selector"`
	// Within is the selector of the shadow host or frame whose styles have it. It is empty for a rule of the page itself.
	Within string `json:"within,omitempty"`
	// Class is set if the selector tests nothing but that one class.
	Class string `json:"class,omitempty"`
	// Layer is the name of its innermost cascade layer.
	Layer string `json:"layer,omitempty"`
	// Conditional is set if it lies in a media or container query.
	Conditional bool `json:"conditional,omitempty"`
	// Matches counts the elements that it selects. It is 0 if that is not known.
	Matches int `json:"matches,omitempty"`
}

// StyleChange adds one rule to a page.
type StyleChange struct {
	// Rule is its CSS text, which may be an @media rule.
	Rule string `json:"rule"`
	// After is the key of the rule that it follows. With AtEnd, it goes at the end of that rule's stylesheet.
	After string `json:"after,omitempty"`
	AtEnd bool   `json:"atEnd,omitempty"`
	// With no After, it follows all the stylesheets of the document or shadow root that holds this selector's element.
	Element string `json:"element,omitempty"`
}

// AskMovement makes each change by itself and takes it back, with no time for scripts to react. For each, it gives the
// furthest that an edge of one of the nodes moved.
var AskMovement = Probe[MovementQuestion, []float64]{Name: "movement", Needs: Restyling}

// MovementQuestion lists the changes to try, and the nodes to watch.
type MovementQuestion struct {
	Changes []StyleChange     `json:"changes"`
	Nodes   []geometry.NodeID `json:"nodes"`
}

// Restyle has each later Measure show the page with these changes, in place of any earlier ones. Unlike other probes, it
// may come before the first Measure, and lasts for the session. Measure fails if a change has no place in the page.
var Restyle = Probe[RestyleOrder, struct{}]{Name: "restyle", Needs: Restyling}

// RestyleOrder says how the page is to be shown from now on.
type RestyleOrder struct {
	Changes []StyleChange `json:"changes"`
	// Resize has the page resized for another cell, even where only a new load would be sure to give a visitor's layout.
	// The caller then has to check the layout, and can ask for a load with Experimenter.Reset.
	Resize bool `json:"resize,omitempty"`
}

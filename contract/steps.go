package contract

import (
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/matrix"
)

// Step is one thing that a user does, or waits for, on the way to a layout state.
type Step struct {
	Action Action
	// The element is found by Selector, or by Role and Name, or by Name alone. Press needs none.
	Selector, Role, Name string
	// Value is the text for Fill, the option for Select, and the key for Press, such as "Escape" or "Shift+Tab".
	Value string
	// Rows limits the step to the viewports with these IDs or of these devices. Empty means all.
	Rows []string
	// Optional skips the step if its element is missing.
	Optional bool
	// Cautious forbids the step to submit a form, send data or leave the page.
	Cautious bool
	// Label says where the user wrote the step, for an error: "koder.toml:12: step 2".
	Label string
}

// Action is what a Step does.
type Action string

// The actions. Click is a tap on a mobile viewport.
const (
	Click       Action = "click"
	Fill        Action = "fill"
	Select      Action = "select"
	Focus       Action = "focus"
	Hover       Action = "hover"
	Press       Action = "press"
	WaitFor     Action = "wait-for"
	WaitForGone Action = "wait-for-gone"
)

// InRows reports whether a list of viewport IDs and devices, which may be empty for all, includes the viewport.
func InRows(names []string, viewport matrix.Viewport) bool {
	return len(names) == 0 || slices.Contains(names, viewport.ID) || slices.Contains(names, string(viewport.Device))
}

// String leaves out what is typed, which may be a secret.
func (s Step) String() string {
	switch {
	case s.Action == Press:
		return "press " + s.Value
	case s.Selector != "":
		return fmt.Sprintf("%s %s", s.Action, s.Selector)
	case s.Name == "":
		return fmt.Sprintf("%s %s", s.Action, s.Role)
	case s.Role == "":
		return fmt.Sprintf("%s %q", s.Action, s.Name)
	}
	return fmt.Sprintf("%s %s %q", s.Action, s.Role, s.Name)
}

// Credentials make a visitor a logged-in one. A renderer gives them to the target's own origin and to no other.
type Credentials struct {
	Headers map[string]string
	Cookies []Cookie
	// LocalStorage and SessionStorage are put in place before the page's scripts run.
	LocalStorage, SessionStorage map[string]string
	// IndexedDB is empty, or the JSON of an origin's "indexedDB" in a storage state of Playwright's. It needs Databases.
	IndexedDB string
}

// Cookie is one cookie of the target's host.
type Cookie struct {
	Name, Value string
	// Path is "/" when empty.
	Path             string
	Secure, HTTPOnly bool
}

// Empty reports whether there is nothing to log in with.
func (c Credentials) Empty() bool {
	return len(c.Headers)+len(c.Cookies)+len(c.LocalStorage)+len(c.SessionStorage)+len(c.IndexedDB) == 0
}

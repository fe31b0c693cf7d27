package mcpserver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
)

// Request is one audit. What it leaves empty is as the server's flags and koder.toml have it.
type Request struct {
	Target                          string
	Viewports, Categories, Variants []string
	Discover                        *bool
	// State names one of koder.toml, and Steps follow its own. With either, no other state of koder.toml is audited.
	State string
	Steps []contract.Step
	// SkipFixes leaves out the experiments.
	SkipFixes bool
}

type auditInput struct {
	Target     string      `json:"target" jsonschema:"A URL such as http://localhost:5173/orders, an HTML file, a route of a built app such as dist/orders, or a small site's folder. Paths start from the server's folder."`
	Viewports  []string    `json:"viewports,omitempty" jsonschema:"Names, or sizes such as 500x800. Fewer are faster. The default is the project's own choice, or else all."`
	Categories []string    `json:"categories,omitempty" jsonschema:"The letters of the categories to check. The default is A to F."`
	Variants   []string    `json:"variants,omitempty" jsonschema:"Also check the page as a visitor's language or settings would change it."`
	Discover   *bool       `json:"discover,omitempty" jsonschema:"Also open each menu, popover, disclosure and tab, and audit it. Slower."`
	State      string      `json:"state,omitempty" jsonschema:"Audit the page as it loads and in this state of koder.toml, and in no other."`
	Steps      []stepInput `json:"steps,omitempty" jsonschema:"Audit the page as it loads and after these steps, which may open a menu or a dialog. End with wait-for to be sure that it opened."`
	Fixes      *bool       `json:"fixes,omitempty" jsonschema:"Set to false for a quicker check, in which no cause is proved and no fix is tried."`
	Pictures   int         `json:"pictures,omitempty" jsonschema:"Attach a cropped picture of each of the first so many problems. The default is 0."`
	Limit      int         `json:"limit,omitempty" jsonschema:"How many problems to describe. The default is 10. The rest are counted."`
}

type stepInput struct {
	Action   contract.Action `json:"action"`
	Selector string          `json:"selector,omitempty" jsonschema:"A CSS selector. Give this, or a role and a name."`
	Role     string          `json:"role,omitempty" jsonschema:"An ARIA role, such as button."`
	Name     string          `json:"name,omitempty" jsonschema:"The element's accessible name."`
	Value    string          `json:"value,omitempty" jsonschema:"The text for fill, the option for select, or the key for press."`
}

var actions = []contract.Action{
	contract.Click, contract.Fill, contract.Select, contract.Focus, contract.Hover, contract.Press, contract.WaitFor, contract.WaitForGone,
}

func (in auditInput) request(limits Limits) (request Request, err error) {
	request = Request{
		Viewports: in.Viewports, Categories: in.Categories, Variants: in.Variants, Discover: in.Discover,
		State: strings.TrimSpace(in.State), SkipFixes: in.Fixes != nil && !*in.Fixes,
	}
	if request.Target, err = limits.check(in.Target); err != nil {
		return request, err
	}
	for i, given := range in.Steps {
		step := contract.Step{
			Action: given.Action, Selector: strings.TrimSpace(given.Selector), Role: strings.ToLower(strings.TrimSpace(given.Role)),
			Name: given.Name, Value: given.Value, Label: fmt.Sprintf("step %d", i+1),
		}
		if mistake := mistakeIn(step); mistake != "" {
			return request, fmt.Errorf("%s (%s) %s", step.Label, step.Action, mistake)
		}
		// A cautious step hardly waits for its element, and waiting sends nothing.
		step.Cautious = !limits.Submit && step.Action != contract.WaitFor && step.Action != contract.WaitForGone
		request.Steps = append(request.Steps, step)
	}
	return request, nil
}

func mistakeIn(step contract.Step) string {
	switch {
	case step.Selector != "" && step.Role+step.Name != "":
		return "has both a selector and a role or name: keep one way to find the element"
	case step.Selector+step.Role+step.Name == "" && step.Action != contract.Press:
		return "names no element: give a selector, or a role and a name"
	case step.Value == "" && (step.Action == contract.Press || step.Action == contract.Select):
		return "needs a value"
	case step.Value != "" && !slices.Contains([]contract.Action{contract.Fill, contract.Select, contract.Press}, step.Action):
		return "takes no value: only fill, select and press do"
	}
	return ""
}

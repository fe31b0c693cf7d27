package chromium

import (
	"context"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"

	"github.com/koder-dev/koder-audit/contract"
)

// mostOffered is enough to find a shown element, and to say that there are several.
const mostOffered = 50

type accessibleNode struct {
	Ignored bool              `json:"ignored"`
	Role    accessibleValue   `json:"role"`
	Name    accessibleValue   `json:"name"`
	Backend cdp.BackendNodeID `json:"backendDOMNodeId"`
}

type accessibleValue struct {
	Value string `json:"value"`
}

// browserRoles are the browser's names for the roles that it does not call as ARIA does.
var browserRoles = map[string][]string{"img": {"image"}, "button": {"disclosuretriangle", "disclosuretrianglegrouped"}}

// offerByRole hands page/steps.js the elements with the step's role and name, as the browser computes them for a
// screen reader. Letter case does not count, and a part of a name will do when no whole one does.
func (s *session) offerByRole(ctx context.Context, step contract.Step) error {
	page, err := s.tab.evaluate(ctx, false, "document")
	if err != nil {
		return err
	}
	var tree struct {
		Nodes []accessibleNode `json:"nodes"`
	}
	if err := s.tab.target.Call(ctx, accessibility.CommandQueryAXTree, accessibility.QueryAXTreeParams{ObjectID: page.ObjectID}, &tree); err != nil {
		return err
	}
	var whole, partial []cdp.BackendNodeID
	role, wanted := tidy(step.Role), tidy(step.Name)
	for _, node := range tree.Nodes {
		own := strings.ToLower(node.Role.Value)
		switch name := tidy(node.Name.Value); {
		case node.Ignored || node.Backend == 0 || own == "rootwebarea" || role != "" && own != role && !slices.Contains(browserRoles[role], own):
		case wanted == "" || name == wanted:
			whole = append(whole, node.Backend)
		case strings.Contains(name, wanted):
			partial = append(partial, node.Backend)
		}
	}
	if whole == nil {
		whole = partial
	}
	for _, node := range whole[:min(len(whole), mostOffered)] {
		// A node that has left the page since is not offered, and the step looks again.
		if found, err := ask(ctx, s.tab, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: node, ExecutionContextID: s.tab.world}); err == nil {
			_ = send(ctx, s.tab, runtime.CallFunctionOn, runtime.CallFunctionOnParams{ObjectID: found.Object.ObjectID, FunctionDeclaration: "function () { koder.offer(this); }"})
		}
	}
	return nil
}

func tidy(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

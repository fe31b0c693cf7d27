package origin

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// Locators gives, for each node, the Playwright locator that finds its element and no other, or "".
func (p Page) Locators(ctx context.Context, nodes []geometry.NodeID) []string {
	locators := make([]string, len(nodes))
	if !p.able || len(nodes) == 0 {
		return locators
	}
	found, err := contract.AskLocators.Ask(ctx, p.session, nodes)
	if err != nil || len(found) != len(nodes) {
		return locators
	}
	for i, steps := range found {
		locators[i] = p.locator(steps)
	}
	return locators
}

var locatorMethods = map[string]string{
	"testId": "getByTestId", "role": "getByRole", "label": "getByLabel", "placeholder": "getByPlaceholder",
	"altText": "getByAltText", "title": "getByTitle", "text": "getByText", "frame": "frameLocator",
}

func (p Page) locator(steps []contract.LocatorStep) string {
	var calls []string
	for _, step := range steps {
		method := locatorMethods[step.By]
		if method == "" || p.holdsSecret(step.Value) || p.holdsSecret(step.Name) {
			return ""
		}
		arguments, options := quote(step.Value), []string{}
		if step.Name != "" {
			options = append(options, "name: "+quote(step.Name))
		}
		if step.Exact {
			options = append(options, "exact: true")
		}
		if len(options) > 0 {
			arguments += ", { " + strings.Join(options, ", ") + " }"
		}
		calls = append(calls, method+"("+arguments+")")
	}
	return strings.Join(calls, ".")
}

func (p Page) holdsSecret(text string) bool { return p.where.Secrets.Hide(text) != text }

// quote writes a JavaScript string.
func quote(text string) string {
	var quoted strings.Builder
	for _, letter := range text {
		switch {
		case letter == '\'' || letter == '\\':
			quoted.WriteString(`\` + string(letter))
		case !unicode.IsPrint(letter):
			fmt.Fprintf(&quoted, `\u{%x}`, letter)
		default:
			quoted.WriteRune(letter)
		}
	}
	return "'" + quoted.String() + "'"
}

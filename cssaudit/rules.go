package cssaudit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/cssaudit/internal/cascade"
	"github.com/koder-dev/koder-audit/cssaudit/internal/syntax"
)

// rule is one stylesheet check.
type rule struct {
	id         string
	properties []string
	// markers are lower-case strings. A value that breaks the rule must contain at least one.
	markers []string
	// classes is set if the rule also judges the utility classes for heights.
	classes bool
	// check returns nil for an expansion that passes.
	check func(cascade.Expansion) (*violation, error)
}

type violation struct {
	// summary is used when the violation is undecided, and message when it is certain.
	summary, message, hint string
	floor                  *Floor
}

func (r rule) judges(property string) bool { return slices.Contains(r.properties, property) }

// filter selects the properties whose declarations can change a verdict.
func (r rule) filter() func(property string) bool {
	var slots []string
	for _, property := range r.properties {
		slots = append(slots, cascade.Slot(property))
	}
	return func(property string) bool {
		slot := cascade.Slot(property)
		return cascade.Needs(slot) || slices.Contains(slots, slot)
	}
}

func clampFloorRule(extra []string) rule {
	properties := []string{"width", "inline-size"}
	for _, property := range extra {
		if !strings.HasPrefix(property, "--") {
			property = strings.ToLower(property)
		}
		properties = append(properties, property)
	}
	return rule{id: "clamp-floor", properties: properties, markers: []string{"clamp(", "max("}, check: checkFloor}
}

func checkFloor(expansion cascade.Expansion) (*violation, error) {
	floor, stuck, err := stuckFloor(expansion.Tokens, expansion.Sizes)
	if !stuck {
		return nil, err
	}
	message := floor.Message(Env{Width: expansion.Sizes.Width, Height: expansion.Sizes.Height})
	return &violation{summary: "the floor wins", message: message, hint: floor.Hint(), floor: &floor}, nil
}

func staticVHRule() rule {
	return rule{id: "static-vh", properties: []string{"height", "block-size"}, markers: []string{"vh"}, classes: true, check: checkStaticVH}
}

func checkStaticVH(expansion cascade.Expansion) (*violation, error) {
	static, err := isStaticVH(expansion.Tokens)
	if !static {
		return nil, err
	}
	// calc(var(--vh, 1vh) * 100) is the usual way to let a script fix this bug.
	if expansion.Unset != "" && slices.ContainsFunc(expansion.Tokens, isOneVH) {
		return nil, fmt.Errorf("the height is 100vh unless a script sets %s", expansion.Unset)
	}
	return &violation{
		summary: "the height is 100vh",
		message: "the height is 100vh, which does not shrink when a phone's URL bar shows, so the bottom of the box is hidden",
		hint:    StaticVHHint,
	}, nil
}

func isOneVH(token syntax.Token) bool {
	value, unit, _ := token.Quantity()
	return value == 1 && unit == "vh"
}

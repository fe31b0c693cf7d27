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
	// marks are lower-case text of which a faulty value must hold at least one.
	marks []string
	// check gives nil for a reading that passes.
	check func(cascade.Reading) (*fault, error)
}

type fault struct {
	// summary is all that is said of a fault that may not be there, and message is said of one that is.
	summary, message, hint string
	floor                  *Floor
}

func (r rule) judges(property string) bool { return slices.Contains(r.properties, property) }

// filter tells the properties whose declarations can change a verdict.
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

func clampFloorRule(further []string) rule {
	properties := []string{"width", "inline-size"}
	for _, property := range further {
		if !strings.HasPrefix(property, "--") {
			property = strings.ToLower(property)
		}
		properties = append(properties, property)
	}
	return rule{id: "clamp-floor", properties: properties, marks: []string{"clamp(", "max("}, check: checkFloor}
}

func checkFloor(reading cascade.Reading) (*fault, error) {
	floor, stuck, err := stuckFloor(reading.Tokens, reading.Sizes)
	if !stuck {
		return nil, err
	}
	message := floor.Message(Env{Width: reading.Sizes.Width, Height: reading.Sizes.Height})
	return &fault{summary: "the floor wins", message: message, hint: floor.Hint(), floor: &floor}, nil
}

func staticVHRule() rule {
	return rule{id: "static-vh", properties: []string{"height", "block-size"}, marks: []string{"vh"}, check: checkStaticVH}
}

func checkStaticVH(reading cascade.Reading) (*fault, error) {
	static, err := isStaticVH(reading.Tokens)
	if !static {
		return nil, err
	}
	// calc(var(--vh, 1vh) * 100) is the usual way to let a script fix this very fault.
	if reading.Unset != "" && slices.ContainsFunc(reading.Tokens, isOneVH) {
		return nil, fmt.Errorf("the height is 100vh unless a script sets %s", reading.Unset)
	}
	return &fault{
		summary: "the height is 100vh",
		message: "the height is 100vh, which does not shrink when a phone's URL bar shows, so the bottom of the box is hidden",
		hint:    StaticVHHint,
	}, nil
}

func isOneVH(token syntax.Token) bool {
	value, unit, _ := token.Quantity()
	return value == 1 && unit == "vh"
}

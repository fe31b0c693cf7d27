package storybook_test

import (
	"testing"

	"github.com/koder-dev/koder-audit/internal/engine/storybook"
	"github.com/koder-dev/koder-audit/internal/protocol/stories"
)

func TestAViewportIsReadAsStorybookReadsIt(t *testing.T) {
	defined := map[string]stories.Viewport{
		"tablet": {Width: "700", Height: "900"}, "ems": {Width: "70em", Height: "100%"}, "fluid": {Width: "100%", Height: "500px"},
		"sum": {Width: "calc(100% - 2px)", Height: "500px"},
	}
	for choice, want := range map[stories.Choice]string{
		{Name: "mobile1"}: "320x568 phone", {Name: "mobile2", Rotated: true}: "896x414 phone", {Name: "tablet"}: "700x900 desktop",
		{Name: "ems"}: "1120x800 desktop", {Name: "500-600"}: "500x600 phone",
		{Name: "fluid"}: "none", {Name: "100pct-100pct"}: "none", {Name: "responsive"}: "none", {Name: "reset"}: "none", {}: "none",
		{Name: "sum"}: "unknown", {Name: "iphone6"}: "unknown",
	} {
		viewport, found, err := storybook.Viewport(stories.Settings{Story: &choice, Project: &stories.Choice{Name: "desktop"}, Viewports: defined}, false)
		got := viewport.ID + " " + string(viewport.Device)
		if err != nil {
			got = "unknown"
		} else if !found {
			got = "none"
		}
		if got != want {
			t.Errorf("%+v: got %s, want %s", choice, got, want)
		}
	}
}

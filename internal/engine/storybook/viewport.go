// Package storybook reads a story's settings as Storybook does, and tells a story that shows nothing.
package storybook

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/internal/protocol/stories"
	"github.com/koder-dev/koder-audit/matrix"
)

// builtIn are the viewports that a project has without defining any.
var builtIn = map[string]stories.Viewport{
	"mobile1": {Width: "320px", Height: "568px", Type: "mobile"},
	"mobile2": {Width: "414px", Height: "896px", Type: "mobile"},
	"tablet":  {Width: "834px", Height: "1112px", Type: "tablet"},
	"desktop": {Width: "1280px", Height: "1024px", Type: "desktop"},
}

var devices = map[string]matrix.Device{"mobile": matrix.Phone, "tablet": matrix.Tablet, "desktop": matrix.Desktop}

var (
	// Storybook 10 takes a size, such as 500-600 or 40em-100pct, in place of a name.
	sizeAsName = regexp.MustCompile(`^(\d+[a-z]*)-(\d+[a-z]*)$`)
	length     = regexp.MustCompile(`^(\d*\.?\d+)(px|r?em|%|pct|[dsl]?v[wh])?$`)
)

const (
	emSize = 16
	// windowHeight is what a height in percent is a share of.
	windowHeight = 800
)

// Viewport gives the one viewport that a story is meant for, if there is one. The project's is only a default, which
// gives way if the user has chosen viewports. The error is for a viewport whose size is not known.
func Viewport(settings stories.Settings, userChose bool) (viewport matrix.Viewport, found bool, err error) {
	choice := settings.Story
	if choice == nil && !userChose {
		choice = settings.Project
	}
	if choice == nil {
		return viewport, false, nil
	}
	defined, known := settings.Viewports[choice.Name]
	if !known {
		defined, known = builtIn[choice.Name]
	}
	if size := sizeAsName.FindStringSubmatch(choice.Name); !known && size != nil {
		defined, known = stories.Viewport{Width: size[1], Height: size[2]}, true
	}
	if !known && (choice.Name == "" || choice.Name == "reset" || choice.Name == "responsive") {
		return viewport, false, nil
	} else if !known {
		return viewport, false, fmt.Errorf("its viewport %q is not among those that the Storybook defines", choice.Name)
	}
	if choice.Rotated {
		defined.Width, defined.Height = defined.Height, defined.Width
	}
	width, followsWindow := pixels(defined.Width)
	if followsWindow {
		return viewport, false, nil
	}
	height, _ := pixels(defined.Height)
	if viewport, err = matrix.ParseViewport(fmt.Sprintf("%dx%d", width, height)); err != nil {
		return viewport, false, fmt.Errorf("its viewport %q has no size that the audit can use", choice.Name)
	}
	if device, named := devices[defined.Type]; named {
		viewport.Device = device
	}
	return viewport, true, nil
}

// pixels is 0 for what is not a plain length.
func pixels(css string) (size int, followsWindow bool) {
	match := length.FindStringSubmatch(strings.ToLower(strings.TrimSpace(css)))
	if match == nil {
		return 0, false
	}
	number, _ := strconv.ParseFloat(match[1], 64)
	switch match[2] {
	case "", "px":
	case "em", "rem":
		number *= emSize
	default:
		number, followsWindow = number*windowHeight/100, true
	}
	return int(math.Round(number)), followsWindow
}

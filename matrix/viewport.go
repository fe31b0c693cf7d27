// Package matrix says where a surface is judged: the viewports, the chrome states, the plan of cells and the
// moments at which animations are sampled.
package matrix

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Device is the kind of machine that a viewport represents.
type Device string

// Phones and tablets are mobile, touch devices. A terminal's lengths are columns and lines.
const (
	Phone    Device = "phone"
	Tablet   Device = "tablet"
	Desktop  Device = "desktop"
	Terminal Device = "terminal"
)

// Devices returns every kind.
func Devices() []Device { return []Device{Phone, Tablet, Desktop, Terminal} }

// Viewport is a screen size and a device type.
type Viewport struct {
	ID            string
	Width, Height int
	Device        Device
}

const (
	compactBelow  = 600
	terminalLines = 24
	minSide       = 100
	maxSide       = 10_000
)

// Mobile reports whether the device is driven by touch and honours the viewport meta tag.
func (v Viewport) Mobile() bool { return v.Device == Phone || v.Device == Tablet }

// Compact reports whether the viewport is narrower than 600.
func (v Viewport) Compact() bool { return v.Width < compactBelow }

// Landscape reports whether the viewport is wider than it is tall.
func (v Viewport) Landscape() bool { return v.Width > v.Height }

// Viewports returns the eight standard viewports.
func Viewports() []Viewport {
	return []Viewport{
		{"phone-360", 360, 800, Phone},
		{"phone-390", 390, 844, Phone},
		{"phone-412", 412, 915, Phone},
		{"phone-360l", 800, 360, Phone},
		{"tablet-768", 768, 1024, Tablet},
		{"tablet-768l", 1024, 768, Tablet},
		{"desktop-1280", 1280, 800, Desktop},
		{"desktop-1920", 1920, 1080, Desktop},
	}
}

// Terminals returns the four standard viewports of a terminal.
func Terminals() []Viewport {
	return []Viewport{terminal(40), terminal(60), terminal(80), terminal(120)}
}

func terminal(columns int) Viewport {
	return Viewport{fmt.Sprintf("terminal-%d", columns), columns, terminalLines, Terminal}
}

var (
	sizePattern     = regexp.MustCompile(`^(\d{1,9})\s*[x×]\s*(\d{1,9})$`)
	terminalPattern = regexp.MustCompile(`^terminal-([1-9]\d{1,2})$`)
)

// ParseViewport reads a standard viewport's name, terminal-COLUMNS, or WxH, which is a phone when compact and a desktop otherwise.
func ParseViewport(text string) (Viewport, error) {
	name := strings.ToLower(strings.TrimSpace(text))
	var names []string
	for _, viewport := range Viewports() {
		if viewport.ID == name {
			return viewport, nil
		}
		names = append(names, viewport.ID)
	}
	if match := terminalPattern.FindStringSubmatch(name); match != nil {
		columns, _ := strconv.Atoi(match[1])
		return terminal(columns), nil
	}
	size := sizePattern.FindStringSubmatch(name)
	if size == nil {
		return Viewport{}, fmt.Errorf("unknown viewport %q: use a size such as 500x800, or one of %s", text, strings.Join(names, ", "))
	}
	width, _ := strconv.Atoi(size[1])
	height, _ := strconv.Atoi(size[2])
	if min(width, height) < minSide || max(width, height) > maxSide {
		return Viewport{}, fmt.Errorf("viewport %q is out of range: keep each side between %d and %d", text, minSide, maxSide)
	}
	viewport := Viewport{ID: fmt.Sprintf("%dx%d", width, height), Width: width, Height: height, Device: Desktop}
	if viewport.Compact() {
		viewport.Device = Phone
	}
	return viewport, nil
}

package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"strings"

	"golang.org/x/image/draw"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// The HTML report's legend has these colours too.
var (
	culpritColour    = color.NRGBA{230, 0, 126, 255}
	overshootColour  = color.NRGBA{220, 38, 38, 255}
	chromeColour     = color.NRGBA{15, 23, 42, 170}
	bezelColour      = color.NRGBA{15, 23, 42, 255}
	backgroundColour = color.NRGBA{226, 232, 240, 255}
	// offscreenTint fades what is off the screen.
	offscreenTint = color.NRGBA{226, 232, 240, 150}
)

const (
	maxWidth = 1000
	// margin surrounds the screen, in pixels of the picture.
	margin = 18
	// maxOffscreen is how much of the off-screen area is drawn, as a share of the screen's shorter side.
	maxOffscreen = 0.4
)

// Draw returns nil if the renderer's pixels cannot be read.
func (s *Capture) Draw() *report.Picture {
	device, visible := s.device()
	reach := maxOffscreen * min(device.Width(), device.Height())
	area := device
	if over := s.overshoot(); !over.Empty() {
		area = device.Union(over).Intersect(grow(device, reach))
	}
	scale := min(float64(s.cell.Viewport.Width)/device.Width(), (maxWidth-2*margin)/area.Width())
	c := newCanvas(grow(area, margin/scale), scale)
	c.fill(c.Rect, backgroundColour)
	if err := s.drawSurface(c); err != nil {
		return nil
	}
	c.around(c.pixels(s.photo.Screen), c.Rect, offscreenTint)
	s.drawChrome(c, c.pixels(device), c.pixels(visible))
	if s.repaired {
		s.drawRepaired(c)
	} else {
		s.drawFinding(c)
	}
	var file bytes.Buffer
	if err := png.Encode(&file, c.RGBA); err != nil {
		return nil
	}
	return &report.Picture{PNG: file.Bytes(), Wireframe: s.wireframe != nil, Focus: c.pixels(s.focus(c))}
}

// focus is the overshoot, or the victim when the rule has none.
func (s *Capture) focus(c *canvas) geometry.Rect {
	if over := s.overshoot(); !over.Empty() {
		pull, _ := c.pullIn(over)
		return over.Shift(pull)
	}
	return s.photo.Nodes[victim].Box
}

func grow(r geometry.Rect, by float64) geometry.Rect {
	return r.Inset(geometry.NewInsets(-by, -by, -by, -by))
}

// device is the whole display, and visible the part of it that no chrome takes.
func (s *Capture) device() (device, visible geometry.Rect) {
	screen, insets := s.photo.Screen, s.cell.Chrome.Insets
	if s.overlay != (geometry.Insets{}) {
		return screen, screen.Inset(s.overlay)
	}
	// The chrome has shrunk the viewport, and a page that is laid out too wide has been zoomed out.
	zoom := screen.Width() / max(1, float64(s.cell.Viewport.Width)-insets.At(geometry.Left)-insets.At(geometry.Right))
	for _, edge := range geometry.Edges {
		insets[edge.Axis][edge.End] *= -zoom
	}
	return screen.Inset(insets), screen
}

func (s *Capture) drawSurface(c *canvas) error {
	for _, each := range s.wireframe {
		box := c.pixels(each.box)
		c.fill(box, each.fill)
		c.around(box.Inset(1), box, each.line)
	}
	if s.wireframe != nil {
		return nil
	}
	pixels, err := png.Decode(bytes.NewReader(s.photo.PNG))
	if err != nil {
		return err
	}
	// The photo may reach past the canvas, so its place is not clamped as a box's is.
	corner := func(x, y float64) image.Point {
		return image.Pt(int(math.Round((x-c.area[geometry.X].Lo)*c.scale)), int(math.Round((y-c.area[geometry.Y].Lo)*c.scale)))
	}
	x, y := s.photo.Area[geometry.X], s.photo.Area[geometry.Y]
	draw.BiLinear.Scale(c.RGBA, image.Rectangle{corner(x.Lo, y.Lo), corner(x.Hi, y.Hi)}, pixels, pixels.Bounds(), draw.Src, nil)
	return nil
}

func (s *Capture) drawChrome(c *canvas, device, visible image.Rectangle) {
	c.around(visible, device, chromeColour)
	c.outline(device, 3, bezelColour)
	if s.cell.Chrome.Kind == matrix.NoChrome {
		return
	}
	bar := image.Rect(device.Min.X, device.Min.Y, device.Max.X, visible.Min.Y)
	if bar.Empty() {
		bar = image.Rect(device.Min.X, visible.Max.Y, device.Max.X, device.Max.Y)
	}
	c.label(strings.ReplaceAll(s.cell.Chrome.ID, "url-bar", "URL bar"), middle(bar), bezelColour)
}

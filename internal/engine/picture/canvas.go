package picture

import (
	"image"
	"image/color"
	"math"
	"sync"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/koder-dev/koder-audit/geometry"
)

// canvas is an image of some area of a surface.
type canvas struct {
	*image.RGBA
	area  geometry.Rect
	scale float64
	face  font.Face
}

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(gobold.TTF)
	return parsed
})

const textSize = 13

func newCanvas(area geometry.Rect, scale float64) *canvas {
	c := &canvas{area: area, scale: scale}
	c.RGBA = image.NewRGBA(c.pixels(area))
	c.face, _ = opentype.NewFace(typeface(), &opentype.FaceOptions{Size: textSize, DPI: 72})
	return c
}

func (c *canvas) pixels(r geometry.Rect) image.Rectangle {
	at := func(axis geometry.Axis, value float64) int {
		// A box may lie millions of pixels away.
		const offCanvas = 100
		return int(math.Round(max(-offCanvas, min((value-c.area[axis].Lo)*c.scale, c.area[axis].Len()*c.scale+offCanvas))))
	}
	x, y := r[geometry.X], r[geometry.Y]
	return image.Rectangle{image.Pt(at(geometry.X, x.Lo), at(geometry.Y, y.Lo)), image.Pt(at(geometry.X, x.Hi), at(geometry.Y, y.Hi))}
}

func (c *canvas) fill(r image.Rectangle, paint color.Color) {
	if paint != nil {
		draw.Draw(c, r, image.NewUniform(paint), image.Point{}, draw.Over)
	}
}

// around fills what lies between two rectangles, one within the other.
func (c *canvas) around(inner, outer image.Rectangle, paint color.Color) {
	c.fill(image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, inner.Min.Y), paint)
	c.fill(image.Rect(outer.Min.X, inner.Max.Y, outer.Max.X, outer.Max.Y), paint)
	c.fill(image.Rect(outer.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y), paint)
	c.fill(image.Rect(inner.Max.X, inner.Min.Y, outer.Max.X, inner.Max.Y), paint)
}

func (c *canvas) outline(r image.Rectangle, width int, paint color.Color) {
	c.around(r, r.Inset(-width), paint)
}

func (c *canvas) tint(r image.Rectangle, paint color.NRGBA) {
	c.fill(r, color.NRGBA{paint.R, paint.G, paint.B, 60})
}

func (c *canvas) hatch(r image.Rectangle, paint color.NRGBA) {
	c.tint(r, paint)
	r = r.Intersect(c.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			// The pale line keeps the stripes visible on a dark or red page.
			if stripe := (x + y) % 9; stripe < 2 {
				c.Set(x, y, paint)
			} else if stripe == 2 {
				c.Set(x, y, color.RGBA{255, 220, 220, 255})
			}
		}
	}
}

// label writes on a tag that is centred on a point, or as near as the canvas allows.
func (c *canvas) label(text string, at image.Point, background color.Color) {
	size := image.Pt(font.MeasureString(c.face, text).Ceil()+12, textSize+8)
	corner := at.Sub(size.Div(2))
	corner.X, corner.Y = max(2, min(corner.X, c.Rect.Max.X-size.X-2)), max(2, min(corner.Y, c.Rect.Max.Y-size.Y-2))
	c.fill(image.Rectangle{corner, corner.Add(size)}, background)
	(&font.Drawer{Dst: c, Src: image.White, Face: c.face, Dot: fixed.P(corner.X+6, corner.Y+textSize+2)}).DrawString(text)
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Size().Div(2)) }

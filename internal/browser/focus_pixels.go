package browser

import (
	"bytes"
	"image"
	"image/png"
	"math"

	"github.com/koder-dev/koder-audit/geometry"
)

// largestChange is the most that two pictures of a screen differ within the areas, in any colour channel, from 0 to 1.
func largestChange(shots [2][]byte, screen geometry.Rect, areas []geometry.Rect) (float64, error) {
	var pictures [2]image.Image
	for i, shot := range shots {
		var err error
		if pictures[i], err = png.Decode(bytes.NewReader(shot)); err != nil {
			return 0, err
		}
	}
	scale := float64(pictures[0].Bounds().Dx()) / screen.Width()
	var largest uint32
	for _, area := range areas {
		// The outermost pixels are shared with what lies beside the area.
		x, y := area[geometry.X], area[geometry.Y]
		inner := image.Rectangle{
			Min: image.Pt(int(math.Ceil(x.Lo*scale))+1, int(math.Ceil(y.Lo*scale))+1), Max: image.Pt(int(x.Hi*scale)-1, int(y.Hi*scale)-1),
		}.Intersect(pictures[0].Bounds()).Intersect(pictures[1].Bounds())
		for row := inner.Min.Y; row < inner.Max.Y; row++ {
			for column := inner.Min.X; column < inner.Max.X; column++ {
				r0, g0, b0, _ := pictures[0].At(column, row).RGBA()
				r1, g1, b1, _ := pictures[1].At(column, row).RGBA()
				largest = max(largest, max(r0, r1)-min(r0, r1), max(g0, g1)-min(g0, g1), max(b0, b1)-min(b0, b1))
			}
		}
	}
	return float64(largest) / math.MaxUint16, nil
}

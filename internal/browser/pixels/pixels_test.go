package pixels_test

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/pixels"
)

type patch struct {
	area image.Rectangle
	grey uint8
}

func TestInkIsCountedWhereItContrasts(t *testing.T) {
	text := patch{image.Rect(0, 0, 10, 4), 0}
	for name, c := range map[string]struct {
		second   patch
		flickers bool
		want     contract.Ink
	}{
		"apart":          {patch{image.Rect(12, 0, 16, 4), 0}, false, contract.Ink{Tried: true, Each: [2]int{40, 16}}},
		"colliding":      {patch{image.Rect(7, 0, 11, 4), 0}, false, contract.Ink{Tried: true, Each: [2]int{40, 16}, Shared: 12, Lost: 12, LostSize: [2]int{3, 4}}},
		"a white cover":  {patch{image.Rect(5, 2, 20, 4), 255}, false, contract.Ink{Tried: true, Each: [2]int{40, 0}, Lost: 10, LostSize: [2]int{5, 2}}},
		"over a flicker": {patch{image.Rect(7, 0, 11, 4), 0}, true, contract.Ink{Each: [2]int{40, 16}, Shared: 12, Lost: 12, LostSize: [2]int{3, 4}}},
	} {
		shots := 0
		got, err := pixels.Measure(2, 56, func(shown ...int) (*image.RGBA, error) {
			shot := image.NewRGBA(image.Rect(0, 0, 20, 4))
			draw.Draw(shot, shot.Rect, image.White, image.Point{}, draw.Src)
			if shots++; c.flickers && shots == 5 {
				shot.Set(19, 0, color.Black)
			}
			for _, i := range shown {
				each := []patch{text, c.second}[i]
				draw.Draw(shot, each.area, image.NewUniform(color.Gray{Y: each.grey}), image.Point{}, draw.Src)
			}
			return shot, nil
		})
		if got != c.want || err != nil {
			t.Errorf("%s: got %+v and %v, want %+v", name, got, err, c.want)
		}
	}
}

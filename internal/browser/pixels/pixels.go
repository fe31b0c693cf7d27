// Package pixels finds the ink of one or two parts of a page, by comparing screenshots with and without them.
package pixels

import (
	"image"

	"github.com/koder-dev/koder-audit/contract"
)

// Camera takes a screenshot in which, of the parts asked about, only those at these positions show. All have one size.
type Camera func(shown ...int) (*image.RGBA, error)

// faded is the share of its own contrast under which ink counts as hidden.
const faded = 0.25

// Measure takes as few screenshots as the answer needs.
func Measure(parts, minContrast int, camera Camera) (ink contract.Ink, err error) {
	take := func(shown ...int) (shot *image.RGBA) {
		if err == nil {
			shot, err = camera(shown...)
		}
		return shot
	}
	backdrop, first := take(), take(0)
	if err != nil {
		return ink, err
	}
	own := contrasts(backdrop, first)
	ink = contract.Ink{Tried: true, Backdrop: spread(backdrop)}
	ink.Each[0] = count(own, minContrast)
	if parts == 1 || ink.Each[0] == 0 {
		return ink, nil
	}
	second, both := take(1), take(0, 1)
	if err != nil {
		return ink, err
	}
	other, left := contrasts(backdrop, second), contrasts(second, both)
	ink.Each[1] = count(other, minContrast)
	var lost image.Rectangle
	for i, contrast := range own {
		if contrast < minContrast {
			continue
		}
		if other[i] >= minContrast {
			ink.Shared++
		}
		if x, y := i%both.Rect.Dx(), i/both.Rect.Dx(); float64(left[i]) < faded*float64(contrast) {
			ink.Lost, lost = ink.Lost+1, lost.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	ink.LostSize = [2]int{lost.Dx(), lost.Dy()}
	if ink.Shared+ink.Lost > 0 {
		// A video or a canvas behind the parts would pass for their ink.
		if again := take(); err == nil {
			ink.Tried = count(contrasts(backdrop, again), minContrast) == 0
		}
	}
	return ink, err
}

// contrasts has, for each pixel, the largest difference in one channel.
func contrasts(a, b *image.RGBA) []int {
	all := make([]int, len(a.Pix)/4)
	for at := range a.Pix {
		all[at/4] = max(all[at/4], int(max(a.Pix[at], b.Pix[at])-min(a.Pix[at], b.Pix[at])))
	}
	return all
}

func count(contrasts []int, least int) (pixels int) {
	for _, contrast := range contrasts {
		if contrast >= least {
			pixels++
		}
	}
	return pixels
}

func spread(shot *image.RGBA) (widest int) {
	for channel := range 3 {
		low, high := 255, 0
		for at := channel; at < len(shot.Pix); at += 4 {
			low, high = min(low, int(shot.Pix[at])), max(high, int(shot.Pix[at]))
		}
		widest = max(widest, high-low)
	}
	return widest
}

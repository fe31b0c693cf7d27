package geometry

import (
	"cmp"
	"iter"
	"slices"
)

// Overlaps yields each pair of rectangles that share some area, once, with the lower index first.
// The plane is split into bands and each is swept from left to right, so neither a tall column nor a long row of
// rectangles costs a comparison of all pairs.
func Overlaps(rects []Rect) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		bands, bandAt := splitIntoBands(rects)
		for number, band := range bands {
			slices.SortFunc(band, func(a, b int) int { return cmp.Or(cmp.Compare(rects[a][X].Lo, rects[b][X].Lo), a-b) })
			for i, a := range band {
				for _, b := range band[i+1:] {
					if rects[b][X].Lo >= rects[a][X].Hi {
						break
					}
					// A pair may meet in several bands; it belongs to the one where its overlap starts.
					shared := rects[a].Intersect(rects[b])
					if !shared.Empty() && bandAt(shared[Y].Lo) == number && !yield(min(a, b), max(a, b)) {
						return
					}
				}
			}
		}
	}
}

func splitIntoBands(rects []Rect) (bands [][]int, bandAt func(y float64) int) {
	var all Span
	var heights, count float64
	for _, rect := range rects {
		if rect.Empty() {
			continue
		}
		if count == 0 {
			all = rect[Y]
		}
		all = Span{min(all.Lo, rect[Y].Lo), max(all.Hi, rect[Y].Hi)}
		heights += rect.Height()
		count++
	}
	if count < 2 {
		return nil, nil
	}
	height := max(2*heights, all.Len()) / count
	bandAt = func(y float64) int { return int((y - all.Lo) / height) }
	bands = make([][]int, bandAt(all.Hi)+1)
	for i, rect := range rects {
		if rect.Empty() {
			continue
		}
		for band := bandAt(rect[Y].Lo); band <= bandAt(rect[Y].Hi); band++ {
			bands[band] = append(bands[band], i)
		}
	}
	return bands, bandAt
}

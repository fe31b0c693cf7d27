package mcpserver

import (
	"image"
	"testing"
)

func TestTheCropHoldsTheFaultAndStaysInThePicture(t *testing.T) {
	size := image.Pt(1000, 800)
	for focus, want := range map[image.Rectangle]image.Rectangle{
		image.Rect(490, 390, 510, 410):   image.Rect(220, 260, 780, 540),
		image.Rect(0, 0, 10, 10):         image.Rect(0, 0, 560, 280),
		image.Rect(1100, 900, 1100, 900): image.Rect(440, 520, 1000, 800),
		image.Rect(100, 100, 200, 900):   image.Rect(0, 20, 560, 620),
	} {
		if got := window(size, focus); got != want {
			t.Errorf("%v: got %v, want %v", focus, got, want)
		}
	}
}

package mcpserver

import (
	"bytes"
	"image"
	"image/png"
)

// The size of a crop, in pixels. The smallest is as wide as the picture of a phone, which is then cut only above and below.
var (
	minCrop = image.Pt(560, 280)
	maxCrop = image.Pt(800, 600)
)

// surroundings is how much is kept on each side of a fault, which leaves room for its label.
const surroundings = 80

// crop keeps the part of a picture around the focus. It gives the whole picture if there is none.
func crop(file []byte, focus image.Rectangle) []byte {
	whole, err := png.Decode(bytes.NewReader(file))
	cutter, ok := whole.(interface {
		SubImage(image.Rectangle) image.Image
	})
	if err != nil || !ok || focus == (image.Rectangle{}) {
		return file
	}
	var cropped bytes.Buffer
	if err := png.Encode(&cropped, cutter.SubImage(window(whole.Bounds().Size(), focus))); err != nil {
		return file
	}
	return cropped.Bytes()
}

// window is centred on the focus, or as near as the picture's edges allow.
func window(size image.Point, focus image.Rectangle) image.Rectangle {
	span := func(from, to, size, least, most int) (start, end int) {
		from, to = max(0, min(from, size)), max(0, min(to, size))
		length := min(size, most, max(least, to-from+2*surroundings))
		// Of a fault that is too long, the start is kept: its label is there.
		start = max(0, min((from+to-length)/2, from-surroundings, size-length))
		return start, start + length
	}
	left, right := span(focus.Min.X, focus.Max.X, size.X, minCrop.X, maxCrop.X)
	top, bottom := span(focus.Min.Y, focus.Max.Y, size.Y, minCrop.Y, maxCrop.Y)
	return image.Rect(left, top, right, bottom)
}

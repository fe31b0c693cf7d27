package browser

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"math"
	"slices"

	"golang.org/x/image/draw"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/browser/pixels"
)

var contentCapabilities = []contract.Capability{
	contract.TextLines, contract.PaintedEdges, contract.NaturalSizes, contract.Breakpoints, contract.Appearances, contract.Pixels,
}

var _ = answerWith(contract.AskInk, (*visit).ink)

// shownPlace is where page/ink.js has brought a place. Its rectangles are left, right, top and bottom.
type shownPlace struct {
	Area, Viewport [4]float64
	Scroll         geometry.Point
	// MayStayShown is set when the page may fail to hide a part, which then seems to have no ink.
	MayStayShown bool
}

func (v *visit) ink(ctx context.Context, question contract.InkQuestion) (ink contract.Ink, err error) {
	var place shownPlace
	if len(question.Parts) == 0 || len(question.Parts) > 2 {
		return ink, errors.New("a question about ink names one or two parts")
	} else if err := v.tab.Call(ctx, &place, "beginInk", question.Place, question.Parts, v.session.traits.PatchyHighlights); err != nil {
		return ink, err
	}
	defer func() { err = errors.Join(err, v.tab.Call(ctx, nil, "endInk")) }()
	if place.Area[1]-place.Area[0] < 1 || place.Area[3]-place.Area[2] < 1 {
		return ink, nil
	}
	ink, err = pixels.Measure(len(question.Parts), question.MinContrast, func(shown ...int) (*image.RGBA, error) {
		hidden := []contract.Part{}
		for i, part := range question.Parts {
			if !slices.Contains(shown, i) {
				hidden = append(hidden, part)
			}
		}
		if err := v.tab.Call(ctx, nil, "leaveOut", hidden); err != nil {
			return nil, err
		}
		return v.capture(ctx, place)
	})
	if place.MayStayShown && slices.Contains(ink.Each[:len(question.Parts)], 0) {
		ink.Tried = false
	}
	return ink, err
}

// capture has one pixel for each CSS px of the place.
func (v *visit) capture(ctx context.Context, place shownPlace) (*image.RGBA, error) {
	area := image.Rect(int(place.Area[0]), int(place.Area[2]), int(math.Ceil(place.Area[1])), int(math.Ceil(place.Area[3])))
	file, err := v.tab.Screenshot(ctx, geometry.XYWH(float64(area.Min.X), float64(area.Min.Y), float64(area.Dx()), float64(area.Dy())).Shift(place.Scroll), 1)
	if err != nil {
		return nil, err
	}
	shot, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	source := shot.Bounds()
	if !v.session.traits.Phone {
		// Only Chromium crops a screenshot. The others give the viewport.
		scale := float64(source.Dx()) / (place.Viewport[1] - place.Viewport[0])
		scaled := func(length int) int { return int(math.Round(float64(length) * scale)) }
		source = image.Rect(scaled(area.Min.X), scaled(area.Min.Y), scaled(area.Max.X), scaled(area.Max.Y))
	}
	cropped := image.NewRGBA(image.Rectangle{Max: area.Size()})
	draw.ApproxBiLinear.Scale(cropped, cropped.Rect, shot, source, draw.Src, nil)
	return cropped, nil
}

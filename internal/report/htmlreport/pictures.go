package htmlreport

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"html/template"
	"image/png"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/report/display"
)

// maxExtraPictureBytes bounds the pictures beyond each entry's first, so that the report of a large site still opens.
const maxExtraPictureBytes = 32 << 20

type htmlPictures struct {
	Before, After *htmlPicture
	// PictureLeftOut is set when there was no room for them.
	PictureLeftOut bool

	pictured *report.Picture
}

type htmlPicture struct {
	Source              template.HTMLAttr
	Width, Height       int
	Title, Caption, Alt string
}

// pictures chooses among one page's findings, and prefers one that was pictured after its fix too.
func (p *htmlPage) pictures(findings []report.Finding, firstPage bool) (shown htmlPictures) {
	at := slices.IndexFunc(findings, func(f report.Finding) bool { return f.Picture != nil && afterFix(f) != nil })
	if at < 0 {
		at = slices.IndexFunc(findings, func(f report.Finding) bool { return f.Picture != nil })
	}
	if at < 0 {
		return shown
	}
	f := findings[at]
	if !firstPage && !p.hasRoomFor(f.Picture) {
		return htmlPictures{PictureLeftOut: true}
	}
	shown.Before, shown.pictured = p.before(f), f.Picture
	if after := afterFix(f); shown.Before != nil && after != nil && (firstPage || p.hasRoomFor(after)) {
		if shown.After = inline(after); shown.After != nil {
			p.HasAfterPictures = true
			shown.Before.Title, shown.After.Title = "Before", "After the fix"
			shown.After.Alt = fmt.Sprintf("%s of the same place, with the fix applied", mediumOf(after))
		}
	}
	return shown
}

func afterFix(f report.Finding) *report.Picture { return cmp.Or(f.Fix, &report.Fix{}).Picture }

// hasRoomFor takes the picture's size from what is left.
func (p *htmlPage) hasRoomFor(picture *report.Picture) bool {
	if picture == nil || p.extraPictureBytes+len(picture.PNG) > maxExtraPictureBytes {
		return false
	}
	p.extraPictureBytes += len(picture.PNG)
	return true
}

func (p *htmlPage) before(f report.Finding) *htmlPicture {
	shown := inline(f.Picture)
	if shown == nil {
		return nil
	}
	p.HasPictures = true
	cell, page := f.Picture.Cell, p.Grid.names.of(f.Target).Label
	caption := []string{display.Viewport(cell), display.Conditions(cell), display.Amount(cell)}
	if f.Picture.Wireframe {
		caption = append(caption, "wireframe")
	}
	shown.Caption = strings.Join(slices.DeleteFunc(caption, func(part string) bool { return part == "" }), " · ")
	shown.Alt = fmt.Sprintf("%s of %s at %s, with %s outlined: %s",
		mediumOf(f.Picture), page, display.Viewport(cell), cmp.Or(display.Label(f.Element), "the culprit"), f.Message)
	return shown
}

// inline gives nil for a picture that cannot be read.
func inline(picture *report.Picture) *htmlPicture {
	size, err := png.DecodeConfig(bytes.NewReader(picture.PNG))
	if err != nil {
		return nil
	}
	source := `src="data:image/png;base64,` + base64.StdEncoding.EncodeToString(picture.PNG) + `"`
	return &htmlPicture{Source: template.HTMLAttr(source), Width: size.Width, Height: size.Height}
}

func mediumOf(picture *report.Picture) string {
	if picture.Wireframe {
		return "Wireframe"
	}
	return "Screenshot"
}

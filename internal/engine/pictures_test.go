package engine_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/koder-dev/koder-audit/internal/engine"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// areaOf bounds the pixels of one colour in a finding's picture.
func areaOf(t *testing.T, finding report.Finding, paint color.RGBA) (area image.Rectangle) {
	t.Helper()
	if finding.Picture == nil {
		t.Fatalf("%s has no picture", finding.Rule)
	}
	pixels, err := png.Decode(bytes.NewReader(finding.Picture.PNG))
	if err != nil {
		t.Fatal(err)
	}
	for y := range pixels.Bounds().Dy() {
		for x := range pixels.Bounds().Dx() {
			if color.RGBAModel.Convert(pixels.At(x, y)) == paint {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}

var lime, magenta = color.RGBA{0, 255, 0, 255}, color.RGBA{230, 0, 126, 255}

func TestAPictureOutlinesTheCulpritWhereItIsDrawn(t *testing.T) {
	for _, place := range []string{"margin: 3000px 0 0 100px", "margin: 3000px 0 3000px 100px"} {
		page := servePage(t, `<div style="`+place+`; width: 300px; height: 50px; background: lime"></div>`)
		options, folder := optionsFor(t, "phone-360"), t.TempDir()
		options.Pictures, options.Record = true, folder
		finding := audit(t, options, page).Findings[0]
		// The 40 px that cross the edge are hatched, and the outline is 3 px wide.
		drawn, outline := areaOf(t, finding, lime), areaOf(t, finding, magenta)
		if drawn.Size() != image.Pt(260, 50) || outline != image.Rect(drawn.Min.X, drawn.Min.Y, drawn.Max.X+40, drawn.Max.Y).Inset(-3) {
			t.Errorf("with %s, the box is at %v and its outline at %v", place, drawn, outline)
		}

		files, _ := filepath.Glob(filepath.Join(folder, "*"))
		options.Record, options.Renderer.Path = "", "no renderer is needed"
		runner := engine.New(options)
		sketched := runner.Audit(t.Context(), []targets.Page{{Name: files[0], Location: files[0], Recorded: true}}, nil).Findings[0]
		runner.Close()
		if size := areaOf(t, sketched, magenta).Size(); !sketched.Picture.Wireframe || size != outline.Size() {
			t.Errorf("the wireframe's outline is %v", size)
		}
	}
}

func TestAFaultOfContentIsPicturedInItsVariantAndClearOfBars(t *testing.T) {
	page := servePage(t, `<header style="position: sticky; top: 0; height: 480px; background: navy"></header>
		<p style="margin: 3000px 0; width: 20ch; font: bold 24px monospace; background: silver; color: lime; white-space: nowrap">Send it on Monday</p>`)
	options := optionsFor(t, "640x800")
	options.Pictures, options.Audit.Categories, options.Audit.Variants = true, []matrix.Category{matrix.Content}, []matrix.VariantName{matrix.LongText}
	finding := audit(t, options, page).Findings[0]
	text, outline := areaOf(t, finding, lime), areaOf(t, finding, magenta)
	if finding.Rule != "content-spill" || finding.Picture.Cell.Name != matrix.LongText || !text.Overlaps(outline) {
		t.Errorf("%s in %+v has its text at %v and its outline at %v", finding.Rule, finding.Picture.Cell, text, outline)
	}
}

func TestAFaultOfContentIsPicturedOnAPhoneWhoseViewportHasGrown(t *testing.T) {
	page := servePage(t, `<div style="width: 1000px; height: 3000px"></div>
		<p style="margin-bottom: 3000px; width: 10ch; font: bold 24px monospace; background: silver; color: lime; white-space: nowrap">Send it on Monday</p>`)
	options := optionsFor(t, "phone-360")
	options.Pictures, options.Audit.Categories = true, []matrix.Category{matrix.Content}
	finding := audit(t, options, page).Findings[0]
	if text, outline := areaOf(t, finding, lime), areaOf(t, finding, magenta); finding.Rule != "content-spill" || !text.Overlaps(outline) {
		t.Errorf("%s has its text at %v and its outline at %v", finding.Rule, text, outline)
	}
}

func TestStaticVHIsPicturedWithItsBottomPushedOffTheScreenByTheURLBar(t *testing.T) {
	page := servePage(t, `<div style="height: 500px"></div><main style="height: 100vh; margin: 0 40px 500px; background: lime">Welcome</main>`)
	options := optionsFor(t, "phone-360")
	options.Pictures, options.Audit.Categories = true, []matrix.Category{matrix.Overlap}
	finding := audit(t, options, page).Findings[0]
	shown, screen, fault := areaOf(t, finding, lime), areaOf(t, finding, color.RGBA{15, 23, 42, 255}).Inset(3), finding.Picture.Focus
	if finding.Cells[0].Amount != 56 || shown.Min.Y != screen.Min.Y+56 || fault.Min.Y != screen.Max.Y || fault.Dy() != 56 {
		t.Errorf("for %v px, the screen is %v, the box shows in %v, and the fault is marked at %v", finding.Cells[0].Amount, screen, shown, fault)
	}
}

func TestClampFloorHasTheFigureOfEachViewport(t *testing.T) {
	page := servePage(t, `<div data-kds-decorative="true" style="width: clamp(110px, 20vw, 300px); height: 60px; margin: 40px; background: lime"></div>`)
	options := optionsFor(t, "phone-360", "phone-390", "phone-412")
	options.Pictures, options.Audit.Categories = true, []matrix.Category{matrix.Proportion}
	finding := audit(t, options, page).Findings[0]
	var figures []float64
	for _, cell := range finding.Cells {
		figures = append(figures, cell.Amount)
	}
	if !cmp.Equal(figures, []float64{38, 32, 27.6}) || areaOf(t, finding, lime).Dx() != 72 {
		t.Errorf("the figures are %v, and %v of the shape is left unmarked", figures, areaOf(t, finding, lime))
	}
}

func TestTakingPicturesChangesNoFinding(t *testing.T) {
	var fixtures []string
	for _, name := range []string{"chrome/drawer", "chrome/keyboard-overlays", "overflow/right-to-left", "overflow/looping-swell", "reach/cookie-bar", "reach/wide-page-scroller", "shapes/delayed"} {
		fixtures = append(fixtures, filepath.Join("..", "..", "audits", "testdata", name+".html"))
	}
	options := optionsFor(t, "phone-360", "phone-360l", "desktop-1280")
	options.Audit.Categories = nil
	without := audit(t, options, fixtures...)
	wantFailures(t, without)
	options.Pictures = true
	with := audit(t, options, fixtures...)
	if diff := cmp.Diff(without, with, cmpopts.IgnoreFields(report.Finding{}, "Picture")); diff != "" {
		t.Errorf("(-without +with):\n%s", diff)
	}
	for _, finding := range with.Findings {
		if finding.Picture == nil || finding.Picture.Cell != finding.Cells[0] {
			t.Errorf("%s on %s is not pictured in its first cell", finding.Rule, finding.Element.Selector)
		}
	}
}

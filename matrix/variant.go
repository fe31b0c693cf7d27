package matrix

// VariantName names a change to the page, as a visitor's language or settings would make it.
type VariantName string

// The named variants.
const (
	LongText    VariantName = "long-text"
	RightToLeft VariantName = "rtl"
	TextSpacing VariantName = "text-spacing"
	Zoom200     VariantName = "zoom-200"
	Zoom400     VariantName = "zoom-400"
)

// VariantNames returns all five.
func VariantNames() []VariantName {
	return []VariantName{LongText, RightToLeft, TextSpacing, Zoom200, Zoom400}
}

// Criterion is the success criterion of WCAG 2.2 that the variant tests. It is empty if there is none.
func (n VariantName) Criterion() string {
	return map[VariantName]string{TextSpacing: "1.4.12", Zoom200: "1.4.4", Zoom400: "1.4.10"}[n]
}

// Viewport is that of a variant which has one of its own: a 1280×1024 desktop window, as the page sees it when zoomed.
func (n VariantName) Viewport() (viewport Viewport, own bool) {
	switch n {
	case Zoom200:
		return Viewport{"desktop-640", 640, 512, Desktop}, true
	case Zoom400:
		return Viewport{"desktop-320", 320, 256, Desktop}, true
	}
	return Viewport{}, false
}

// Zoom names the variant whose own viewport this is. It is empty for any other viewport.
func (v Viewport) Zoom() VariantName {
	for _, name := range VariantNames() {
		if viewport, own := name.Viewport(); own && viewport == v {
			return name
		}
	}
	return ""
}

// IsRepresentative reports whether the viewport is phone-360 or desktop-1280. Those two stand for all the others in a
// check that depends little on the width.
func (v Viewport) IsRepresentative() bool { return v.ID == "phone-360" || v.ID == "desktop-1280" }

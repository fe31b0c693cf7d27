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

package matrix

import (
	"cmp"
	"fmt"
	"strings"
)

// DefaultState is the layout state of a surface as it opens.
const DefaultState = "default"

// LargeText is the text scale at which scrolling and reachability (E) is checked a second time.
const LargeText = 2.0

// Cell is one situation in which a surface is measured. Reports call it a layout.
type Cell struct {
	Viewport Viewport
	Chrome   Chrome
	// State names the layout state.
	State string
	// TextScale multiplies the user's default font size; 1 is normal.
	TextScale float64
	// VariantName is empty unless the cell has one of the named variants.
	VariantName VariantName
}

// Variant is a change to the user's settings, with which a viewport is measured again. The zero Variant changes nothing.
type Variant struct {
	// TextScale is 0 for text of the normal size.
	TextScale float64 `json:"textScale,omitempty"`
	// Name is empty unless it is one of the named variants. Those do not combine with a text scale.
	Name VariantName `json:"variant,omitempty"`
}

// CellID is the identity of a cell: in a run, in a report and in every stored file. Two cells with one ID are the same.
type CellID struct {
	Viewport, Chrome, State string
	Variant                 Variant
}

// NewCell is a viewport as it opens, with no chrome and no variant.
func NewCell(viewport Viewport) Cell {
	return Cell{Viewport: viewport, Chrome: Bare, State: DefaultState, TextScale: 1}
}

// ID gives the cell's identity.
func (c Cell) ID() CellID {
	return CellID{Viewport: c.Viewport.ID, Chrome: c.Chrome.ID, State: c.State, Variant: c.Variant()}
}

// Variant gives the cell's variant.
func (c Cell) Variant() (variant Variant) {
	if c.TextScale != 1 {
		variant.TextScale = c.TextScale
	}
	variant.Name = c.VariantName
	return variant
}

// With gives the cell in another variant.
func (c Cell) With(variant Variant) Cell {
	c.TextScale, c.VariantName = cmp.Or(variant.TextScale, 1), variant.Name
	return c
}

// Plain reports whether the cell has no chrome and no variant.
func (c Cell) Plain() bool { return c.Chrome.Kind == NoChrome && c.Variant().IsNone() }

func (c Cell) String() string {
	parts := []string{c.Viewport.ID}
	if c.Chrome.Kind != NoChrome {
		parts = append(parts, c.Chrome.ID)
	}
	if variant := c.Variant(); !variant.IsNone() {
		parts = append(parts, variant.Label())
	}
	return strings.Join(parts, ", ")
}

// IsNone reports whether the variant changes nothing.
func (v Variant) IsNone() bool { return v == Variant{} }

// Label is such as "text ×2" or "rtl", and empty for no variant.
func (v Variant) Label() string {
	if v.TextScale == 0 {
		return string(v.Name)
	}
	return fmt.Sprintf("text ×%g", v.TextScale)
}

// CompareVariants orders variants, with none first.
func CompareVariants(a, b Variant) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.TextScale, b.TextScale))
}

// Variants lists those in which a viewport can be measured.
func Variants(viewport Viewport) []Variant {
	if viewport.Device == Phone && viewport.Compact() {
		return []Variant{{TextScale: LargeText}}
	}
	return nil
}

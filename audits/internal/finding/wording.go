package finding

import (
	"fmt"
	"math"
	"strconv"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Number rounds to one decimal, and drops a final ".0".
func Number(value float64) string { return strconv.FormatFloat(math.Round(value*10)/10, 'f', -1, 64) }

// Px is a length with its unit.
func Px(length float64) string { return Number(length) + " px" }

// Percent shows as many decimals as it takes to tell a share from its limit.
func Percent(share, limit float64) string {
	decimals := 1
	for decimals < 4 && fmt.Sprintf("%.*f", decimals, share*100) == fmt.Sprintf("%.*f", decimals, limit*100) {
		decimals++
	}
	return fmt.Sprintf("%.*f%%", decimals, share*100)
}

// When starts a message about an animation sample, or about none.
func When(sample string) string {
	if sample == "" {
		return "at rest"
	}
	return "with the animation " + sample
}

// InChromeState starts a message with the cell's chrome. It is empty if the cell has none.
func InChromeState(cell matrix.Cell) string {
	if cell.Chrome.Kind == matrix.NoChrome {
		return ""
	}
	return "in the " + cell.Chrome.ID + " state, "
}

// ScrollInput names what a person scrolls with in the cell.
func ScrollInput(cell matrix.Cell) string {
	if cell.Viewport.Mobile() {
		return "a finger"
	}
	return "the wheel"
}

// Noun says what a node is.
func Noun(node geometry.Node) string {
	switch {
	case node.Is(geometry.Generated):
		return "its pseudo-element"
	case node.Is(geometry.Text):
		return "its text"
	case node.Is(geometry.Control):
		return "this control"
	case node.Is(geometry.Image):
		return "this image or embed"
	}
	return "this box"
}

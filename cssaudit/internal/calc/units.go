package calc

import "fmt"

// Sizes are what relative units are measured against, in px. A size of zero is unknown.
type Sizes struct {
	Width, Height, Font, RootFont float64
}

var pxPerUnit = map[string]float64{
	"px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 96.0 / 72, "pc": 16,
}

// viewportAxis gives the w, h, min or max of a viewport unit, and "" for any other unit. The small, large and dynamic
// viewports are all one size while the URL bar is hidden.
func viewportAxis(unit string) string {
	if len(unit) > 2 && (unit[0] == 's' || unit[0] == 'l' || unit[0] == 'd') {
		unit = unit[1:]
	}
	switch unit {
	case "vw", "vi":
		return "w"
	case "vh", "vb":
		return "h"
	case "vmin", "vmax":
		return unit[1:]
	}
	return ""
}

func isContainerUnit(unit string) bool {
	switch unit {
	case "cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax":
		return true
	}
	return false
}

func isFontMetric(unit string) bool {
	switch unit {
	case "ch", "ex", "cap", "ic", "lh", "rch", "rex", "rcap", "ric", "rlh":
		return true
	}
	return false
}

func isLengthUnit(unit string) bool {
	return pxPerUnit[unit] != 0 || unit == "em" || unit == "rem" || unit == "%" ||
		viewportAxis(unit) != "" || isContainerUnit(unit) || isFontMetric(unit)
}

func (s Sizes) toPx(value float64, unit string) (float64, error) {
	if factor, absolute := pxPerUnit[unit]; absolute {
		return value * factor, nil
	}
	basis, per, source := 0.0, 100.0, "the size of the viewport"
	switch axis := viewportAxis(unit); {
	case axis == "w":
		basis = s.Width
	case axis == "h":
		basis = s.Height
	case axis == "min":
		basis = min(s.Width, s.Height)
	case axis == "max":
		basis = max(s.Width, s.Height)
	case unit == "em":
		basis, per, source = s.Font, 1, "the element's font size"
	case unit == "rem":
		basis, per, source = s.RootFont, 1, "the root font size"
	case isFontMetric(unit):
		source = "the font"
	default:
		source = "the size of the container"
	}
	if basis == 0 {
		return 0, fmt.Errorf("%g%s depends on %s", value, unit, source)
	}
	return value * basis / per, nil
}

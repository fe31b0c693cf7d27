package csscli

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/matrix"
)

var bareWidth = regexp.MustCompile(`(?i)^(\d+)(px)?$`)

func parseViewports(sizes []string) ([]cssaudit.Viewport, error) {
	if len(sizes) == 0 {
		return nil, errors.New("--viewport is empty: give a width such as 360, or a size such as 390x844")
	}
	viewports := make([]cssaudit.Viewport, len(sizes))
	for i, size := range sizes {
		viewport, err := matrix.ParseViewport(bareWidth.ReplaceAllString(strings.TrimSpace(size), "${1}x800"))
		if err != nil {
			return nil, err
		}
		// A standard size takes the standard viewport's name, so that the reports of both commands can be compared.
		standard := matrix.Viewports()
		if at := slices.IndexFunc(standard, func(v matrix.Viewport) bool { return v.Width == viewport.Width && v.Height == viewport.Height }); at >= 0 {
			viewport = standard[at]
		}
		viewports[i] = cssaudit.Viewport{Name: viewport.ID, Width: float64(viewport.Width), Height: float64(viewport.Height), Touch: viewport.Mobile()}
	}
	return viewports, nil
}

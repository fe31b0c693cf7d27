package inpage

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

var (
	coverPattern  = regexp.MustCompile(`(?i)viewport-fit\s*=\s*cover`)
	widgetPattern = regexp.MustCompile(`(?i)interactive-widget\s*=\s*([\w-]+)`)
	widthPattern  = regexp.MustCompile(`(?i)(?:^|[\s,;])width\s*=\s*([\w-]+)`)
	scalePattern  = regexp.MustCompile(`(?i)initial-scale\s*=\s*([\d.]+)`)
)

func metaValue(pattern *regexp.Regexp, meta string) string {
	if match := pattern.FindStringSubmatch(meta); match != nil {
		return strings.ToLower(match[1])
	}
	return ""
}

// InteractiveWidget is what a viewport meta tag asks of a keyboard.
func InteractiveWidget(meta string) string { return metaValue(widgetPattern, meta) }

// FitOf says how a page with this viewport meta tag sits on a screen.
func FitOf(meta string, laidOutWidth float64, screenWidth int, mobile bool) contract.Fit {
	width := metaValue(widthPattern, meta)
	followsDevice := width == "device-width" || width == "" && scalePattern.MatchString(meta)
	// A small fixed width, such as 320, is scaled up to fill a phone, and so stays readable.
	fitsAnyway := width != "" && laidOutWidth <= float64(screenWidth)+geometry.Rounding
	return contract.Fit{Meta: meta, Adapts: !mobile || followsDevice || fitsAnyway, Cover: coverPattern.MatchString(meta)}
}

// The widths at which mobile browsers lay a page out: when it asks for none, and the minimum and maximum that it may ask for.
const (
	desktopWidth   = 980
	minLayoutWidth = 200
	maxLayoutWidth = 10_000
)

// LayoutWidth is the width at which a mobile browser lays out a page with this viewport meta tag.
func LayoutWidth(meta string, screenWidth int) int {
	written := metaValue(widthPattern, meta)
	width, _ := strconv.ParseFloat(strings.TrimSuffix(written, "px"), 64)
	if written == "device-width" {
		width = float64(screenWidth)
	} else if math.IsNaN(width) {
		width = 0
	}
	if scale, _ := strconv.ParseFloat(metaValue(scalePattern, meta), 64); scale > 0 {
		width = max(width, float64(screenWidth)/scale)
	}
	if width <= 0 {
		return desktopWidth
	}
	return int(max(min(minLayoutWidth, float64(screenWidth)), min(width, maxLayoutWidth)))
}

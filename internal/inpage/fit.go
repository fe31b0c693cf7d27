package inpage

import (
	"regexp"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

var (
	coverPattern  = regexp.MustCompile(`(?i)viewport-fit\s*=\s*cover`)
	widgetPattern = regexp.MustCompile(`(?i)interactive-widget\s*=\s*([\w-]+)`)
	widthPattern  = regexp.MustCompile(`(?i)(?:^|[\s,;])width\s*=\s*([\w-]+)`)
	scalePattern  = regexp.MustCompile(`(?i)initial-scale\s*=\s*[\d.]`)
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

package android

import (
	"cmp"
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
)

// display is what "dumpsys window displays" says of the first display, in physical pixels.
type display struct {
	frame geometry.Rect
	// density is 0 when it is not given.
	density  float64
	bars     geometry.Insets
	keyboard float64
}

var (
	framePattern   = regexp.MustCompile(`mDisplayFrame=Rect\(0, 0 - (\d+), (\d+)\)|\bcur=(\d+)x(\d+)`)
	dpiPattern     = regexp.MustCompile(`\b(?:init|base)=\d+x\d+ (\d+)dpi`)
	densityPattern = regexp.MustCompile(`\bdensity=\{([\d.]+)\}`)
	sourcePattern  = regexp.MustCompile(`^InsetsSource\b.*?\b(?:type|mType)=(\w+) (?:frame|mFrame)=(\S+) .*?\b(?:visible|mVisible)=(true|false)`)
	barType        = regexp.MustCompile(`^(statusBars|navigationBars|displayCutout|ITYPE_(STATUS_BAR|NAVIGATION_BAR|\w*DISPLAY_CUTOUT))$`)
)

func number(text string) float64 {
	value, _ := strconv.ParseFloat(text, 64)
	return value
}

func parseDisplay(text string) (d display, err error) {
	if _, first, found := strings.Cut(text, "Display: mDisplayId=0"); found {
		text, _, _ = strings.Cut(first, "Display: mDisplayId=")
	}
	size := framePattern.FindStringSubmatch(text)
	_, state, found := strings.Cut(text, "InsetsState")
	if size == nil || !found {
		return d, errors.New(`it has no InsetsState: save the output of "adb shell dumpsys window displays" on Android 11 or later, or give the option insets`)
	}
	d.frame = geometry.XYWH(0, 0, number(cmp.Or(size[1], size[3])), number(cmp.Or(size[2], size[4])))
	// A density that the user has set comes after the panel's own.
	if all := dpiPattern.FindAllStringSubmatch(text, -1); all != nil {
		d.density = number(all[len(all)-1][1]) / baseDPI
	} else if match := densityPattern.FindStringSubmatch(text); match != nil {
		d.density = number(match[1])
	}
	sources := 0
	for line := range strings.Lines(state) {
		line = strings.TrimSpace(line)
		if source := sourcePattern.FindStringSubmatch(line); source != nil {
			sources++
			if frame, _ := parseFrame(source[2]); source[3] == "true" && !frame.Empty() {
				d.add(source[1], frame)
			}
		} else if sources > 0 && line != "" && !strings.HasPrefix(line, "I") || sources > 0 && strings.HasPrefix(line, "InsetsSourceProviders") {
			return d, nil
		}
	}
	return d, errors.New("it is cut short in its InsetsState: save it again")
}

func (d *display) add(kind string, frame geometry.Rect) {
	if kind == "ime" || kind == "ITYPE_IME" {
		d.keyboard = d.frame.Height() - frame[geometry.Y].Lo
	} else if barType.MatchString(kind) {
		widen(&d.bars, frame, d.frame)
	}
}

// widen takes in a bar that lies along one edge of the screen.
func widen(insets *geometry.Insets, bar, screen geometry.Rect) {
	axis, end := geometry.Y, geometry.Low
	if bar.Height() > bar.Width() {
		axis = geometry.X
	}
	depth := bar[axis].Hi
	if bar[axis].Lo > screen[axis].Hi/2 {
		end, depth = geometry.High, screen[axis].Hi-bar[axis].Lo
	}
	insets[axis][end] = max(insets[axis][end], depth)
}

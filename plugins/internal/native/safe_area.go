package native

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/koder-dev/koder-audit/geometry"
)

// The options that give a safe area.
const (
	deviceOption = "device"
	InsetsOption = "insets"
)

// iPhones have their sizes and top insets in points, upright.
var iPhones = []struct {
	models             string
	width, height, top float64
}{
	{"SE, 8", 375, 667, 20},
	{"X, XS, 11 Pro", 375, 812, 44},
	{"12 mini, 13 mini", 375, 812, 50},
	{"XR, 11", 414, 896, 48},
	{"XS Max, 11 Pro Max", 414, 896, 44},
	{"12, 12 Pro, 13, 13 Pro, 14, 16e", 390, 844, 47},
	{"12 Pro Max, 13 Pro Max, 14 Plus", 428, 926, 47},
	{"14 Pro, 15, 15 Pro, 16", 393, 852, 59},
	{"14 Pro Max, 15 Plus, 15 Pro Max, 16 Plus", 430, 932, 59},
	{"16 Pro, 17, 17 Pro", 402, 874, 62},
	{"16 Pro Max, 17 Pro Max", 440, 956, 62},
	{"Air", 420, 912, 68},
}

const (
	plainStatusBar         = 20
	homeIndicator          = 34
	landscapeHomeIndicator = 21
)

var ignoredInName = regexp.MustCompile(`(?i)iphone|\(.*\)|[\s_-]`)

func (d *Dump) applySafeArea(options map[string]string) (err error) {
	if text := options[InsetsOption]; text != "" {
		d.Bars, err = d.parseInsets(text)
	} else if name := options[deviceOption]; name != "" {
		d.Bars, err = d.insetsOf(name)
	}
	return err
}

func (d *Dump) parseInsets(text string) (*geometry.Insets, error) {
	var sides []float64
	for _, word := range strings.Fields(strings.ReplaceAll(text, ",", " ")) {
		side, err := strconv.ParseFloat(word, 64)
		if sides = append(sides, side); err != nil || math.IsNaN(side) || side < 0 || side > min(d.Width, d.Height)/2 {
			sides = nil
			break
		}
	}
	if len(sides) != 4 {
		return nil, fmt.Errorf("the option insets is %q: give top, right, bottom and left, such as 59,0,34,0", text)
	}
	return new(geometry.NewInsets(sides[0], sides[1], sides[2], sides[3])), nil
}

func (d *Dump) insetsOf(name string) (*geometry.Insets, error) {
	bare := func(text string) string { return strings.ToLower(ignoredInName.ReplaceAllString(text, "")) }
	advice := "give its safe area as the option insets"
	for _, phone := range iPhones {
		fits := min(d.Width, d.Height) == phone.width && max(d.Width, d.Height) == phone.height
		if fits {
			advice = "a screen of this size is that of iPhone " + phone.models
		}
		if !fits || !slices.Contains(strings.Split(bare(phone.models), ","), bare(name)) {
			continue
		}
		switch portrait := d.Width < d.Height; {
		case phone.top == plainStatusBar && portrait:
			return new(geometry.NewInsets(phone.top, 0, 0, 0)), nil
		case phone.top == plainStatusBar:
			return &geometry.Insets{}, nil
		case portrait:
			return new(geometry.NewInsets(phone.top, 0, homeIndicator, 0)), nil
		}
		return new(geometry.NewInsets(0, phone.top, landscapeHomeIndicator, phone.top)), nil
	}
	return nil, fmt.Errorf("no device called %q is known to have a screen of %g×%g: %s", name, d.Width, d.Height, advice)
}

// Package android reads uiautomator and Appium dumps, from files or from a device through adb.
package android

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/plugins/internal/native"
)

const baseDPI = 160

// New returns the renderer.
func New() contract.Surface {
	return &native.Surface{
		Name: "android", Capabilities: []contract.Capability{contract.ClippedBounds, contract.RealInput},
		Options: []string{"dumpsys", "dpi", "screen", "adb", native.InsetsOption}, Load: load,
	}
}

func load(ctx context.Context, location string, options map[string]string) (*native.Dump, error) {
	if serial, named := strings.CutPrefix(location, "adb:"); named || location == "adb" {
		return device{cmp.Or(options["adb"], "adb"), map[bool]string{true: serial}[named]}.capture(ctx, options)
	}
	hierarchy, err := native.ReadFile(location)
	if err != nil {
		return nil, err
	}
	dumpsys, file := "", options["dumpsys"]
	if beside := strings.TrimSuffix(location, filepath.Ext(location)) + ".dumpsys.txt"; exists(beside) {
		file = beside
	}
	if file != "" {
		if dumpsys, err = native.ReadFile(file); err != nil {
			return nil, err
		}
		// An empty file must be reported as an error, not treated as missing.
		dumpsys += "\n"
	}
	return parse(hierarchy, dumpsys, options)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// parse reads a dump, and the output of dumpsys if there is any.
func parse(hierarchy, dumpsys string, options map[string]string) (*native.Dump, error) {
	windows, err := parseHierarchy(hierarchy)
	if err != nil {
		return nil, err
	}
	return assemble(windows, dumpsys, options)
}

func assemble(windows []*native.Element, dumpsys string, options map[string]string) (*native.Dump, error) {
	var d display
	for _, window := range windows {
		d.frame = d.frame.Union(window.Box)
	}
	dump, extent := &native.Dump{Windows: windows}, d.frame
	if size := options["screen"]; size != "" {
		var width, height uint16
		if _, err := fmt.Sscanf(strings.ToLower(size), "%dx%d", &width, &height); err != nil {
			return nil, fmt.Errorf("the option screen is %q: give its size in pixels, such as 1080x2400", size)
		}
		d.frame = geometry.XYWH(0, 0, float64(width), float64(height))
	}
	if dumpsys != "" {
		var err error
		if d, err = parseDisplay(dumpsys); err != nil {
			return nil, fmt.Errorf("the dumpsys output is unusable, since %w", err)
		} else if !d.fits(extent) {
			return nil, fmt.Errorf("its window of %g×%g does not fit the display of %g×%g and its bars: take the dump and dumpsys from one device, held one way",
				extent.Width(), extent.Height(), d.frame.Width(), d.frame.Height())
		}
	} else if options[native.InsetsOption] != "" && options["screen"] == "" && len(ownBars(windows, d.frame)) == 0 {
		return nil, fmt.Errorf("its window of %g×%g may be less than the screen: give the option screen with insets", extent.Width(), extent.Height())
	}
	own := ownBars(windows, d.frame)
	for edge, depth := range own {
		// A cutout may be deeper than the bar beside it, but not the status bar's.
		if reported := d.bars.At(edge); dumpsys != "" && edge == geometry.Top && reported > depth {
			dump.Unmeasured("the status bar", fmt.Sprintf("is %g px high in the dump, which was used, and %g px in dumpsys", depth, reported))
		} else if dumpsys != "" {
			continue
		}
		d.bars[edge.Axis][edge.End] = depth
	}
	if dpi := options["dpi"]; dpi != "" {
		if d.density = number(dpi) / baseDPI; !(d.density > 0.1 && d.density < 10) { //nolint:staticcheck // NaN must fail too.
			return nil, fmt.Errorf("the option dpi is %q: give what \"adb shell wm density\" prints, such as 420", dpi)
		}
	}
	d.toDP(dump, dumpsys != "" || len(own) > 0)
	return dump, nil
}

// ownBars reads the views with which a window paints behind the system's bars.
func ownBars(windows []*native.Element, screen geometry.Rect) map[geometry.Edge]float64 {
	var insets geometry.Insets
	for _, window := range windows {
		for _, e := range window.Children {
			if e.ID == "statusBarBackground" || e.ID == "navigationBarBackground" {
				widen(&insets, e.Box, screen)
			}
		}
	}
	bars := map[geometry.Edge]float64{}
	for _, edge := range geometry.Edges {
		if insets.At(edge) > 0 {
			bars[edge] = insets.At(edge)
		}
	}
	return bars
}

// fits allows for dumpers that trim a window by the height of one bar, or of both.
func (d display) fits(window geometry.Rect) bool {
	if !window.Within(d.frame, 0) {
		return false
	}
	top, bottom := d.bars.At(geometry.Top), d.bars.At(geometry.Bottom)
	remainder := d.frame.Height() - window[geometry.Y].Hi
	isDialog := window[geometry.Y].Lo > 0 || window.Width() < d.frame.Inset(d.bars).Width()
	return isDialog || slices.Contains([]float64{0, top, bottom, top + bottom, d.keyboard}, remainder)
}

func (d display) toDP(dump *native.Dump, hasBars bool) {
	scale := 1 / cmp.Or(d.density, 1)
	scaled := func(in geometry.Insets) geometry.Insets {
		return geometry.NewInsets(in.At(geometry.Top)*scale, in.At(geometry.Right)*scale, in.At(geometry.Bottom)*scale, in.At(geometry.Left)*scale)
	}
	for _, window := range dump.Windows {
		window.Walk(func(e *native.Element) {
			e.Box, e.Range = geometry.XYWH(e.Box[geometry.X].Lo*scale, e.Box[geometry.Y].Lo*scale, e.Box.Width()*scale, e.Box.Height()*scale), scaled(e.Range)
		})
	}
	dump.Width, dump.Height, dump.Keyboard = d.frame[geometry.X].Hi*scale, d.frame[geometry.Y].Hi*scale, d.keyboard*scale
	if hasBars {
		dump.Bars = new(scaled(d.bars))
	}
}

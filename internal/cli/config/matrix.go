package config

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/matrix"
)

const maxInset = 1000

var (
	devices     = []string{string(matrix.Phone), string(matrix.Tablet), string(matrix.Desktop)}
	chromeKinds = []string{string(matrix.SystemInsets), string(matrix.URLBar), string(matrix.Keyboard)}
	idPattern   = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]{0,63}$`)
)

// id reads the name of a viewport or a chrome state, which goes into flags and file names.
func (f *File) id(v *value, taken ...string) string {
	id := strings.ToLower(v.key)
	if !idPattern.MatchString(id) {
		f.fail(v, "%q cannot be a name: use letters, digits and hyphens", v.key)
	} else if slices.Contains(taken, id) {
		f.fail(v, "the name %s is taken: choose another", id)
	}
	return id
}

func (f *File) viewports() []matrix.Viewport {
	viewports, table := matrix.Viewports(), f.audit.get("viewports")
	if table != nil && !table.is(unstable.Table) {
		f.fail(table, `viewports defines custom viewports, as in [audit.viewports.kiosk]: to select viewports, write viewport = ["phone-360"]`)
	}
	for _, v := range f.entries(table) {
		f.checkKeys(v, "width", "height", "device")
		f.require(v, "width = 320, height = 568", "width", "height")
		viewport := matrix.Viewport{ID: f.id(v, devices...), Width: f.number(v.get("width"), 100, 10_000), Height: f.number(v.get("height"), 100, 10_000), Device: matrix.Desktop}
		if viewport.Compact() {
			viewport.Device = matrix.Phone
		}
		at := slices.IndexFunc(viewports, func(known matrix.Viewport) bool { return known.ID == viewport.ID })
		if at < 0 {
			at, viewports = len(viewports), append(viewports, viewport)
		}
		viewport.Device = cmp.Or(matrix.Device(f.choice(v.get("device"), "device", devices)), viewports[at].Device)
		viewports[at] = viewport
	}
	return viewports
}

func (f *File) chrome() (states []plan.ChromeState) {
	for _, v := range f.entries(f.audit.get("chrome")) {
		f.checkKeys(v, "kind", "portrait", "landscape")
		f.require(v, "portrait = { top = 59, bottom = 34 }", "portrait")
		state := plan.ChromeState{ID: f.id(v, string(matrix.NoChrome)), Kind: matrix.SystemInsets, Portrait: f.insets(v.get("portrait"))}
		state.Landscape = state.Portrait
		for _, standard := range matrix.ChromeStates(matrix.Viewport{Width: 800, Height: 360, Device: matrix.Phone}) {
			if standard.ID == state.ID {
				state.Kind, state.Landscape = standard.Kind, standard.Insets
			}
		}
		state.Kind = cmp.Or(matrix.ChromeKind(f.choice(v.get("kind"), "kind", chromeKinds)), state.Kind)
		if landscape := v.get("landscape"); landscape != nil {
			state.Landscape = f.insets(landscape)
		}
		states = append(states, state)
	}
	return states
}

func (f *File) insets(v *value) geometry.Insets {
	f.checkKeys(v, "top", "right", "bottom", "left")
	side := func(key string) float64 { return float64(f.number(v.get(key), 0, maxInset)) }
	return geometry.NewInsets(side("top"), side("right"), side("bottom"), side("left"))
}

func viewportNames(viewports []matrix.Viewport) []string {
	names := slices.Clone(devices)
	for _, viewport := range viewports {
		names = append(names, viewport.ID)
	}
	return names
}

// viewportFilter reads the viewports and devices to which a step or a state is limited.
func (f *File) viewportFilter(list *value, known []string) (names []string) {
	if list != nil && len(items(list)) == 0 {
		f.fail(list, "viewports is empty: name some, or leave it out for all")
	}
	for _, v := range items(list) {
		if viewport, err := matrix.ParseViewport(v.text); err == nil {
			names = append(names, viewport.ID)
		} else {
			names = append(names, f.choice(v, "viewport", known))
		}
	}
	return names
}

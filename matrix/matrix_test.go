package matrix

import (
	"slices"
	"strings"
	"testing"
)

func TestPlanFollowsTheMatrix(t *testing.T) {
	viewports := Viewports()
	for _, test := range []struct {
		viewport Viewport
		category Category
		want     string
	}{
		{viewports[0], Reach, "phone-360; phone-360, text ×2"},
		{viewports[0], Collision, "phone-360"},
		{viewports[3], Collision, "phone-360l; phone-360l, notch"},
		{viewports[3], Proportion, ""},
		{viewports[3], Reach, "phone-360l"},
		{viewports[4], Overlap, "tablet-768"},
		{viewports[6], Collision, ""},
	} {
		var cells []string
		for _, cell := range Plan(test.viewport, []Category{test.category}) {
			cells = append(cells, cell.String())
		}
		if got := strings.Join(cells, "; "); got != test.want {
			t.Errorf("%s on %s: got %q, want %q", test.category, test.viewport.ID, got, test.want)
		}
	}
}

func TestParseViewport(t *testing.T) {
	for text, want := range map[string]Viewport{
		" Phone-390 ": {"phone-390", 390, 844, Phone},
		"599X800":     {"599x800", 599, 800, Phone},
		"600x800":     {"600x800", 600, 800, Desktop},
	} {
		if got, err := ParseViewport(text); err != nil || got != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"phone", "0x800", "360", "99999x800"} {
		if _, err := ParseViewport(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func times(animations ...Animation) (all []float64) {
	for _, sample := range Samples(animations) {
		all = append(all, sample.Time)
	}
	return all
}

func TestSamplesFollowTheSharedClock(t *testing.T) {
	for name, test := range map[string]struct{ got, want []float64 }{
		"a finite one skips its keyframes": {times(Animation{Delay: 100, Duration: 400, Keyframes: []float64{0.1}}), []float64{200, 300, 400}},
		"a loop adds its keyframes":        {times(Animation{Duration: 1000, Loops: true, Keyframes: []float64{0.1}}), []float64{100, 250, 500, 750}},
		"a reversed loop mirrors them":     {times(Animation{Duration: 1000, Loops: true, Reversed: true, Keyframes: []float64{0.25, 0.875}}), []float64{125, 250, 500, 750}},
		"unequal loops span their common period": {
			times(Animation{Duration: 400, Loops: true}, Animation{Duration: 600, Loops: true}),
			[]float64{100, 150, 200, 300, 450, 500, 600, 700, 750, 900, 1000, 1050, 1100},
		},
	} {
		if !slices.Equal(test.got, test.want) {
			t.Errorf("%s: got %v, want %v", name, test.got, test.want)
		}
	}
}

func TestTheSearchEndsAtFiveMinutes(t *testing.T) {
	all := times(Animation{Duration: 4001, Loops: true}, Animation{Duration: 5003, Loops: true})
	if last := all[len(all)-1]; last < 295_000 || last > 300_000 {
		t.Fatalf("the last sample is at %v ms", last)
	}
}

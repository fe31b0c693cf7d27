package focus_test

import (
	"testing"

	"github.com/koder-dev/koder-audit/audits/internal/focus"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func TestCoversAreJudgedByPixelsWhereThereAreAnyAndElseByOpacity(t *testing.T) {
	link := geometry.XYWH(10, 20, 100, 20)
	bar := func(height, opacity float64) contract.FocusCover {
		return contract.FocusCover{Box: geometry.XYWH(0, 0, 360, height), Opacity: opacity}
	}
	image := contract.FocusCover{Box: geometry.XYWH(0, 0, 360, 60), Image: true}
	for name, each := range map[string]struct {
		covers  []contract.FocusCover
		showing *float64
		want    focus.Outcome
	}{
		"a solid bar":                      {[]contract.FocusCover{bar(60, 1)}, nil, focus.Hidden},
		"a solid bar with a hole in it":    {[]contract.FocusCover{bar(60, 1)}, new(0.8), focus.Dimmed},
		"a translucent bar":                {[]contract.FocusCover{bar(60, 0.8)}, nil, focus.Dimmed},
		"a bar that blurs it away":         {[]contract.FocusCover{bar(60, 0.8)}, new(0.03), focus.Hidden},
		"a tint over a link with no ink":   {[]contract.FocusCover{bar(60, 0.1)}, new(0.0), focus.Visible},
		"an image that was not compared":   {[]contract.FocusCover{image}, nil, focus.Dimmed},
		"an image that hides it":           {[]contract.FocusCover{image}, new(0.0), focus.Hidden},
		"a bar that leaves one pixel":      {[]contract.FocusCover{bar(39, 1)}, new(0.0), focus.PartlyHidden},
		"a bar over its leading only":      {[]contract.FocusCover{bar(22, 1)}, nil, focus.Visible},
		"two bars that each hide one half": {[]contract.FocusCover{bar(30, 1), {Box: geometry.XYWH(0, 30, 360, 30), Opacity: 1}}, nil, focus.Hidden},
	} {
		stop := contract.FocusStop{
			Screen: geometry.XYWH(0, 0, 360, 800), Kind: contract.FocusedControl, Showing: each.showing,
			Own: contract.FocusPart{Box: link, Shown: []geometry.Rect{link}, Covers: each.covers},
		}
		if got := focus.Judge(stop).Outcome; got != each.want {
			t.Errorf("%s: got outcome %d, want %d", name, got, each.want)
		}
	}
}

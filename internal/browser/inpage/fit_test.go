package inpage_test

import (
	"testing"

	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

func TestLayoutWidthFollowsTheViewportMetaTag(t *testing.T) {
	for meta, want := range map[string]int{
		"": 980, "user-scalable=no": 980, "width=nan": 980, "Width = Device-Width": 360, "initial-scale=1.0": 360, "initial-scale=.5": 720,
		"width=device-width, initial-scale=2": 360, "width=1024": 1024, "width=320": 320, "width=320, initial-scale=1": 360, "width=1": 200, "width=1e9": 10_000,
	} {
		if got := inpage.LayoutWidth(meta, 360); got != want {
			t.Errorf("%q: got %d, want %d", meta, got, want)
		}
	}
}

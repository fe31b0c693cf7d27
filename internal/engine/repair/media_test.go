package repair

import (
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/matrix"
)

func viewports(t *testing.T, names string) (all []matrix.Viewport) {
	t.Helper()
	for name := range strings.FieldsSeq(names) {
		viewport, err := matrix.ParseViewport(name)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, viewport)
	}
	return all
}

func TestMediaQueryTellsViewportsApart(t *testing.T) {
	for _, c := range []struct{ needed, others, want string }{
		{"360x800 412x900", "768x1024 1280x800", "(max-width: 767px)"},
		{"1280x800 1920x1080", "360x800 768x1024", "(min-width: 769px)"},
		{"1024x768", "360x800 768x1024 1280x700", "(min-width: 769px) and (max-width: 1279px)"},
		{"360x800 800x360", "768x1024 1280x720", "(max-width: 767px), (max-height: 599px) and (orientation: landscape)"},
		{"360x800 1280x800", "768x1024 1920x1080", "(max-height: 1023px)"},
		{"360x800", "360x700", ""},
	} {
		if got := mediaQuery(viewports(t, c.needed), viewports(t, c.others)); got != c.want {
			t.Errorf("for %s and not %s, got %q, want %q", c.needed, c.others, got, c.want)
		}
	}
}

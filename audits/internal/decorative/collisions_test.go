package decorative_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/audits/internal/animation"
	"github.com/koder-dev/koder-audit/audits/internal/audittest"
	"github.com/koder-dev/koder-audit/audits/internal/decorative"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func collisions(t *testing.T, page *audittest.Page) string {
	view, prober := page.Open(t, contract.Sampling)
	sampler := animation.NewSampler(view, prober, nil)
	var all []string
	for _, group := range decorative.Collisions(view, sampler, decorative.Shapes(view, sampler)) {
		all = append(all, strings.TrimSpace(fmt.Sprintf("%v %.0f%% %s", group.Members, 100*group.Worst.Share, group.Worst.Sample)))
	}
	return strings.Join(all, "; ")
}

func TestShapesCollideAboveTheirContainersLimit(t *testing.T) {
	for _, c := range []struct {
		lefts       []float64
		limit, want string
	}{
		{[]float64{0, 95}, "", ""},
		{[]float64{0, 94}, "", "[2 3] 6%"},
		{[]float64{0, 90}, "12%", ""},
		{[]float64{0, 94}, "1%", "[2 3] 6%"},
		{[]float64{0, 90, 160}, "", "[2 3 4] 30%"},
		{[]float64{0, 90, 300, 380}, "", "[2 3] 10%; [4 5] 20%"},
	} {
		page := audittest.NewPage(0)
		container := page.Mark(page.Add(geometry.Root, 0, 0, 500, 200, geometry.Positioned), geometry.MarkCollisionFloor, c.limit)
		for _, left := range c.lefts {
			page.Add(container, left, 50, 100, 100, geometry.Decorative)
		}
		if got := collisions(t, page); got != c.want {
			t.Errorf("at %v with the limit %q: got %q, want %q", c.lefts, c.limit, got, c.want)
		}
	}
}

func TestTheWorstSampleOfAnAnimationIsReported(t *testing.T) {
	page := audittest.NewPage(0)
	moving := page.Loop(page.Add(geometry.Root, 0, 50, 100, 100, geometry.Decorative))
	page.Add(geometry.Root, 140, 50, 100, 100, geometry.Decorative)
	page.Session.Motion = func(id geometry.NodeID, time float64) (by geometry.Point) {
		if id == moving {
			by[geometry.X] = time / 10
		}
		return by
	}
	if got, want := collisions(t, page), "[1 2] 35% drift at 75%, 0.8 s in"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

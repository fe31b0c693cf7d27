package animation_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/audits/internal/animation"
	"github.com/koder-dev/koder-audit/audits/internal/audittest"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func drifting() (page *audittest.Page, cloud, drop geometry.NodeID) {
	page = audittest.NewPage(0)
	cloud = page.Loop(page.Add(geometry.Root, 100, 0, 50, 50, 0))
	drop = page.Add(cloud, 110, 10, 10, 10, 0)
	page.Session.Motion = func(_ geometry.NodeID, time float64) geometry.Point { return geometry.Point{time / 10, 0} }
	return page, cloud, drop
}

func TestALoopMovesItsNodeAndAllWithin(t *testing.T) {
	page, cloud, drop := drifting()
	view, prober := page.Open(t, contract.Sampling)
	sampler := animation.NewSampler(view, prober, func(_ geometry.NodeID, reason string) { t.Error(reason) })
	if len(sampler.On(drop)) != 1 || len(sampler.LoopsOn(drop)) != 0 || len(sampler.LoopsOn(cloud)) != 1 {
		t.Error("the loop is the cloud's own, and only carries the drop")
	}
	sequence := sampler.Sample([]animation.Sequence{sampler.Plan(sampler.On(drop), drop)})[0]
	var got []string
	for i, frame := range sequence.Frames {
		got = append(got, fmt.Sprint(sequence.Moment(i).Time, " ms: ", frame.Nodes[0].Box[geometry.X].Lo))
	}
	if want := []string{"250 ms: 135", "500 ms: 160", "750 ms: 185"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if swept, moves := sampler.SweptBy(cloud); !moves || swept != geometry.XYWH(100, 0, 125, 50) {
		t.Errorf("the cloud sweeps %v", swept)
	}
}

func TestWhatCannotBeSampledIsUndecided(t *testing.T) {
	for want, capabilities := range map[string][]contract.Capability{"cannot sample": nil, "more than 40000 moments": {contract.Sampling}} {
		page, cloud, _ := drifting()
		view, prober := page.Open(t, capabilities...)
		var reasons string
		sampler := animation.NewSampler(view, prober, func(_ geometry.NodeID, reason string) { reasons += reason })
		sequences := sampler.Sample(slices.Repeat([]animation.Sequence{sampler.Plan([]int{0}, cloud)}, animation.MaxFrames/3+1))
		if !strings.Contains(reasons, want) || sequences[len(sequences)-1].Frames != nil {
			t.Errorf("got %q, want %q", reasons, want)
		}
	}
}

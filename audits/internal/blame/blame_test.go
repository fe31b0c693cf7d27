package blame_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/koder-dev/koder-audit/audits/internal/audittest"
	"github.com/koder-dev/koder-audit/audits/internal/blame"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func TestTheCulpritIsTheWidestRigidBoxThatFillsTheOuterOne(t *testing.T) {
	for width, want := range map[float64]geometry.NodeID{480: 3, 340: 1} {
		page := audittest.NewPage(0)
		outer := page.Add(geometry.Root, 0, 0, 500, 300, 0)
		image := page.Add(page.Add(outer, 0, 0, 500, 200, 0), 10, 0, width, 200, geometry.Image)
		page.Session.Details = map[geometry.NodeID]contract.Detail{image: {Rigid: true}}
		view, prober := page.Open(t, contract.Inspection)
		if got := blame.Culprit(view, prober, outer, geometry.Right); got != want {
			t.Errorf("with an image of %g px in 500, the culprit is node %d, want %d", width, got, want)
		}
	}
}

func TestSizeOrPositionIsBlamedByWhetherTheBoxWouldFit(t *testing.T) {
	for name, c := range map[string]struct {
		width    float64
		declared []string
		want     string
	}{
		"too wide":                 {400, []string{"width", "400px", "left", "40px"}, "width"},
		"out of place":             {300, []string{"width", "300px", "left", "100px"}, "left"},
		"100% and an offset":       {400, []string{"width", "100%", "margin-left", "24px"}, "margin-left"},
		"100% alone":               {400, []string{"width", "100%", "margin-left", "0"}, "width"},
		"nothing that is to blame": {400, []string{"width", "AUTO"}, ""},
	} {
		page := audittest.NewPage(0)
		box := page.Add(geometry.Root, 100, 0, c.width, 50, geometry.OutOfFlow)
		var detail contract.Detail
		for pair := range slices.Chunk(c.declared, 2) {
			detail.Declarations = append(detail.Declarations, contract.Declaration{Property: pair[0], Value: pair[1]})
		}
		page.Session.Details = map[geometry.NodeID]contract.Detail{box: detail}
		view, prober := page.Open(t, contract.Inspection, contract.Declarations)
		got := cmp.Or(blame.Declarations(prober, [][]blame.Suspect{blame.Overflow(view, box, geometry.Right, 360)})[0], &contract.Declaration{})
		if got.Property != c.want {
			t.Errorf("%s: blamed %q, want %q", name, got.Property, c.want)
		}
	}
}

func TestManyBoxesAreBlamedInAFewQuestions(t *testing.T) {
	page := audittest.NewPage(0)
	page.Session.Details = map[geometry.NodeID]contract.Detail{}
	properties := []string{"width", "left"}
	var lists [][]blame.Suspect
	for i := range 200 {
		box := page.Add(geometry.Root, 0, float64(50*i), 400, 50, 0)
		page.Session.Details[box] = contract.Detail{Declarations: []contract.Declaration{{Property: properties[i%2], Value: "400px", Line: i}}}
		lists = append(lists, []blame.Suspect{blame.On(box, "width"), blame.On(geometry.Screen, "width"), blame.On(box, "left")})
	}
	_, prober := page.Open(t, contract.Inspection, contract.Declarations)
	for i, got := range blame.Declarations(prober, lists) {
		if got == nil || got.Line != i || got.Property != properties[i%2] {
			t.Fatalf("box %d: blamed %+v", i, got)
		}
	}
	if page.Session.Calls > 3 {
		t.Errorf("it took %d questions", page.Session.Calls)
	}
}

package modal_test

import (
	"slices"
	"testing"

	"github.com/koder-dev/koder-audit/audits/internal/audittest"
	"github.com/koder-dev/koder-audit/audits/internal/modal"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func TestACoverBlocksThePageOnlyIfItIsLargeAndMeantTo(t *testing.T) {
	for name, c := range map[string]struct {
		height    float64
		flags     geometry.Flags
		dismissal contract.Dismissal
		behind    []geometry.NodeID
	}{
		"a backdrop":                 {800, geometry.Painted, contract.Dismissal{}, []geometry.NodeID{1}},
		"70% of the screen":          {560, geometry.Painted, contract.Dismissal{}, []geometry.NodeID{1}},
		"less":                       {550, geometry.Painted, contract.Dismissal{}, nil},
		"invisible, closes on click": {800, 0, contract.Dismissal{Tried: true, By: contract.ClickInput}, []geometry.NodeID{1}},
		"invisible, and stays":       {800, 0, contract.Dismissal{Tried: true}, nil},
	} {
		page := audittest.NewPage(0)
		page.Add(geometry.Root, 10, 10, 100, 40, geometry.Control|geometry.TakesInput)
		cover := page.Fix(page.Add(geometry.Root, 0, 0, 360, c.height, c.flags|geometry.TakesInput))
		page.Add(cover, 100, 300, 100, 40, geometry.Control|geometry.TakesInput)
		page.Session.Dismissal = c.dismissal
		blocker, behind, found := modal.Find(page.Open(t, contract.Experiments))
		if !slices.Equal(behind, c.behind) || found && blocker != cover {
			t.Errorf("%s: node %d blocks %v, want %v", name, blocker, behind, c.behind)
		}
	}
}

func TestACoverBlocksALockedPageWhoseContentIsAllOffScreen(t *testing.T) {
	for name, c := range map[string]struct {
		inCover  geometry.Flags
		overflow geometry.Overflow
		behind   []geometry.NodeID
	}{
		"a spinner":            {geometry.Painted, geometry.Crops, []geometry.NodeID{1, 2}},
		"a message":            {geometry.Text, geometry.Crops, []geometry.NodeID{1, 2}},
		"a page that can move": {geometry.Painted, geometry.Scrolls, nil},
	} {
		page := audittest.NewPage(0)
		page.Clips[0].Overflow[geometry.Y] = c.overflow
		page.Add(geometry.Root, 0, 0, 360, 2000, geometry.Painted|geometry.TakesInput)
		page.Add(geometry.Root, 10, 2000, 100, 40, geometry.Control|geometry.TakesInput)
		cover := page.Fix(page.Add(geometry.Root, 0, 0, 360, 800, geometry.Painted|geometry.TakesInput))
		page.Add(cover, 160, 380, 40, 40, c.inCover)
		if blocker, behind, found := modal.Find(page.Open(t, contract.Experiments)); !slices.Equal(behind, c.behind) || found && blocker != cover {
			t.Errorf("%s: node %d blocks %v, want %v", name, blocker, behind, c.behind)
		}
	}
}

func TestADialogWithNothingOnScreenIsNotBehindItsBackdrop(t *testing.T) {
	page := audittest.NewPage(0)
	page.Add(geometry.Root, 10, 10, 100, 40, geometry.Control|geometry.TakesInput)
	page.Fix(page.Add(geometry.Root, 0, 0, 360, 800, geometry.Painted|geometry.TakesInput))
	dialog := page.Fix(page.Add(geometry.Root, 20, 100, 320, 1000, geometry.Painted|geometry.TakesInput))
	page.Add(dialog, 40, 1000, 100, 40, geometry.Control|geometry.TakesInput)
	page.Marks = append(page.Marks, geometry.Mark{Node: dialog, Kind: geometry.MarkPopup, Value: "dialog"})
	if blocker, behind, _ := modal.Find(page.Open(t, contract.Experiments)); blocker != dialog || !slices.Equal(behind, []geometry.NodeID{1}) {
		t.Errorf("node %d blocks %v", blocker, behind)
	}
}

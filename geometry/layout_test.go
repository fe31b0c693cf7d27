package geometry

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var screen = XYWH(0, 0, 20, 20)

// randomChain nests up to four boxes with whole-number sizes, each of which may crop or scroll on X.
func randomChain(random *rand.Rand) *Tree {
	tree := &Tree{Page: screen}
	for i := range NodeID(2 + random.IntN(4)) {
		box := XYWH(float64(random.IntN(30)-8), 0, float64(1+random.IntN(25)), 20)
		if i == Root {
			box = screen
		}
		container := i - 1
		if i > 0 && random.IntN(4) == 0 {
			container = NodeID(random.IntN(int(i)+1)) - 1
		}
		tree.Nodes = append(tree.Nodes, Node{Box: box, Parent: i - 1, Container: container})
		tree.Clips = append(tree.Clips, Clip{
			Node: i, Overflow: [2]Overflow{Overflow(random.IntN(3))},
			Range: NewInsets(0, float64(random.IntN(8)), 0, float64(random.IntN(4))),
		})
	}
	return tree
}

// shows tries every scroll position of every container, as a patient user would.
func shows(tree *Tree, container NodeID, x float64, mayScroll bool) bool {
	if container == Screen {
		return screen[X].Lo < x && x < screen[X].Hi
	}
	clip, node := tree.Clips[container], tree.Nodes[container]
	var back, forth float64
	if mayScroll {
		back, forth = clip.Room(Left), clip.Room(Right)
	}
	for offset := -back; offset <= forth; offset++ {
		at := x - offset
		inside := clip.Overflow[X] == Spills || node.Box[X].Lo < at && at < node.Box[X].Hi
		if inside && shows(tree, node.Container, at, mayScroll) {
			return true
		}
	}
	return false
}

func TestWindowsAgreeWithTryingEveryScrollPosition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		tree := randomChain(random)
		if err := tree.Validate(); err != nil {
			t.Fatal(err)
		}
		last := NodeID(len(tree.Nodes) - 1)
		window := Resolve(tree, screen, nil).Window(last)
		for x := -29.5; x < 60; x++ {
			for mayScroll, span := range map[bool]Span{true: window.Reach[X], false: window.Visible[X]} {
				if want := shows(tree, tree.Nodes[last].Container, x, mayScroll); want != (span.Lo < x && x < span.Hi) {
					t.Fatalf("x = %v, scrolling %v: span %v, want shown %v, in %+v", x, mayScroll, span, want, tree)
				}
			}
		}
	}
}

func longPage() *Tree {
	return &Tree{
		Page:  screen,
		Nodes: []Node{{Box: screen, Parent: Screen, Container: Screen}, {Box: XYWH(0, 0, 20, 30)}, {Box: XYWH(0, 90, 20, 5)}},
		Clips: []Clip{{Overflow: [2]Overflow{Scrolls, Scrolls}, Range: NewInsets(0, 0, 80, 0)}},
	}
}

func TestAStickyBoxReachesOnlyAsFarAsItTravels(t *testing.T) {
	tree := longPage()
	tree.Stickies = []Sticky{{Node: 1, Travel: NewInsets(0, 0, 4, 0)}}
	layout := Resolve(tree, screen, nil)
	if sticky, plain := layout.Window(1).Reach[Y].Hi, layout.Window(2).Reach[Y].Hi; sticky != 24 || plain != 100 {
		t.Fatalf("the sticky box reaches %v and the plain one %v, want 24 and 100", sticky, plain)
	}
}

func TestABlockedScrollerAddsNoReach(t *testing.T) {
	window := Resolve(longPage(), screen, map[Way]bool{{Root, Bottom}: true}).Window(2)
	if window.Reach != screen || window.Cutter(Bottom) != Root {
		t.Fatalf("got %+v", window)
	}
}

func TestOverlapsAgreeWithAllPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		rects := make([]Rect, random.IntN(40))
		size := func() float64 { return float64(random.IntN(1 + random.IntN(80))) }
		for i := range rects {
			rects[i] = XYWH(float64(random.IntN(100)), float64(random.IntN(300)-50), size(), size())
		}
		var got, want [][2]int
		for a, b := range Overlaps(rects) {
			got = append(got, [2]int{a, b})
		}
		for a := range rects {
			for b := a + 1; b < len(rects); b++ {
				if !rects[a].Intersect(rects[b]).Empty() {
					want = append(want, [2]int{a, b})
				}
			}
		}
		slices.SortFunc(got, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v, for %v", got, want, rects)
		}
	}
}

func TestValidateNamesTheFault(t *testing.T) {
	for want, spoil := range map[string]func(*Tree){
		"not finite":               func(tree *Tree) { tree.Nodes[1].Box[X].Hi = math.NaN() },
		"cycle":                    func(tree *Tree) { tree.Nodes[1].Parent = 2 },
		"not one of its ancestors": func(tree *Tree) { tree.Nodes[2].Container = 1 },
		"does not exist":           func(tree *Tree) { tree.Clips[0].Node = 9 },
		"no nodes":                 func(tree *Tree) { tree.Nodes = nil },
	} {
		tree := longPage()
		spoil(tree)
		if err := tree.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

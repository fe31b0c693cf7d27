package audits_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var (
	phone    = matrix.Viewports()[0]
	viewport = geometry.XYWH(0, 0, 360, 800)
	// treesAlone is a renderer with no probes, as a recorded tree is.
	treesAlone = contract.Info{Name: "trees", Capabilities: []contract.Capability{contract.UnclippedBounds, contract.ScrollRanges, contract.Decoratives}}
)

func newTree(height float64) *geometry.Tree {
	return &geometry.Tree{
		Page: viewport, Nodes: []geometry.Node{{Box: viewport, Parent: geometry.Screen, Container: geometry.Screen}},
		Clips: []geometry.Clip{{Overflow: [2]geometry.Overflow{geometry.Scrolls, geometry.Scrolls}, Range: geometry.NewInsets(0, 0, height, 0)}},
	}
}

func add(tree *geometry.Tree, parent geometry.NodeID, box geometry.Rect, flags geometry.Flags) geometry.NodeID {
	tree.Nodes = append(tree.Nodes, geometry.Node{Box: box, Parent: parent, Container: parent, Flags: flags})
	return geometry.NodeID(len(tree.Nodes) - 1)
}

func judge(t testing.TB, tree *geometry.Tree, options audits.Options, cells ...matrix.Cell) (verdicts []audits.Verdict) {
	info := treesAlone
	if len(tree.Facts) > 0 {
		info.Capabilities = append([]contract.Capability{contract.TextLines}, info.Capabilities...)
	}
	j := audits.NewJudge(info, nil, options)
	for _, cell := range cells {
		verdict, err := j.Cell(t.Context(), cell, &contract.Measurement{Tree: tree, Overlay: cell.Chrome.Insets})
		if err != nil {
			t.Fatal(err)
		}
		verdicts = append(verdicts, verdict)
	}
	return verdicts
}

func randomTree(random *rand.Rand) *geometry.Tree {
	tree := newTree(float64(random.IntN(900)))
	if random.IntN(4) == 0 {
		tree.Clips = nil
	}
	length := func() float64 { return []float64{0, 1, 40, 180, 360, 800, 1200}[random.IntN(7)] }
	path := []geometry.NodeID{geometry.Root}
	for range random.IntN(25) {
		path = path[:1+random.IntN(len(path))]
		id := add(tree, path[len(path)-1], geometry.XYWH(length()-length(), length()-length(), length(), length()), geometry.Flags(random.Uint64()&random.Uint64()&random.Uint64()))
		switch random.IntN(6) {
		case 0:
			tree.Nodes[id].Container = geometry.Screen
		case 1:
			tree.Nodes[id].Container = path[random.IntN(len(path))]
		case 2:
			tree.Stickies = append(tree.Stickies, geometry.Sticky{Node: id})
		case 3:
			tree.Shifts = append(tree.Shifts, geometry.Shift{Node: id, By: geometry.Point{length() - length(), length() - length()}})
		}
		if random.IntN(3) == 0 {
			overflow := [2]geometry.Overflow{geometry.Overflow(random.IntN(3)), geometry.Overflow(random.IntN(3))}
			tree.Clips = append(tree.Clips, geometry.Clip{Node: id, Overflow: overflow, Range: geometry.NewInsets(length(), length(), length(), length())})
		}
		path = append(path, id)
	}
	return tree
}

// A team's own renderer may send any tree that is valid, however little sense it makes.
func TestAnyValidTreeGetsTheSameVerdictEachTime(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	cells, options := matrix.Plan(phone, matrix.Categories()), audits.Options{Strict: true, Explain: true}
	for range 400 {
		tree := randomTree(random)
		if err := tree.Validate(); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(judge(t, tree, options, cells...), judge(t, tree, options, cells...)); diff != "" {
			t.Fatalf("for %+v:\n%s", tree, diff)
		}
	}
}

func TestAScrollerThatCouldNotBeTriedIsUndecided(t *testing.T) {
	tree := newTree(400)
	add(tree, geometry.Root, geometry.XYWH(0, 1100, 100, 40), geometry.Control)
	verdict := judge(t, tree, audits.Options{Categories: []matrix.Category{matrix.Reach}}, matrix.Plan(phone, matrix.Categories())[0])[0]
	if len(verdict.Findings) != 0 || len(verdict.Gaps) != 1 || verdict.Gaps[0].Rule != "scroll-dead-zone" {
		t.Fatalf("got %+v", verdict)
	}
}

// shopTree has a fixed bar over cards of ten nodes, each of which crops its content.
func shopTree(nodes int) *geometry.Tree {
	tree := newTree(float64(nodes) * 20)
	bar := add(tree, geometry.Root, geometry.XYWH(0, 0, 360, 48), geometry.Painted|geometry.OutOfFlow)
	tree.Nodes[bar].Container = geometry.Screen
	for top := 60.0; len(tree.Nodes) < nodes; top += 200 {
		card := add(tree, geometry.Root, geometry.XYWH(8, top, 344, 190), 0)
		tree.Clips = append(tree.Clips, geometry.Clip{Node: card, Overflow: [2]geometry.Overflow{geometry.Crops, geometry.Crops}})
		for line := range 9 {
			add(tree, card, geometry.XYWH(16, top+float64(line)*20, 300, 18), []geometry.Flags{geometry.Text, geometry.Control, geometry.Text}[line%3])
		}
	}
	return tree
}

// fieldOfShapes has a square grid of decoratives, in which every tenth overlaps its neighbour.
func fieldOfShapes(shapes int) *geometry.Tree {
	tree := newTree(0)
	columns := 1
	for columns*columns < shapes {
		columns++
	}
	for i := range shapes {
		width := 10.0
		if i%10 == 0 {
			width = 16
		}
		add(tree, geometry.Root, geometry.XYWH(float64(i%columns)*12, float64(i/columns)*12, width, 10), geometry.Decorative)
	}
	return tree
}

// benchmarkGrowth times the large tree, and reports how many times longer it took than one a tenth of its size.
func benchmarkGrowth(b *testing.B, build func(int) *geometry.Tree, size int, categories []matrix.Category) {
	cell := matrix.Plan(phone, categories)[0]
	large, small := build(size), build(size/10)
	var smallTime time.Duration
	for b.Loop() {
		judge(b, large, audits.Options{Categories: categories}, cell)
		b.StopTimer()
		start := time.Now()
		judge(b, small, audits.Options{Categories: categories}, cell)
		smallTime += time.Since(start)
		b.StartTimer()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(smallTime), "x-a-tenth")
}

func BenchmarkAllRulesOn100000Nodes(b *testing.B) {
	benchmarkGrowth(b, shopTree, 100_000, matrix.Categories())
}

func BenchmarkCollisionOf5000Decoratives(b *testing.B) {
	benchmarkGrowth(b, fieldOfShapes, 5000, []matrix.Category{matrix.Collision})
}

// crampedText is one text, each of whose lines runs into the next.
func crampedText(lines int) *geometry.Tree {
	tree := newTree(float64(lines) * 8)
	text := add(tree, add(tree, geometry.Root, geometry.XYWH(0, 0, 360, float64(lines)*8+10), 0), geometry.XYWH(0, 0, 300, float64(lines)*8+10), geometry.Text|geometry.Inline)
	fact := geometry.Fact{Node: text, Kind: geometry.FactLines}
	for line := range lines {
		fact.Values = append(fact.Values, 0, 300, float64(line)*8, float64(line)*8+18)
	}
	tree.Facts = []geometry.Fact{fact}
	return tree
}

func BenchmarkOverlapOf5000Lines(b *testing.B) {
	benchmarkGrowth(b, crampedText, 5000, []matrix.Category{matrix.Content})
}

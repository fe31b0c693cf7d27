package match

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// graph has two collections that share ids, a nested set, and numbers whose nearness is not transitive.
type graph struct {
	Entities map[key]entity
	Friends  map[key]map[key]struct{}
	Selected key
}

func randomGraph(r *rand.Rand, size int) graph {
	reference := func() key { return key(r.IntN(size + 1)) }
	g := graph{map[key]entity{}, map[key]map[key]struct{}{}, reference()}
	for k := key(1); int(k) <= size; k++ {
		g.Entities[k] = entity{X: 0.008 * float64(r.IntN(3)), Next: reference()}
		if r.IntN(3) == 0 {
			g.Friends[k] = map[key]struct{}{reference(): {}, reference(): {}}
		}
	}
	return g
}

// renamed gives id k the name order[k-1]+1.
func (g graph) renamed(order []int) graph {
	name := func(k key) key {
		if k == 0 || k == AnyNumber {
			return k
		}
		return key(order[k-1] + 1)
	}
	out := graph{map[key]entity{}, map[key]map[key]struct{}{}, name(g.Selected)}
	for k, e := range g.Entities {
		e.Next = name(e.Next)
		out.Entities[name(k)] = e
	}
	for k, friends := range g.Friends {
		out.Friends[name(k)] = map[key]struct{}{}
		for friend := range friends {
			out.Friends[name(k)][name(friend)] = struct{}{}
		}
	}
	return out
}

func (g graph) same(other graph) bool {
	for k, e := range g.Entities {
		o := other.Entities[k]
		linked := e.Next == o.Next || e.Next == AnyNumber && o.Next != 0
		if !linked || math.Abs(e.X-o.X) > DefaultTolerance || len(g.Friends[k]) != len(other.Friends[k]) {
			return false
		}
		for friend := range g.Friends[k] {
			if _, ok := other.Friends[k][friend]; !ok {
				return false
			}
		}
	}
	return g.Selected == other.Selected
}

func someRenamingFits(want, got graph, order []int) bool {
	if len(order) == len(want.Entities) {
		return want.renamed(order).same(got)
	}
	for next := range len(want.Entities) {
		if !slices.Contains(order, next) && someRenamingFits(want, got, append(order, next)) {
			return true
		}
	}
	return false
}

func TestAgreesWithTryingEveryRenaming(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	verdicts := map[bool]int{}
	for range 1000 {
		size := 1 + r.IntN(4)
		want := randomGraph(r, size)
		got := want.renamed(r.Perm(size))
		for range r.IntN(3) {
			k := key(1 + r.IntN(size))
			got.Entities[k] = randomGraph(r, size).Entities[k]
		}
		if r.IntN(5) == 0 {
			want.Entities[1] = entity{Next: AnyNumber}
		}
		fits := someRenamingFits(want, got, nil)
		verdicts[fits]++
		d := Compare(want, got, options)
		if (d == nil) != fits || d != nil && len(d.Path) == 0 {
			t.Fatalf("a renaming fits: %v, but the difference is %v\nwant %v\n got %v", fits, d, want, got)
		}
	}
	if verdicts[true] < 200 || verdicts[false] < 200 {
		t.Errorf("lopsided verdicts: %v", verdicts)
	}
}

func TestRenamingNeverMattersAndAChangeAlwaysDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 20 {
		size := 1 + r.IntN(60)
		want := randomGraph(r, size)
		got := want.renamed(r.Perm(size))
		if d := Compare(want, got, options); d != nil {
			t.Fatalf("%v\nwant %v\n got %v", d, want, got)
		}
		changed := got.Entities[1]
		changed.Name = "changed"
		got.Entities[1] = changed
		if d := Compare(want, got, options); d == nil || !strings.HasPrefix(d.Path.String(), "Entities[") {
			t.Fatalf("difference %v\nwant %v\n got %v", d, want, got)
		}
	}
}

// The search counts its steps, so a blow-up shows as "undecided" and not as a slow test.
func TestHundredsOfAlikeEntities(t *testing.T) {
	const size = 200
	r := rand.New(rand.NewPCG(5, 6))
	for name, next := range map[string]func(k key) key{
		"unlinked": func(key) key { return 0 },
		"pairs":    func(k key) key { return (k - 1) ^ 1 + 1 },
		"chain":    func(k key) key { return k - 1 },
		"ring":     func(k key) key { return k%size + 1 },
		"star":     func(key) key { return 1 },
		"tree":     func(k key) key { return k / 2 },
	} {
		build := func(change func(map[key]entity)) graph {
			g := graph{Entities: map[key]entity{}}
			for k := key(1); k <= size; k++ {
				g.Entities[k] = entity{Next: next(k)}
			}
			change(g.Entities)
			return g.renamed(r.Perm(size))
		}
		want := build(func(map[key]entity) {})
		if d := Compare(want, build(func(map[key]entity) {}), options); d != nil {
			t.Errorf("%s: %v", name, d)
		}
		for bug, change := range map[string]func(map[key]entity){
			"moved":    func(e map[key]entity) { e[100] = entity{X: 1, Next: next(100)} },
			"relinked": func(e map[key]entity) { e[100] = entity{Next: 197} },
			"crossed":  func(e map[key]entity) { e[100], e[190] = entity{Next: 191}, entity{Next: 99} },
		} {
			if d := Compare(want, build(change), options); d == nil || len(d.Path) == 0 {
				t.Errorf("%s, %s: difference %v", name, bug, d)
			}
		}
	}
}

package inpage

import (
	"encoding/binary"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/geometry"
)

func TestATableOfANewKindBecomesFactsInNodeOrder(t *testing.T) {
	pack := func(numbers ...float32) packed {
		bytes, _ := binary.Append(nil, binary.LittleEndian, numbers)
		return bytes
	}
	reading := Reading{Tables: map[string]packed{"shift": pack(2, 2, -5, 0), "lines": pack(1, 1, 20, 3, 3, 1, 2, 4), "size": pack(2, 2, 64, 48)}}
	reading.Unpack(nil)
	want := &geometry.Tree{
		Shifts: []geometry.Shift{{Node: 2, By: geometry.Point{-5, 0}}},
		Facts: []geometry.Fact{
			{Node: 1, Kind: "lines", Values: []float64{20}}, {Node: 2, Kind: "size", Values: []float64{64, 48}}, {Node: 3, Kind: "lines", Values: []float64{1, 2, 4}},
		},
	}
	if diff := cmp.Diff(want, reading.Tree); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if size, none := reading.Tree.FactOf(2, "size"), reading.Tree.FactOf(2, "lines"); !cmp.Equal(size, []float64{64, 48}) || none != nil {
		t.Errorf("node 2 has the size %v and the lines %v", size, none)
	}
}

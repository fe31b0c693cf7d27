package wire

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/geometry"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
)

// A round trip cannot see a mistake that both ends share, but a plugin in another language would.
func TestSidesArePackedAsDocumented(t *testing.T) {
	want := []float64{1, 2, 3, 4}
	box, insets := appendRect(nil, geometry.XYWH(1, 2, 2, 2)), appendInsets(nil, geometry.NewInsets(2, 3, 4, 1))
	if !slices.Equal(box, want) || !slices.Equal(insets, want) {
		t.Errorf("a box is packed as %v and insets as %v, want left, top, right, bottom", box, insets)
	}
	for _, edge := range geometry.Edges {
		if got := EncodeEdge(edge).String(); got != "EDGE_"+strings.ToUpper(edge.String()) {
			t.Errorf("the %s edge is sent as %s", edge, got)
		}
	}
}

func TestPublishedFlagsKeepTheirBits(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "../../../geometry/flags.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	var flags []string
	for node := range ast.Preorder(file) {
		if constant, ok := node.(*ast.ValueSpec); ok {
			flags = append(flags, strings.ToUpper(constant.Names[0].Name))
		}
	}
	for bit, name := range pb.FlagBit_name {
		if slices.Index(flags, strings.ReplaceAll(strings.TrimPrefix(name, "FLAG_BIT_"), "_", "")) != int(bit) {
			t.Errorf("%s is bit %d in the protocol, but not in geometry.Flags: add new flags at the end", name, bit)
		}
	}
}

package wire

import (
	"math"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
)

func errorOf[T any](_ T, err error) error { return err }

func TestMalformedProbeAnswersAreRefused(t *testing.T) {
	nowhere := geometry.XYWH(math.NaN(), 0, 1, 1)
	asked := []geometry.NodeID{3}
	placed := []contract.Placed{{Node: 3}}
	details := func(answer ...contract.Detail) error { return errorOf(DecodeDetails(EncodeDetails(answer), 1)) }
	view := func(answer contract.View) error { return errorOf(DecodeView(EncodeView(answer), asked)) }
	poses := func(answer ...[]contract.Pose) error {
		return errorOf(DecodePoses(EncodePoses(answer), []contract.Take{{Times: []float64{0}, Nodes: asked}}))
	}
	for want, err := range map[string]error{
		"0 details for 1 nodes":      details(),
		"font size NaN":              details(contract.Detail{FontSize: math.NaN()}),
		"line -1":                    details(contract.Detail{Declarations: []contract.Declaration{{Line: -1}}}),
		"unknown scroll result 256":  errorOf(DecodeScrollResult(&pb.TryScrollResponse{Result: 256})),
		"unknown edge 4":             errorOf(DecodeEdge(4)),
		"box is missing":             errorOf(DecodeView(&pb.LookResponse{}, asked)),
		"over.boxes holds 0":         errorOf(DecodeView(&pb.LookResponse{Box: &pb.Sides{}, Over: &pb.Placements{Nodes: asked}}, asked)),
		"the box is not finite":      view(contract.View{Box: nowhere}),
		"node 4 is not one of":       view(contract.View{Under: []contract.Placed{{Node: 4}}}),
		"node 3 has a box":           view(contract.View{Over: []contract.Placed{{Node: 3, Box: nowhere}}}),
		"0 answers for 1 samples":    poses(),
		"0 frames for 1 times":       poses(nil),
		"not the 1 asked about":      poses([]contract.Pose{{}}),
		"the extent is not finite":   poses([]contract.Pose{{Nodes: placed, Extent: nowhere[geometry.X]}}),
		"frame 0: node 3 has a box":  poses([]contract.Pose{{Nodes: []contract.Placed{{Node: 3, Box: nowhere}}}}),
		"the picture is not a PNG: ": errorOf(DecodePhoto(&pb.ScreenshotResponse{Png: []byte("GIF89a")}, contract.Shot{})),
	} {
		wantError(t, err, want)
	}
}

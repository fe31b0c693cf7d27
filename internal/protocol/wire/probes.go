package wire

import (
	"errors"
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
)

// edges is indexed by pb.Edge.
var edges = []geometry.Edge{geometry.Left, geometry.Top, geometry.Right, geometry.Bottom}

// EncodeEdge numbers an edge.
func EncodeEdge(edge geometry.Edge) pb.Edge { return pb.Edge(slices.Index(edges, edge)) }

// DecodeEdge reverses EncodeEdge.
func DecodeEdge(edge pb.Edge) (geometry.Edge, error) {
	if edge < 0 || int(edge) >= len(edges) {
		return geometry.Edge{}, fmt.Errorf("unknown edge %d", edge)
	}
	return edges[edge], nil
}

// DecodeScrollResult reads the answer to TryScroll.
func DecodeScrollResult(reply *pb.TryScrollResponse) (contract.ScrollResult, error) {
	result := reply.GetResult()
	if result < pb.ScrollResult_SCROLL_RESULT_UNTRIED || result > pb.ScrollResult_SCROLL_RESULT_STUCK {
		return contract.Untried, fmt.Errorf("unknown scroll result %d", result)
	}
	return contract.ScrollResult(result), nil
}

// EncodeView is the answer to Look.
func EncodeView(view contract.View) *pb.LookResponse {
	return &pb.LookResponse{Box: EncodeRect(view.Box), Over: encodePlacements(view.Over), Under: encodePlacements(view.Under)}
}

// DecodeView reads the answer to a question about these bars.
func DecodeView(reply *pb.LookResponse, bars []geometry.NodeID) (view contract.View, err error) {
	if reply.GetBox() == nil {
		return contract.View{}, errors.New("the node's box is missing")
	}
	if view.Box = DecodeRect(reply.GetBox()); !view.Box.Finite() {
		return contract.View{}, fmt.Errorf("the box is not finite: %v", view.Box)
	}
	if view.Over, err = decodePlacements("over", reply.GetOver()); err != nil {
		return contract.View{}, err
	}
	if view.Under, err = decodePlacements("under", reply.GetUnder()); err != nil {
		return contract.View{}, err
	}
	for _, placed := range slices.Concat(view.Over, view.Under) {
		if !slices.Contains(bars, placed.Node) {
			return contract.View{}, fmt.Errorf("node %d is not one of the bars asked about", placed.Node)
		}
	}
	return view, nil
}

// EncodeTakes is the question of Sample.
func EncodeTakes(samples []contract.Take) []*pb.Take {
	return each(samples, func(t contract.Take) *pb.Take {
		return &pb.Take{Animations: convert[int32](t.Animations), Times: t.Times, Nodes: t.Nodes}
	})
}

// DecodeTakes reverses EncodeTakes.
func DecodeTakes(samples []*pb.Take) []contract.Take {
	return each(samples, func(t *pb.Take) contract.Take {
		return contract.Take{Animations: convert[int](t.GetAnimations()), Times: t.GetTimes(), Nodes: t.GetNodes()}
	})
}

// EncodePoses is the answer to Sample.
func EncodePoses(samples [][]contract.Pose) *pb.SampleResponse {
	return &pb.SampleResponse{Takes: each(samples, func(frames []contract.Pose) *pb.Poses {
		return &pb.Poses{Poses: each(frames, func(p contract.Pose) *pb.Pose {
			return &pb.Pose{Nodes: encodePlacements(p.Nodes), ExtentLeft: p.Extent.Lo, ExtentRight: p.Extent.Hi}
		})}
	})}
}

// DecodePoses reads the frames for these samples.
func DecodePoses(reply *pb.SampleResponse, samples []contract.Take) ([][]contract.Pose, error) {
	if count := len(reply.GetTakes()); count != len(samples) {
		return nil, fmt.Errorf("%d answers for %d samples", count, len(samples))
	}
	answers := make([][]contract.Pose, len(samples))
	for i, sample := range samples {
		frames := reply.GetTakes()[i].GetPoses()
		if len(frames) != len(sample.Times) {
			return nil, fmt.Errorf("sample %d has %d frames for %d times", i, len(frames), len(sample.Times))
		}
		answers[i] = make([]contract.Pose, len(frames))
		for j, frame := range frames {
			var err error
			if answers[i][j], err = decodePose(frame, sample.Nodes); err != nil {
				return nil, fmt.Errorf("sample %d, frame %d: %w", i, j, err)
			}
		}
	}
	return answers, nil
}

func decodePose(frame *pb.Pose, nodes []geometry.NodeID) (contract.Pose, error) {
	if !slices.Equal(frame.GetNodes().GetNodes(), nodes) {
		return contract.Pose{}, fmt.Errorf("its nodes are not the %d asked about, in order", len(nodes))
	}
	extent := geometry.Span{Lo: frame.GetExtentLeft(), Hi: frame.GetExtentRight()}
	if !finite(extent.Lo + extent.Hi) {
		return contract.Pose{}, fmt.Errorf("the extent is not finite: %v", extent)
	}
	placed, err := decodePlacements("nodes", frame.GetNodes())
	return contract.Pose{Nodes: placed, Extent: extent}, err
}

func encodePlacements(rows []contract.Placed) *pb.Placements {
	columns := &pb.Placements{
		Nodes:  make([]int32, len(rows)),
		Boxes:  make([]float64, 0, len(rows)*sides),
		Hidden: make([]bool, len(rows)),
	}
	for i, row := range rows {
		columns.Nodes[i], columns.Boxes, columns.Hidden[i] = row.Node, appendRect(columns.Boxes, row.Box), row.Hidden
	}
	return columns
}

func decodePlacements(name string, columns *pb.Placements) ([]contract.Placed, error) {
	count := len(columns.GetNodes())
	err := checkColumns(name, count, column{"boxes", len(columns.GetBoxes()), sides}, column{"hidden", len(columns.GetHidden()), 1})
	if err != nil || count == 0 {
		return nil, err
	}
	rows := make([]contract.Placed, count)
	for i, node := range columns.Nodes {
		rows[i] = contract.Placed{Node: node, Box: rectAt(columns.Boxes, i), Hidden: columns.Hidden[i]}
		if !rows[i].Box.Finite() {
			return nil, fmt.Errorf("node %d has a box that is not finite: %v", node, rows[i].Box)
		}
	}
	return rows, nil
}

package wire

import (
	"fmt"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
)

// EncodePoints is the question of HitTest.
func EncodePoints(session uint64, points []geometry.Point) *pb.HitTestRequest {
	request := &pb.HitTestRequest{Session: session}
	for _, point := range points {
		request.Points = append(request.Points, point[:]...)
	}
	return request
}

// DecodePoints reverses EncodePoints.
func DecodePoints(request *pb.HitTestRequest) (points []geometry.Point) {
	for values := request.GetPoints(); len(values) >= 2; values = values[2:] {
		points = append(points, geometry.Point(values))
	}
	return points
}

// EncodeStacks is the answer to HitTest.
func EncodeStacks(stacks [][]geometry.NodeID) *pb.HitTestResponse {
	return &pb.HitTestResponse{Stacks: each(stacks, func(nodes []geometry.NodeID) *pb.Stack { return &pb.Stack{Nodes: nodes} })}
}

// DecodeStacks reads the answer to a question about so many points, in a tree of so many nodes.
func DecodeStacks(reply *pb.HitTestResponse, points, nodes int) ([][]geometry.NodeID, error) {
	stacks := each(reply.GetStacks(), (*pb.Stack).GetNodes)
	if len(stacks) != points {
		return nil, fmt.Errorf("%d stacks for %d points", len(stacks), points)
	}
	for _, id := range slices.Concat(stacks...) {
		if id < 0 || int(id) >= nodes {
			return nil, fmt.Errorf("node %d does not exist", id)
		}
	}
	return stacks, nil
}

// EncodeReach is the question of TryReach.
func EncodeReach(session uint64, r contract.Reach) *pb.TryReachRequest {
	return &pb.TryReachRequest{Session: session, Node: r.Node, Clipper: r.Clipper, Stuck: r.Stuck, Towards: EncodeEdge(r.Towards), Distance: r.Distance}
}

// DecodeReach reverses EncodeReach.
func DecodeReach(r *pb.TryReachRequest) (contract.Reach, error) {
	towards, err := DecodeEdge(r.GetTowards())
	return contract.Reach{Node: r.GetNode(), Clipper: r.GetClipper(), Stuck: r.GetStuck(), Towards: towards, Distance: r.GetDistance()}, err
}

// EncodeProgress is the answer to TryReach.
func EncodeProgress(p contract.Progress) *pb.TryReachResponse {
	return &pb.TryReachResponse{Tried: p.Tried, Moved: p.Moved, Stalled: p.Stalled, Unprompted: p.Unprompted, Pulled: p.Pulled}
}

// DecodeProgress reverses EncodeProgress.
func DecodeProgress(reply *pb.TryReachResponse) (contract.Progress, error) {
	if !isLength(reply.GetMoved()) {
		return contract.Progress{}, fmt.Errorf("the node moved by %g", reply.GetMoved())
	}
	return contract.Progress{
		Tried: reply.GetTried(), Moved: reply.GetMoved(), Stalled: reply.GetStalled(), Unprompted: reply.GetUnprompted(), Pulled: reply.GetPulled(),
	}, nil
}

// EncodeInputs is the question of TryDismiss.
func EncodeInputs(session uint64, node geometry.NodeID, inputs []contract.Input) *pb.TryDismissRequest {
	return &pb.TryDismissRequest{Session: session, Node: node, Inputs: each(inputs, func(input contract.Input) string { return string(input) })}
}

// DecodeInputs reverses EncodeInputs.
func DecodeInputs(request *pb.TryDismissRequest) []contract.Input {
	return each(request.GetInputs(), func(input string) contract.Input { return contract.Input(input) })
}

// DecodeDismissal reads the answer to a question about these inputs.
func DecodeDismissal(reply *pb.TryDismissResponse, inputs []contract.Input) (contract.Dismissal, error) {
	by := contract.Input(reply.GetBy())
	if by != "" && !slices.Contains(inputs, by) {
		return contract.Dismissal{}, fmt.Errorf("%.40q is not one of the inputs asked for", by)
	}
	return contract.Dismissal{Tried: reply.GetTried(), By: by}, nil
}

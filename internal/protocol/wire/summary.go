package wire

import (
	"fmt"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
	"github.com/koder-dev/koder-audit/matrix"
)

func encodeSummary(m *contract.Measurement, difference bool) *pb.Summary {
	return &pb.Summary{
		NodeCount:  uint32(len(m.Tree.Nodes)),
		Difference: difference,
		Page:       EncodeRect(m.Tree.Page),
		Overlay:    encodeInsets(m.Overlay),
		Pannable:   m.Pannable,
		Scripted:   m.Scripted,
		Fit:        &pb.Fit{Meta: text(m.Fit.Meta), Adapts: m.Fit.Adapts, Cover: m.Fit.Cover, UsesSafeArea: m.Fit.UsesSafeArea},
		Animations: each(m.Animations, encodeAnimation),
		Notices: each(m.Notices, func(n contract.Notice) *pb.Notice {
			return &pb.Notice{Kind: string(n.Kind), Subject: text(n.Subject), Detail: text(n.Detail)}
		}),
	}
}

// decodeSummary returns a measurement whose tree has no rows yet.
func decodeSummary(summary *pb.Summary) (*contract.Measurement, error) {
	count := summary.GetNodeCount()
	if count > geometry.MaxNodes {
		return nil, fmt.Errorf("the tree has %d nodes, and the limit is %d", count, geometry.MaxNodes)
	}
	fit := summary.GetFit()
	m := &contract.Measurement{
		Tree:       &geometry.Tree{Page: DecodeRect(summary.GetPage())},
		Overlay:    decodeInsets(summary.GetOverlay()),
		Pannable:   summary.GetPannable(),
		Scripted:   summary.GetScripted(),
		Fit:        contract.Fit{Meta: fit.GetMeta(), Adapts: fit.GetAdapts(), Cover: fit.GetCover(), UsesSafeArea: fit.GetUsesSafeArea()},
		Animations: each(summary.GetAnimations(), decodeAnimation),
		Notices: each(summary.GetNotices(), func(n *pb.Notice) contract.Notice {
			return contract.Notice{Kind: contract.NoticeKind(n.GetKind()), Subject: n.GetSubject(), Detail: n.GetDetail()}
		}),
	}
	for _, edge := range geometry.Edges {
		if inset := m.Overlay.At(edge); !isLength(inset) {
			return nil, fmt.Errorf("the overlay's %s inset is %g", edge, inset)
		}
	}
	for i, animation := range m.Animations {
		if err := checkAnimation(animation, int(count)); err != nil {
			return nil, fmt.Errorf("animation %d %w", i, err)
		}
	}
	return m, nil
}

func encodeAnimation(a matrix.Animation) *pb.Animation {
	return &pb.Animation{
		Node: a.Node, Name: text(a.Name), Delay: a.Delay, Duration: a.Duration,
		Loops: a.Loops, Reversed: a.Reversed, Alternates: a.Alternates, Keyframes: a.Keyframes,
	}
}

func decodeAnimation(a *pb.Animation) matrix.Animation {
	return matrix.Animation{
		Node: a.GetNode(), Name: a.GetName(), Delay: a.GetDelay(), Duration: a.GetDuration(),
		Loops: a.GetLoops(), Reversed: a.GetReversed(), Alternates: a.GetAlternates(), Keyframes: a.GetKeyframes(),
	}
}

func checkAnimation(a matrix.Animation, nodes int) error {
	switch {
	case a.Node < 0 || int(a.Node) >= nodes:
		return fmt.Errorf("names node %d, which does not exist", a.Node)
	case !finite(a.Duration) || a.Duration <= 0:
		return fmt.Errorf("has duration %g, which is not a positive number", a.Duration)
	case !finite(a.Delay):
		return fmt.Errorf("has delay %g", a.Delay)
	}
	for _, offset := range a.Keyframes {
		if !isLength(offset) || offset > 1 {
			return fmt.Errorf("has a keyframe at %g, outside 0 to 1", offset)
		}
	}
	return nil
}

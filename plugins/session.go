package plugins

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"google.golang.org/grpc"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
	"github.com/koder-dev/koder-audit/internal/protocol/wire"
	"github.com/koder-dev/koder-audit/matrix"
)

const maxPiece = 32 << 20

// remoteSession is the host's end of a session.
type remoteSession struct {
	renderer *Renderer
	id       uint64
	fresh    bool
	// serial counts calls of Measure. base is the last that succeeded, and brought baseNodes.
	serial, base uint64
	baseNodes    []geometry.Node
	// nodeCount is that of the last tree.
	nodeCount int
}

var _ interface {
	contract.Session
	contract.Inspector
	contract.ScrollProber
	contract.Looker
	contract.Sampler
	contract.Photographer
	contract.Surveyor
	contract.Keeper
	contract.Screener
	contract.Experimenter
	contract.Asker
} = (*remoteSession)(nil)

func (s *remoteSession) Measure(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	streamCtx, stopStream := context.WithCancel(ctx)
	defer stopStream()
	s.serial++
	request := &pb.MeasureRequest{Session: s.id, Cell: wire.EncodeCell(cell), Serial: s.serial, Base: s.base}
	stream, err := s.renderer.surface.Measure(streamCtx, request, grpc.MaxCallRecvMsgSize(maxPiece))
	if err != nil {
		return nil, s.renderer.callError(ctx, "Measure", err)
	}
	receiver := wire.Receiver{Base: s.baseNodes}
	for {
		piece, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, s.renderer.callError(ctx, "Measure", err)
		}
		if err := receiver.Add(piece); err != nil {
			return nil, s.renderer.badAnswer("Measure", err)
		}
	}
	measurement, err := receiver.Finish()
	if err != nil {
		return nil, s.renderer.badAnswer("Measure", err)
	}
	s.nodeCount = len(measurement.Tree.Nodes)
	if !s.fresh {
		s.base, s.baseNodes = s.serial, measurement.Tree.Nodes
	}
	return measurement, nil
}

// Close goes through even if ctx has ended, or the plugin would hold the target open for the rest of the run.
func (s *remoteSession) Close(ctx context.Context) error {
	s.base, s.baseNodes = 0, nil
	closed := make(chan error, 1)
	go func() {
		detached, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeGrace)
		defer cancel()
		_, err := s.renderer.surface.Close(detached, &pb.CloseRequest{Session: s.id})
		if err != nil {
			err = s.renderer.callError(detached, "Close", err)
		}
		closed <- err
	}()
	select {
	case err := <-closed:
		return err
	case <-ctx.Done():
		return s.renderer.unanswered("Close", ctx.Err())
	}
}

func (s *remoteSession) Inspect(ctx context.Context, nodes []geometry.NodeID, properties []string) ([]contract.Detail, error) {
	request := &pb.InspectRequest{Session: s.id, Nodes: nodes, Properties: properties}
	return ask(ctx, s.renderer, "Inspect", s.renderer.surface.Inspect, request, func(reply *pb.InspectResponse) ([]contract.Detail, error) {
		return wire.DecodeDetails(reply, len(nodes))
	})
}

func (s *remoteSession) TryScroll(ctx context.Context, node geometry.NodeID, towards geometry.Edge) (contract.ScrollResult, error) {
	request := &pb.TryScrollRequest{Session: s.id, Node: node, Towards: wire.EncodeEdge(towards)}
	return ask(ctx, s.renderer, "TryScroll", s.renderer.surface.TryScroll, request, wire.DecodeScrollResult)
}

func (s *remoteSession) Look(ctx context.Context, node geometry.NodeID, at geometry.Point, bars []geometry.NodeID) (contract.View, error) {
	request := &pb.LookRequest{Session: s.id, Node: node, X: at[geometry.X], Y: at[geometry.Y], Bars: bars}
	return ask(ctx, s.renderer, "Look", s.renderer.surface.Look, request, func(reply *pb.LookResponse) (contract.View, error) {
		return wire.DecodeView(reply, bars)
	})
}

func (s *remoteSession) Sample(ctx context.Context, samples []contract.Take) ([][]contract.Pose, error) {
	request := &pb.SampleRequest{Session: s.id, Takes: wire.EncodeTakes(samples)}
	return ask(ctx, s.renderer, "Sample", s.renderer.surface.Sample, request, func(reply *pb.SampleResponse) ([][]contract.Pose, error) {
		return wire.DecodePoses(reply, samples)
	})
}

func (s *remoteSession) Screenshot(ctx context.Context, shot contract.Shot) (contract.Photo, error) {
	return ask(ctx, s.renderer, "Screenshot", s.renderer.surface.Screenshot, wire.EncodeShot(s.id, shot), func(reply *pb.ScreenshotResponse) (contract.Photo, error) {
		return wire.DecodePhoto(reply, shot)
	})
}

func (s *remoteSession) Survey(ctx context.Context) (contract.Survey, error) {
	return ask(ctx, s.renderer, "Survey", s.renderer.surface.Survey, &pb.SurveyRequest{Session: s.id}, wire.DecodeSurvey)
}

func (s *remoteSession) Keep(ctx context.Context) (origin string, credentials contract.Credentials, err error) {
	reply, err := s.renderer.surface.Keep(ctx, &pb.KeepRequest{Session: s.id})
	if err != nil {
		return "", credentials, s.renderer.callError(ctx, "Keep", err)
	}
	return reply.GetOrigin(), wire.DecodeCredentials(reply.GetCredentials()), nil
}

func (s *remoteSession) Screens(ctx context.Context) ([]contract.Screen, error) {
	return ask(ctx, s.renderer, "Screens", s.renderer.surface.Screens, &pb.ScreensRequest{Session: s.id}, wire.DecodeScreens)
}

func (s *remoteSession) HitTest(ctx context.Context, points []geometry.Point) ([][]geometry.NodeID, error) {
	return ask(ctx, s.renderer, "HitTest", s.renderer.surface.HitTest, wire.EncodePoints(s.id, points), func(reply *pb.HitTestResponse) ([][]geometry.NodeID, error) {
		return wire.DecodeStacks(reply, len(points), s.nodeCount)
	})
}

func (s *remoteSession) TryReach(ctx context.Context, attempt contract.Reach) (contract.Progress, error) {
	return ask(ctx, s.renderer, "TryReach", s.renderer.surface.TryReach, wire.EncodeReach(s.id, attempt), wire.DecodeProgress)
}

func (s *remoteSession) TryDismiss(ctx context.Context, node geometry.NodeID, inputs []contract.Input) (contract.Dismissal, error) {
	return ask(ctx, s.renderer, "TryDismiss", s.renderer.surface.TryDismiss, wire.EncodeInputs(s.id, node, inputs), func(reply *pb.TryDismissResponse) (contract.Dismissal, error) {
		return wire.DecodeDismissal(reply, inputs)
	})
}

func (s *remoteSession) Reset(ctx context.Context) error {
	if _, err := s.renderer.surface.Reset(ctx, &pb.ResetRequest{Session: s.id}); err != nil {
		return s.renderer.callError(ctx, "Reset", err)
	}
	return nil
}

func (s *remoteSession) Ask(ctx context.Context, probe string, question json.RawMessage) (json.RawMessage, error) {
	request := &pb.AskRequest{Session: s.id, Probe: probe, Question: question}
	return ask(ctx, s.renderer, probe, s.renderer.surface.Ask, request, func(reply *pb.AskResponse) (json.RawMessage, error) { return reply.GetAnswer(), nil })
}

// ask makes a call and decodes its reply.
func ask[Request, Reply, Answer any](
	ctx context.Context, r *Renderer, method string,
	call func(context.Context, Request, ...grpc.CallOption) (Reply, error), request Request,
	decode func(Reply) (Answer, error),
) (Answer, error) {
	var none Answer
	reply, err := call(ctx, request)
	if err != nil {
		return none, r.callError(ctx, method, err)
	}
	answer, err := decode(reply)
	if err != nil {
		return none, r.badAnswer(method, err)
	}
	return answer, nil
}

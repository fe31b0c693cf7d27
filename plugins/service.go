package plugins

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
	"github.com/koder-dev/koder-audit/internal/protocol/wire"
)

// service answers the host's calls from a contract.Surface.
type service struct {
	pb.UnimplementedSurfaceServer
	surface contract.Surface
	// running is held for reading by each call, and permanently by the shutdown.
	running sync.RWMutex

	mu       sync.Mutex
	sessions map[uint64]*servedSession
	lastID   uint64
}

type servedSession struct {
	// mu keeps calls one at a time even when the host has given up on one that is still running.
	mu sync.Mutex
	// session is nil once closed.
	session contract.Session
	sender  wire.Sender
}

func newService(surface contract.Surface) *service {
	return &service{surface: surface, sessions: map[uint64]*servedSession{}}
}

func (s *service) Start(ctx context.Context, request *pb.StartRequest) (reply *pb.StartResponse, err error) {
	err = s.run(ctx, func(ctx context.Context) error {
		info, err := s.surface.Start(ctx, contract.Settings{Options: request.GetOptions()})
		reply = wire.EncodeInfo(info)
		return err
	})
	return reply, err
}

func (s *service) Open(call context.Context, request *pb.OpenRequest) (reply *pb.OpenResponse, err error) {
	err = s.run(call, func(ctx context.Context) error {
		session, err := s.surface.Open(ctx, wire.DecodeTarget(request))
		switch {
		case err != nil:
			return err
		case session == nil:
			return errors.New("the renderer returned neither a session nor an error")
		case call.Err() != nil:
			// The host has given up, so will never close it.
			return errors.Join(call.Err(), closeRegardless(call, session))
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.lastID++
		s.sessions[s.lastID] = &servedSession{session: session}
		reply = &pb.OpenResponse{Session: s.lastID}
		return nil
	})
	return reply, err
}

func (s *service) Measure(request *pb.MeasureRequest, stream grpc.ServerStreamingServer[pb.MeasurePiece]) error {
	return s.runOn(stream.Context(), request.GetSession(), func(ctx context.Context, served *servedSession) error {
		measurement, err := served.session.Measure(ctx, wire.DecodeCell(request.GetCell()))
		if err != nil {
			return err
		}
		return served.sender.Send(request, measurement, stream.Send)
	})
}

func (s *service) Close(ctx context.Context, request *pb.CloseRequest) (*pb.CloseResponse, error) {
	return &pb.CloseResponse{}, s.runOn(ctx, request.GetSession(), func(ctx context.Context, served *servedSession) error {
		s.mu.Lock()
		delete(s.sessions, request.GetSession())
		s.mu.Unlock()
		session := served.session
		served.session = nil
		return closeRegardless(ctx, session)
	})
}

// closeRegardless gives a session time to close even if the host stopped waiting while it was busy.
func closeRegardless(ctx context.Context, session contract.Session) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), closeGrace-2*deadlineMargin)
	defer cancel()
	return session.Close(ctx)
}

func (s *service) Inspect(ctx context.Context, request *pb.InspectRequest) (*pb.InspectResponse, error) {
	return probe(ctx, s, request.GetSession(), func(ctx context.Context, session contract.Inspector) (*pb.InspectResponse, error) {
		details, err := session.Inspect(ctx, request.GetNodes(), request.GetProperties())
		return wire.EncodeDetails(details), err
	})
}

func (s *service) TryScroll(ctx context.Context, request *pb.TryScrollRequest) (*pb.TryScrollResponse, error) {
	return probe(ctx, s, request.GetSession(), func(ctx context.Context, session contract.ScrollProber) (*pb.TryScrollResponse, error) {
		towards, err := wire.DecodeEdge(request.GetTowards())
		if err != nil {
			return nil, err
		}
		result, err := session.TryScroll(ctx, request.GetNode(), towards)
		return &pb.TryScrollResponse{Result: pb.ScrollResult(result)}, err
	})
}

func (s *service) Look(ctx context.Context, request *pb.LookRequest) (*pb.LookResponse, error) {
	return probe(ctx, s, request.GetSession(), func(ctx context.Context, session contract.Looker) (*pb.LookResponse, error) {
		view, err := session.Look(ctx, request.GetNode(), geometry.Point{request.GetX(), request.GetY()}, request.GetBars())
		return wire.EncodeView(view), err
	})
}

func (s *service) Sample(ctx context.Context, request *pb.SampleRequest) (*pb.SampleResponse, error) {
	return probe(ctx, s, request.GetSession(), func(ctx context.Context, session contract.Sampler) (*pb.SampleResponse, error) {
		frames, err := session.Sample(ctx, wire.DecodeTakes(request.GetTakes()))
		return wire.EncodePoses(frames), err
	})
}

func (s *service) Screenshot(ctx context.Context, request *pb.ScreenshotRequest) (*pb.ScreenshotResponse, error) {
	return probe(ctx, s, request.GetSession(), func(ctx context.Context, session contract.Photographer) (*pb.ScreenshotResponse, error) {
		photo, err := session.Screenshot(ctx, wire.DecodeShot(request))
		return wire.EncodePhoto(photo), err
	})
}

func (s *service) Survey(ctx context.Context, request *pb.SurveyRequest) (*pb.SurveyResponse, error) {
	return probe(ctx, s, request.GetSession(), func(ctx context.Context, session contract.Surveyor) (*pb.SurveyResponse, error) {
		survey, err := session.Survey(ctx)
		return wire.EncodeSurvey(survey), err
	})
}

func (s *service) Keep(ctx context.Context, request *pb.KeepRequest) (*pb.KeepResponse, error) {
	return probe(ctx, s, request.GetSession(), func(ctx context.Context, session contract.Keeper) (*pb.KeepResponse, error) {
		origin, credentials, err := session.Keep(ctx)
		return &pb.KeepResponse{Origin: origin, Credentials: wire.EncodeCredentials(credentials)}, err
	})
}

func (s *service) Screens(ctx context.Context, request *pb.ScreensRequest) (*pb.ScreensResponse, error) {
	return probe(ctx, s, request.GetSession(), func(ctx context.Context, session contract.Screener) (*pb.ScreensResponse, error) {
		screens, err := session.Screens(ctx)
		return wire.EncodeScreens(screens), err
	})
}

func (s *service) HitTest(ctx context.Context, request *pb.HitTestRequest) (*pb.HitTestResponse, error) {
	return probe(ctx, s, request.GetSession(), func(ctx context.Context, session contract.Experimenter) (*pb.HitTestResponse, error) {
		stacks, err := session.HitTest(ctx, wire.DecodePoints(request))
		return wire.EncodeStacks(stacks), err
	})
}

func (s *service) TryReach(ctx context.Context, request *pb.TryReachRequest) (*pb.TryReachResponse, error) {
	return probe(ctx, s, request.GetSession(), func(ctx context.Context, session contract.Experimenter) (*pb.TryReachResponse, error) {
		attempt, err := wire.DecodeReach(request)
		if err != nil {
			return nil, err
		}
		progress, err := session.TryReach(ctx, attempt)
		return wire.EncodeProgress(progress), err
	})
}

func (s *service) TryDismiss(ctx context.Context, request *pb.TryDismissRequest) (*pb.TryDismissResponse, error) {
	return probe(ctx, s, request.GetSession(), func(ctx context.Context, session contract.Experimenter) (*pb.TryDismissResponse, error) {
		dismissal, err := session.TryDismiss(ctx, request.GetNode(), wire.DecodeInputs(request))
		return &pb.TryDismissResponse{Tried: dismissal.Tried, By: string(dismissal.By)}, err
	})
}

func (s *service) Reset(ctx context.Context, request *pb.ResetRequest) (*pb.ResetResponse, error) {
	return probe(ctx, s, request.GetSession(), func(ctx context.Context, session contract.Experimenter) (*pb.ResetResponse, error) {
		return &pb.ResetResponse{}, session.Reset(ctx)
	})
}

func (s *service) Ask(ctx context.Context, request *pb.AskRequest) (*pb.AskResponse, error) {
	return probe(ctx, s, request.GetSession(), func(ctx context.Context, session contract.Asker) (*pb.AskResponse, error) {
		answer, err := session.Ask(ctx, request.GetProbe(), request.GetQuestion())
		return &pb.AskResponse{Answer: answer}, err
	})
}

// probe calls one of a session's optional interfaces, if it has it.
func probe[Optional, Reply any](
	ctx context.Context, s *service, id uint64, call func(context.Context, Optional) (Reply, error),
) (reply Reply, err error) {
	err = s.runOn(ctx, id, func(ctx context.Context, served *servedSession) (err error) {
		optional, ok := served.session.(Optional)
		if !ok {
			return errors.ErrUnsupported
		}
		reply, err = call(ctx, optional)
		return err
	})
	return reply, err
}

// runOn runs a call on a session, in its turn.
func (s *service) runOn(ctx context.Context, id uint64, call func(context.Context, *servedSession) error) error {
	s.mu.Lock()
	served := s.sessions[id]
	s.mu.Unlock()
	if served != nil {
		served.mu.Lock()
		defer served.mu.Unlock()
	}
	if served == nil || served.session == nil {
		return status.Error(codes.NotFound, "the session is closed")
	}
	return s.run(ctx, func(ctx context.Context) error { return call(ctx, served) })
}

// run runs the renderer's own code, and returns its failure as a gRPC status.
func (s *service) run(ctx context.Context, call func(context.Context) error) error {
	s.running.RLock()
	defer s.running.RUnlock()
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) > 2*deadlineMargin {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-deadlineMargin))
		defer cancel()
	}
	err := recoverPanic(func() error { return call(ctx) })
	if errors.Is(err, errPanic) {
		return status.Errorf(codes.Internal, "%.*s", maxErrorLength, err)
	}
	return toStatus(err)
}

// closeSessions waits for the calls that are running, lets no more start, and closes what the host left open.
func (s *service) closeSessions(ctx context.Context) {
	s.running.Lock()
	for _, served := range s.sessions {
		_ = recoverPanic(func() error { return served.session.Close(ctx) })
	}
}

var errPanic = errors.New("panic")

// recoverPanic turns a panic into an error.
func recoverPanic(call func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("%w: %v", errPanic, value)
			if os.Getenv(logVariable) != "" {
				fmt.Fprintf(os.Stderr, "recovered from %v\n%s", err, debug.Stack())
			}
		}
	}()
	return call()
}

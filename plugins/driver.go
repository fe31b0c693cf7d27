package plugins

import (
	"context"
	"encoding/json"
	"errors"
	"io"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
	pb "github.com/koder-dev/koder-audit/internal/protocol/surfacepb"
)

// ServeDriver is Serve for a conformance driver, which need not be a contract.Surface.
func ServeDriver(driver contract.Driver) {
	surface, draws := driver.(contract.Surface)
	if !draws {
		surface = noSurface{driver}
	}
	serve(surface, driver)
}

// noSurface stands in for the surface of a driver that has none.
type noSurface struct{ driver contract.Driver }

var errNoSurface = driverwire.Errorf(errors.ErrUnsupported, "it is a conformance driver, and measures nothing")

func (noSurface) Start(context.Context, contract.Settings) (contract.Info, error) {
	return contract.Info{}, errNoSurface
}

func (noSurface) Open(context.Context, contract.Target) (contract.Session, error) {
	return nil, errNoSurface
}

func (s noSurface) Close() error {
	if closer, ok := s.driver.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

// driverErrors are the errors that a scenario must not mistake for the app's refusal.
var driverErrors = map[codes.Code]error{codes.Internal: driverwire.ErrBroken, codes.InvalidArgument: driverwire.ErrParams}

// driverService answers the host's calls from a contract.Driver, and shuts down with the surface's service.
type driverService struct {
	pb.UnimplementedDriverServer
	service  *service
	dispatch driverwire.Call
}

func (s *driverService) Call(ctx context.Context, request *pb.CallRequest) (*pb.CallResponse, error) {
	var reply pb.CallResponse
	var failure error
	err := s.service.run(ctx, func(ctx context.Context) error {
		reply.Result, failure = s.dispatch(ctx, request.GetMethod(), request.GetParams())
		return failure
	})
	for code, kind := range driverErrors {
		if errors.Is(failure, kind) {
			return nil, status.Errorf(code, "%.*s", maxErrorLength, failure)
		}
	}
	return &reply, err
}

// Driver returns the renderer's conformance driver, which is also a contract.DebugDriver. Call Start first, which
// fails with errors.ErrUnsupported if there is only a driver. If there is none, every call here fails that way.
func (r *Renderer) Driver() contract.Driver { return driverwire.Call(r.callDriver).Driver() }

func (r *Renderer) callDriver(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	reply, err := r.driver.Call(ctx, &pb.CallRequest{Method: method, Params: params})
	if err == nil {
		return reply.GetResult(), nil
	}
	code := status.Code(err)
	if kind := driverErrors[code]; kind != nil && ctx.Err() == nil {
		return nil, driverwire.Errorf(kind, "%s", oneLine(status.Convert(err).Message()))
	}
	if err = r.callError(ctx, method, err); code != codes.Unknown && driverwire.IsRefusal(err) {
		err = driverwire.Errorf(driverwire.ErrBroken, "%s", err)
	}
	return nil, err
}

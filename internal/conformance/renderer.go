package conformance

import (
	"context"
	"errors"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
	"github.com/koder-dev/koder-audit/internal/protocol/driverws"
	"github.com/koder-dev/koder-audit/plugins"
)

// Renderer is a way to reach a driver.
type Renderer struct {
	Name string
	// Connect is called again after the renderer has hung or crashed.
	Connect func(ctx context.Context) (*Link, error)
}

// Link is one connection to a renderer.
type Link struct {
	Driver contract.Driver
	// Surface is nil if there is none. Otherwise it has been started, and returned Info.
	Surface contract.Surface
	Info    contract.Info
	Close   func()
}

// Plugin reaches the driver of a plugin's executable.
func Plugin(command plugins.Command, settings contract.Settings) Renderer {
	return Renderer{command.Name, func(ctx context.Context) (*Link, error) {
		process, err := plugins.Launch(ctx, command)
		if err != nil {
			return nil, err
		}
		link := &Link{Driver: process.Driver(), Close: func() { _ = process.Close() }}
		if err := link.start(ctx, process, settings); err != nil {
			link.Close()
			return nil, err
		}
		return link, nil
	}}
}

// WebSocket reaches the driver at a ws:// address.
func WebSocket(address string) Renderer {
	return Renderer{address, func(ctx context.Context) (*Link, error) {
		client, err := driverws.Dial(ctx, address)
		if err != nil {
			return nil, err
		}
		return &Link{Driver: client.Driver(), Close: client.Close}, nil
	}}
}

// InProcess calls a driver directly. If it is a contract.Surface, that is started once, and never closed.
func InProcess(name string, driver contract.Driver) Renderer {
	// All links share one dispatcher, so that no call runs beside an earlier one that hung.
	link := Link{Driver: driverwire.Dispatch(driver).Driver(), Close: func() {}}
	var once sync.Once
	var err error
	return Renderer{name, func(ctx context.Context) (*Link, error) {
		if surface, draws := driver.(contract.Surface); draws {
			once.Do(func() { err = link.start(ctx, surface, contract.Settings{}) })
		}
		return &link, err
	}}
}

func (l *Link) start(ctx context.Context, surface contract.Surface, settings contract.Settings) (err error) {
	if l.Info, err = surface.Start(ctx, settings); errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	l.Surface = surface
	return err
}

package driverwire

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/koder-dev/koder-audit/contract"
)

// Dispatch answers calls from a driver, and checks the answers. Calls reach the driver one at a time, even when a
// caller has given up on one that is still running.
func Dispatch(driver contract.Driver) Call {
	busy := make(chan struct{}, 1)
	return func(ctx context.Context, method string, params json.RawMessage) (result json.RawMessage, err error) {
		handle := handlers[method]
		if handle == nil {
			handle = optionalMethods[method].handle
		}
		if handle == nil {
			return nil, Errorf(errors.ErrUnsupported, "there is no method %.80q", method)
		}
		select {
		case busy <- struct{}{}:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		defer func() {
			<-busy
			if value := recover(); value != nil {
				result, err = nil, Errorf(ErrBroken, "the driver panicked in %s: %v", method, value)
			}
		}()
		return handle(ctx, driver, method, params)
	}
}

type handler func(ctx context.Context, driver contract.Driver, method string, params json.RawMessage) (json.RawMessage, error)

var handlers = map[string]handler{
	"capabilities": answer(capabilities),
	"unmount":      act(func(ctx context.Context, d contract.Driver, _ noParams) error { return d.Unmount(ctx) }),
	"reset":        act(func(ctx context.Context, d contract.Driver, _ noParams) error { return d.Reset(ctx) }),
	"logout":       act(func(ctx context.Context, d contract.Driver, _ noParams) error { return d.Logout(ctx) }),
	"mount":        act(func(ctx context.Context, d contract.Driver, p mountParams) error { return d.Mount(ctx, p.Spec) }),
	"setSeed":      act(func(ctx context.Context, d contract.Driver, p seedParams) error { return d.SetSeed(ctx, p.Seed) }),
	"setClock":     act(setClock),
	"fillField": act(func(ctx context.Context, d contract.Driver, p fillParams) error {
		return d.FillField(ctx, p.FieldName, p.Value, p.FormID)
	}),
	"clickButton": act(func(ctx context.Context, d contract.Driver, p buttonParams) error {
		return d.ClickButton(ctx, p.Label, p.Occurrence)
	}),
	"clickRowAction": act(func(ctx context.Context, d contract.Driver, p rowActionParams) error {
		return d.ClickRowAction(ctx, p.DataSource, p.RowID, p.ActionLabel)
	}),
	"clickMenuItem": act(func(ctx context.Context, d contract.Driver, p labelParams) error {
		return d.ClickMenuItem(ctx, p.Label)
	}),
	"clickTab": act(func(ctx context.Context, d contract.Driver, p labelParams) error { return d.ClickTab(ctx, p.Label) }),
	"dragCard": act(func(ctx context.Context, d contract.Driver, p dragParams) error {
		return d.DragCard(ctx, p.DataSource, p.RowID, p.ToStatus)
	}),
	"currentPage": observe(contract.Driver.CurrentPage),
	"lastMessage": observe(contract.Driver.LastMessage),
	"themeConfig": observe(contract.Driver.ThemeConfig),
	"currentUser": observe(contract.Driver.CurrentUser),
	"pageContent": answer(func(ctx context.Context, d contract.Driver, _ noParams) (snapshots, error) { return d.PageContent(ctx) }),
	"dataRows": answer(func(ctx context.Context, d contract.Driver, p sourceParams) ([]contract.Row, error) {
		return d.DataRows(ctx, p.DataSource)
	}),
	"formValues": answer(func(ctx context.Context, d contract.Driver, p formParams) (formValues, error) {
		return d.FormValues(ctx, p.FormID)
	}),
	"login": answer(func(ctx context.Context, d contract.Driver, p loginParams) (bool, error) {
		return d.Login(ctx, p.Email, p.Password)
	}),
	"registerUser": answer(registerUser),
	"debugInspect": answer(debugInspect),
}

func answer[Params, Result any](call func(context.Context, contract.Driver, Params) (Result, error)) handler {
	return func(ctx context.Context, driver contract.Driver, method string, text json.RawMessage) (json.RawMessage, error) {
		if len(text) == 0 || string(text) == "null" {
			text = []byte("{}")
		}
		params, err := decode[Params](text, "params")
		if err != nil {
			return nil, Errorf(ErrParams, "the call of %s cannot be used: %s", method, err)
		}
		result, err := call(ctx, driver, params)
		if err != nil {
			return nil, err
		}
		reply, err := encode(result)
		if err != nil {
			return nil, Errorf(ErrBroken, "the reply to %s is not JSON: %s", method, err)
		}
		if _, err := readResult[Result](method, reply); err != nil {
			return nil, err
		}
		return reply, nil
	}
}

func act[Params any](call func(context.Context, contract.Driver, Params) error) handler {
	return answer(func(ctx context.Context, driver contract.Driver, params Params) (any, error) {
		return nil, call(ctx, driver, params)
	})
}

func observe[Result any](call func(contract.Driver, context.Context) (Result, error)) handler {
	return answer(func(ctx context.Context, driver contract.Driver, _ noParams) (Result, error) {
		return call(driver, ctx)
	})
}

func setClock(ctx context.Context, driver contract.Driver, params clockParams) error {
	now, err := time.Parse(time.RFC3339, params.ISOTimestamp)
	if err != nil {
		return Errorf(ErrParams, "the call of setClock cannot be used: params.isoTimestamp is %.80q, not a time such as 2026-01-01T00:00:00Z", params.ISOTimestamp)
	}
	return driver.SetClock(ctx, now)
}

func registerUser(ctx context.Context, driver contract.Driver, account contract.Account) (*string, error) {
	id, err := driver.RegisterUser(ctx, account)
	if id == "" {
		return nil, err
	}
	return &id, err
}

func debugInspect(ctx context.Context, driver contract.Driver, _ noParams) (any, error) {
	debug, ok := driver.(contract.DebugDriver)
	if !ok {
		return nil, Errorf(errors.ErrUnsupported, "this driver has no debugInspect")
	}
	state, err := debug.DebugInspect(ctx)
	if len(state) == 0 {
		return nil, err
	}
	return state, err
}

package driverwire

import (
	"context"
	"encoding/json"
	"time"

	"github.com/koder-dev/koder-audit/contract"
)

// Driver returns the driver that answers through the call. It checks every reply, and is also a contract.DebugDriver.
func (call Call) Driver() FullDriver { return client{call} }

type client struct{ call Call }

var _ contract.DebugDriver = client{}

func (c client) send(ctx context.Context, method string, params any) (json.RawMessage, error) {
	if params == nil {
		return c.call(ctx, method, nil)
	}
	text, err := encode(params)
	if err != nil {
		return nil, Errorf(ErrParams, "the params of %s are not JSON: %s", method, err)
	}
	return c.call(ctx, method, text)
}

func (c client) do(ctx context.Context, method string, params any) error {
	_, err := c.send(ctx, method, params)
	return err
}

func ask[Result any](ctx context.Context, c client, method string, params any) (result Result, err error) {
	reply, err := c.send(ctx, method, params)
	if err != nil {
		return result, err
	}
	return readResult[Result](method, reply)
}

func (c client) Capabilities(ctx context.Context) (contract.Support, error) {
	return ask[contract.Support](ctx, c, "capabilities", nil)
}

func (c client) Mount(ctx context.Context, spec json.RawMessage) error {
	return c.do(ctx, "mount", mountParams{spec})
}

func (c client) Unmount(ctx context.Context) error { return c.do(ctx, "unmount", nil) }
func (c client) Reset(ctx context.Context) error   { return c.do(ctx, "reset", nil) }
func (c client) Logout(ctx context.Context) error  { return c.do(ctx, "logout", nil) }

func (c client) FillField(ctx context.Context, fieldName string, value contract.FieldValue, formID string) error {
	return c.do(ctx, "fillField", fillParams{fieldName, value, formID})
}

func (c client) ClickButton(ctx context.Context, label string, occurrence int) error {
	return c.do(ctx, "clickButton", buttonParams{label, occurrence})
}

func (c client) ClickRowAction(ctx context.Context, dataSource, rowID, actionLabel string) error {
	return c.do(ctx, "clickRowAction", rowActionParams{dataSource, rowID, actionLabel})
}

func (c client) ClickMenuItem(ctx context.Context, label string) error {
	return c.do(ctx, "clickMenuItem", labelParams{label})
}

func (c client) ClickTab(ctx context.Context, label string) error {
	return c.do(ctx, "clickTab", labelParams{label})
}

func (c client) DragCard(ctx context.Context, dataSource, rowID, toStatus string) error {
	return c.do(ctx, "dragCard", dragParams{dataSource, rowID, toStatus})
}

func (c client) CurrentPage(ctx context.Context) (contract.Page, error) {
	return ask[contract.Page](ctx, c, "currentPage", nil)
}

func (c client) PageContent(ctx context.Context) ([]contract.Snapshot, error) {
	return ask[snapshots](ctx, c, "pageContent", nil)
}

func (c client) DataRows(ctx context.Context, dataSource string) ([]contract.Row, error) {
	return ask[[]contract.Row](ctx, c, "dataRows", sourceParams{dataSource})
}

func (c client) FormValues(ctx context.Context, formID string) (map[string]contract.FieldValue, error) {
	return ask[formValues](ctx, c, "formValues", formParams{formID})
}

func (c client) LastMessage(ctx context.Context) (*contract.Message, error) {
	return ask[*contract.Message](ctx, c, "lastMessage", nil)
}

func (c client) ThemeConfig(ctx context.Context) (contract.Theme, error) {
	return ask[contract.Theme](ctx, c, "themeConfig", nil)
}

func (c client) Login(ctx context.Context, email, password string) (bool, error) {
	return ask[bool](ctx, c, "login", loginParams{email, password})
}

func (c client) RegisterUser(ctx context.Context, account contract.Account) (string, error) {
	id, err := ask[*string](ctx, c, "registerUser", account)
	if id == nil {
		return "", err
	}
	return *id, err
}

func (c client) CurrentUser(ctx context.Context) (*contract.User, error) {
	return ask[*contract.User](ctx, c, "currentUser", nil)
}

func (c client) SetClock(ctx context.Context, now time.Time) error {
	return c.do(ctx, "setClock", clockParams{now.Format(time.RFC3339Nano)})
}

func (c client) SetSeed(ctx context.Context, seed int64) error {
	return c.do(ctx, "setSeed", seedParams{seed})
}

func (c client) DebugInspect(ctx context.Context) (json.RawMessage, error) {
	return c.send(ctx, "debugInspect", nil)
}

func readResult[Result any](method string, reply json.RawMessage) (Result, error) {
	result, err := decode[Result](reply, "result")
	if err != nil {
		err = Errorf(ErrBroken, "the reply to %s cannot be used: %s", method, err)
	}
	return result, err
}

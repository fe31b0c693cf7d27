package driverws

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync"

	"github.com/coder/websocket"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

// Client is one connection to a driver. A call that is given up ends it.
type Client struct {
	conn   *websocket.Conn
	mu     sync.Mutex
	lastID int
}

// direct follows no proxy and no redirect, either of which could lead off the machine.
var direct = &http.Client{
	Transport:     &http.Transport{},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// CheckAddress refuses all but a ws:// address on the loopback interface.
func CheckAddress(address string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "ws" || !isLoopback(parsed.Hostname()) {
		return fmt.Errorf("%q is not a WebSocket on this machine: write it as ws://127.0.0.1:PORT", address)
	}
	return nil
}

// Dial connects to the driver at a ws:// address.
func Dial(ctx context.Context, address string) (*Client, error) {
	if err := CheckAddress(address); err != nil {
		return nil, err
	}
	conn, answer, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPClient: direct}) //nolint:bodyclose // The library closes it.
	if err != nil {
		if answer != nil && answer.StatusCode == http.StatusConflict {
			return nil, fmt.Errorf("%s is busy with another client: wait until that one has finished", address)
		} else if answer != nil {
			return nil, fmt.Errorf("%s answered %q in place of a WebSocket's handshake: check the port and the path", address, answer.Status)
		}
		if cause, ok := errors.AsType[*net.OpError](err); ok {
			err = cause.Err
		}
		return nil, fmt.Errorf("nothing answers at %s (%w): start the driver first", address, err)
	}
	conn.SetReadLimit(maxMessage)
	return &Client{conn: conn}, nil
}

// Close ends the connection. It waits a few seconds at most for the other side to agree.
func (c *Client) Close() { _ = c.conn.Close(websocket.StatusNormalClosure, "") }

// Driver returns the driver at the other end.
func (c *Client) Driver() contract.Driver { return driverwire.Call(c.call).Driver() }

func (c *Client) call(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	id := strconv.Itoa(c.lastID)
	text, err := json.Marshal(request{version, []byte(id), method, params})
	if err == nil {
		err = c.conn.Write(ctx, websocket.MessageText, text)
	}
	if err == nil {
		_, text, err = c.conn.Read(ctx)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, fmt.Errorf("the driver did not finish %s: %w", method, ctx.Err())
	case errors.Is(err, websocket.ErrMessageTooBig):
		return nil, driverwire.Errorf(contract.ErrCrashed, "the reply to %s is larger than the limit of %d MiB", method, maxMessage>>20)
	case err != nil:
		return nil, driverwire.Errorf(contract.ErrCrashed, "the driver dropped the connection during %s", method)
	}
	reply, err := readResponse(text, id)
	if err != nil {
		// The next message might be the true reply to this call, and would be taken for the next one's.
		_ = c.conn.CloseNow()
		return nil, driverwire.Errorf(contract.ErrCrashed, "the reply to %s cannot be used: %s", method, err)
	} else if reply.Error != nil {
		return nil, reply.Error.fromWire()
	}
	return reply.Result, nil
}

func readResponse(text []byte, id string) (reply response, err error) {
	err = json.Unmarshal(text, &reply)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return reply, fmt.Errorf("%s must not be a JSON %s", wrong.Field, wrong.Value)
	}
	switch {
	case err != nil:
		return reply, fmt.Errorf("%.60q is not a JSON object", text)
	case reply.Version != version:
		return reply, errors.New(`jsonrpc must be "2.0"`)
	case string(reply.ID) != id:
		return reply, fmt.Errorf("id must be %s, as in the request", id)
	case reply.Error == nil && reply.Result == nil:
		return reply, errors.New("result is missing: send null when there is none")
	case reply.Error != nil && reply.Error.Message == "":
		return reply, errors.New("error.message is missing")
	}
	return reply, nil
}

package driver

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser"
)

const maxMessageSize = 256 << 20

// bidi is a WebDriver BiDi connection, on which many commands may be under way.
type bidi struct {
	socket *websocket.Conn
	lastID atomic.Int64
	// pending holds a channel for the ID of each command that has no answer yet.
	pending sync.Map
	// listeners holds functions that receive every event.
	listeners sync.Map
	closed    chan struct{}
}

type bidiMessage struct {
	driverError
	ID     int64
	Result json.RawMessage
	// Method and Params are those of an event.
	Method string
	Params json.RawMessage
}

func dialBiDi(ctx context.Context, address string) (*bidi, error) {
	socket, _, err := websocket.Dial(ctx, address, nil) //nolint:bodyclose // The library closes it.
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(maxMessageSize)
	b := &bidi{socket: socket, closed: make(chan struct{})}
	go b.listen()
	return b, nil
}

func (b *bidi) listen() {
	defer close(b.closed)
	for {
		var answer bidiMessage
		if wsjson.Read(context.Background(), b.socket, &answer) != nil {
			return
		}
		if answer.Method != "" {
			for _, handleEvent := range b.listeners.Range {
				handleEvent.(func(string, json.RawMessage))(answer.Method, answer.Params)
			}
		} else if waiter, found := b.pending.LoadAndDelete(answer.ID); found {
			waiter.(chan bidiMessage) <- answer
		}
	}
}

func (b *bidi) call(ctx context.Context, method string, params object, result any) error {
	id, answered := b.lastID.Add(1), make(chan bidiMessage, 1)
	b.pending.Store(id, answered)
	defer b.pending.Delete(id)
	ended := fmt.Errorf("%w: the browser ended", contract.ErrCrashed)
	// A write that is cancelled closes the socket, which other tabs share.
	if wsjson.Write(context.WithoutCancel(ctx), b.socket, object{"id": id, "method": method, "params": params}) != nil {
		return ended
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-b.closed:
		return ended
	case answer := <-answered:
		// Firefox shows a page of its own in a tab that has crashed.
		if strings.Contains(answer.Message, "parent process browsing context") {
			return browser.ErrTabCrashed
		} else if answer.Code != "" {
			return &answer.driverError
		} else if result == nil {
			return nil
		}
		return json.Unmarshal(answer.Result, result)
	}
}

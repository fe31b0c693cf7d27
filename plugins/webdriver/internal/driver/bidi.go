package driver

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/koder-dev/koder-audit/contract"
)

const largestMessage = 256 << 20

// bidi is a WebDriver BiDi connection, on which many commands may be under way.
type bidi struct {
	socket *websocket.Conn
	lastID atomic.Int64
	// waiting holds a channel for the ID of each command that has no answer yet.
	waiting sync.Map
	// listeners holds functions that hear every event.
	listeners sync.Map
	lost      chan struct{}
}

type bidiAnswer struct {
	refusal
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
	socket.SetReadLimit(largestMessage)
	b := &bidi{socket: socket, lost: make(chan struct{})}
	go b.listen()
	return b, nil
}

func (b *bidi) listen() {
	defer close(b.lost)
	for {
		var answer bidiAnswer
		if wsjson.Read(context.Background(), b.socket, &answer) != nil {
			return
		}
		if answer.Method != "" {
			for _, hear := range b.listeners.Range {
				hear.(func(string, json.RawMessage))(answer.Method, answer.Params)
			}
		} else if waiter, found := b.waiting.LoadAndDelete(answer.ID); found {
			waiter.(chan bidiAnswer) <- answer
		}
	}
}

func (b *bidi) call(ctx context.Context, method string, params object, result any) error {
	id, answered := b.lastID.Add(1), make(chan bidiAnswer, 1)
	b.waiting.Store(id, answered)
	defer b.waiting.Delete(id)
	ended := fmt.Errorf("%w: the browser ended", contract.ErrCrashed)
	// A write that is cancelled closes the socket, which other tabs share.
	if wsjson.Write(context.WithoutCancel(ctx), b.socket, object{"id": id, "method": method, "params": params}) != nil {
		return ended
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-b.lost:
		return ended
	case answer := <-answered:
		if answer.Code != "" {
			return &answer.refusal
		} else if result == nil {
			return nil
		}
		return json.Unmarshal(answer.Result, result)
	}
}

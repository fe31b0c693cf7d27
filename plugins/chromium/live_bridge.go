package chromium

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/chromedp"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// bridge carries the browser's protocol to a page that another process holds, as lines of JSON. The first line gives
// the token and the events to forward.
type bridge struct {
	connection net.Conn
	lost       chan struct{}

	mutex   sync.Mutex
	lastID  int64
	waiting map[int64]chan bridgeMessage
}

type bridgeMessage struct {
	ID     int64              `json:"id"`
	Method cdproto.MethodType `json:"method"`
	Params jsontext.Value     `json:"params"`
	Result jsontext.Value     `json:"result"`
	Error  string             `json:"error"`
}

// bridgedEvents are those that traffic follows.
var bridgedEvents = []string{
	"Page.frameNavigated", "Page.frameStoppedLoading", "Inspector.targetCrashed",
	"Network.requestWillBeSent", "Network.responseReceived", "Network.loadingFinished", "Network.loadingFailed",
	"CSS.styleSheetAdded", "CSS.styleSheetRemoved",
}

// dialBridge takes "host:port/token".
func dialBridge(ctx context.Context, address string, onEvent func(event any)) (*bridge, error) {
	host, token, _ := strings.Cut(address, "/")
	connection, err := new(net.Dialer).DialContext(ctx, "tcp", host)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the test's page: %w", err)
	}
	b := &bridge{connection: connection, lost: make(chan struct{}), waiting: map[int64]chan bridgeMessage{}}
	go b.listen(onEvent)
	return b, b.write(map[string]any{"token": token, "events": bridgedEvents})
}

func (b *bridge) write(message any) error {
	line, err := json.Marshal(message, chromedp.DefaultMarshalOptions)
	if err == nil {
		_, err = b.connection.Write(append(line, '\n'))
	}
	return err
}

func (b *bridge) listen(onEvent func(event any)) {
	defer close(b.lost)
	for lines := jsontext.NewDecoder(b.connection, chromedp.DefaultUnmarshalOptions); ; {
		var message bridgeMessage
		if json.UnmarshalDecode(lines, &message) != nil {
			return
		}
		if message.ID == 0 {
			if event, err := cdproto.UnmarshalMessage(&cdproto.Message{Method: message.Method, Params: message.Params}, chromedp.DefaultUnmarshalOptions); err == nil {
				onEvent(event)
			}
			continue
		}
		b.mutex.Lock()
		if answer, awaited := b.waiting[message.ID]; awaited {
			answer <- message
			delete(b.waiting, message.ID)
		}
		b.mutex.Unlock()
	}
}

func (b *bridge) Call(ctx context.Context, method string, params, result any) error {
	answer := make(chan bridgeMessage, 1)
	b.mutex.Lock()
	b.lastID++
	id := b.lastID
	b.waiting[id] = answer
	b.mutex.Unlock()
	if err := b.write(map[string]any{"id": id, "method": method, "params": params}); err != nil {
		return err
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-b.lost:
		return net.ErrClosed
	case message := <-answer:
		if message.Error != "" {
			return errors.New(message.Error)
		}
		if result == nil || message.Result == nil {
			return nil
		}
		return json.Unmarshal(message.Result, result, chromedp.DefaultUnmarshalOptions)
	}
}

func (b *bridge) close() { _ = b.connection.Close() }

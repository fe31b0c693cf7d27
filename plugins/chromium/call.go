package chromium

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"

	"github.com/koder-dev/koder-audit/internal/browser"
)

// whileAlive ends a context when the tab or the browser does, after which no answer would come.
func (t *tab) whileAlive(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		select {
		case <-t.lost:
		case <-t.alive.Done():
		case <-ctx.Done():
		}
		cancel()
	}()
	return ctx, cancel
}

func (t *tab) command(ctx context.Context, method string, params, result any) error {
	ctx, cancel := t.whileAlive(ctx)
	defer cancel()
	err := t.connection.Call(ctx, method, params, result)
	if isMissing(err) {
		t.surface.missing.Store(method, true)
		return missingMethod{method}
	}
	return err
}

func ask[P, R any](ctx context.Context, t *tab, command cdp.Command[P, R], params P) (result R, err error) {
	err = t.command(ctx, command.Method, params, &result)
	return result, err
}

func send[P, R any](ctx context.Context, t *tab, command cdp.Command[P, R], params P) error {
	_, err := ask(ctx, t, command, params)
	return err
}

func (t *tab) await(ctx context.Context, condition func(*trafficState) bool) error {
	ctx, cancel := t.whileAlive(ctx)
	defer cancel()
	return t.traffic.await(ctx, condition)
}

// navigationLag is how long after a call fails the navigation that broke it may be reported.
const navigationLag = 2 * time.Second

var lostDocument = regexp.MustCompile(`Cannot find context|context was destroyed|target navigated or closed|koder is not defined|No frame for given id`)

func (t *tab) awaitNavigation(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, navigationLag)
	defer cancel()
	return t.await(ctx, func(s *trafficState) bool { return s.navigations > t.arrived }) == nil
}

// orNavigated puts a navigation in place of the error that it caused.
func (t *tab) orNavigated(ctx context.Context, err error) error {
	if err == nil || !lostDocument.MatchString(err.Error()) || !t.awaitNavigation(ctx) {
		return err
	}
	current, _ := t.traffic.progress()
	return browser.Navigated{URL: current.url}
}

// evaluate calls a function of page/api.js.
func (t *tab) evaluate(ctx context.Context, byValue bool, function string, args ...any) (*runtime.RemoteObject, error) {
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return nil, err
	}
	answer, err := ask(ctx, t, runtime.Evaluate, runtime.EvaluateParams{
		Expression: fmt.Sprintf("koder.%s(...%s)", function, list), ContextID: t.world, ReturnByValue: &byValue, AwaitPromise: new(true),
	})
	if thrown := answer.ExceptionDetails; err == nil && thrown != nil {
		message := thrown.Text
		if thrown.Exception != nil {
			message, _, _ = strings.Cut(thrown.Exception.Description, "\n")
		}
		err = errors.New(strings.TrimPrefix(message, "Error: "))
	}
	return answer.Result, t.orNavigated(ctx, err)
}

func (t *tab) Call(ctx context.Context, result any, function string, args ...any) error {
	answer, err := t.evaluate(ctx, true, function, args...)
	if err != nil || result == nil || answer.Value == nil {
		return err
	}
	return json.Unmarshal(answer.Value, result)
}

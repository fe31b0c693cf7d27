package webdriver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"time"
)

// timeToExplain is kept back from each deadline, so that the cause reaches the engine before it stops listening.
const timeToExplain = 250 * time.Millisecond

var (
	errNavigated = errors.New("the page navigated in mid-audit")
	// lostDocument is what the drivers say when a document goes while a script runs in it.
	lostDocument = regexp.MustCompile(`(?i)unload|destroyed|discarded|koder is not defined|no such frame`)
)

// guarded runs one call of a session, and names the cause if the page gets in its way.
func guarded[T any](ctx context.Context, call func(context.Context) (T, error)) (T, error) {
	if deadline, set := ctx.Deadline(); set {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline.Add(-timeToExplain))
		defer cancel()
	}
	result, err := call(ctx)
	switch {
	case err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded):
		err = errors.New("the time ran out, as when a server does not answer or a script never ends: look into that, or raise --timeout")
	case errors.Is(err, errNavigated):
		err = fmt.Errorf("%w: audit a page that stays where it is", errNavigated)
	}
	return result, err
}

// call runs a function that page/visit.js offers. The result may be nil.
func (s *session) call(ctx context.Context, result any, function string, args ...any) error {
	if s.visit == nil {
		return errors.New("nothing has been measured yet")
	}
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return err
	}
	text, err := s.tab.Run(ctx, fmt.Sprintf("koder.answer(%q, %s)", function, list))
	if err != nil && !lostDocument.MatchString(err.Error()) {
		return err
	} else if err != nil || text == "" {
		return errNavigated
	}
	var answer struct {
		Value            json.RawMessage
		Error, Elsewhere string
	}
	switch err := json.Unmarshal([]byte(text), &answer); {
	case err != nil:
		return fmt.Errorf("the page's scripts garbled what was measured: %w", err)
	case answer.Elsewhere != "":
		return errNavigated
	case answer.Error != "":
		return errors.New(answer.Error)
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer.Value, result)
}

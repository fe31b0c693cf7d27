package webdriver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"

	"github.com/koder-dev/koder-audit/internal/browser"
)

// lostDocument matches the drivers' errors for a document that unloads while a script runs in it.
var lostDocument = regexp.MustCompile(`(?i)unload|destroyed|discarded|koder is not defined|no such frame`)

// Call runs a function that page/answer.js exposes.
func (t *tab) Call(ctx context.Context, result any, function string, args ...any) error {
	list, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return err
	}
	text, err := t.Run(ctx, fmt.Sprintf("koder.answer(%q, %s)", function, list))
	if err != nil && !lostDocument.MatchString(err.Error()) {
		return err
	} else if err != nil || text == "" {
		return browser.Navigated{}
	}
	var answer struct {
		Value            json.RawMessage
		Error, Elsewhere string
	}
	switch err := json.Unmarshal([]byte(text), &answer); {
	case err != nil:
		return fmt.Errorf("the page's scripts corrupted the measurement: %w", err)
	case answer.Elsewhere != "":
		return browser.Navigated{URL: answer.Elsewhere}
	case answer.Error != "":
		return errors.New(answer.Error)
	case result == nil || answer.Value == nil:
		return nil
	}
	return json.Unmarshal(answer.Value, result)
}

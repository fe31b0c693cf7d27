package chromium

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/runtime"

	"github.com/koder-dev/koder-audit/internal/inpage"
)

// These two serve the reference renderer ods-web, and are no part of the contract.

// Browser is the chromedp context in which to open further tabs. It is nil for a live page.
func (s *surface) Browser() context.Context { return s.browser }

// Rewrite spares a load, for a page with no scripts whose server now sends this body.
func (s *session) Rewrite(ctx context.Context, body string) error {
	if s.last == nil || s.target.Fresh {
		return nil
	}
	quoted, _ := json.Marshal(body)
	script := runtime.EvaluateParams{Expression: fmt.Sprintf("void (document.body.innerHTML = %s)", quoted), ContextID: s.tab.world}
	last, err := guarded(ctx, s, func(ctx context.Context) (*inpage.Reading, error) {
		if err := errors.Join(s.unpin(ctx), send(ctx, s.tab, runtime.Evaluate, script)); err != nil {
			return nil, err
		}
		return s.read(ctx)
	})
	// After a failure there is no last reading, so the next Measure loads the page.
	s.last = last
	return err
}

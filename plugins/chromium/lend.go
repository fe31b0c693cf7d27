package chromium

import "context"

// These two serve the reference renderer ods-web, and are no part of the contract.

// Browser is the chromedp context in which to open further tabs. It is nil for a live page.
func (s *surface) Browser() context.Context { return s.browser }

// Stale has the next Measure load the target again, which is far quicker than a new session.
func (s *session) Stale() { s.disturbed = true }

package watch

import (
	"context"

	"github.com/koder-dev/koder-audit/internal/engine/targets"
)

// crawled is what one load of a page told a crawl.
type crawled struct {
	outline targets.Outline
	err     error
}

// Browser lets a crawl load only the pages that have changed.
func (s *Site) Browser(live targets.Browser) targets.Browser { return recallingBrowser{live, s} }

type recallingBrowser struct {
	targets.Browser
	site *Site
}

func (b recallingBrowser) Links(ctx context.Context, target targets.Page) (targets.Outline, error) {
	b.site.mutex.Lock()
	p := b.site.currentOf(target)
	known := p.crawled
	b.site.mutex.Unlock()
	if known != nil {
		return known.outline, known.err
	}
	outline, err := b.Browser.Links(ctx, target)
	b.site.mutex.Lock()
	defer b.site.mutex.Unlock()
	// Without a file, no change would ever have the page tried again.
	if ctx.Err() == nil && (err == nil || len(p.files) > 0) {
		p.crawled = &crawled{outline, err}
	}
	return outline, err
}

func (b recallingBrowser) HoldsSecret(text string) bool {
	b.site.mutex.Lock()
	defer b.site.mutex.Unlock()
	if b.Browser.HoldsSecret(text) {
		b.site.secrets[text] = true
	}
	return b.site.secrets[text]
}

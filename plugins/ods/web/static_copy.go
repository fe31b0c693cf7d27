package web

import (
	"context"
	"crypto/rand"
	"reflect"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins/ods/internal/drive"
)

type chromiumSession interface {
	contract.Session
	contract.Inspector
	contract.ScrollProber
	contract.Looker
	contract.Sampler
	contract.Photographer
	contract.Experimenter
	contract.Asker

	Rewrite(ctx context.Context, body string) error
}

// staticCopy is a session on a copy of the driver's document, in a tab of its own and with no script, so that no resize or
// probe can change the app.
type staticCopy struct {
	chromiumSession
	renderer *renderer
	site     *site
	target   contract.Target
	name     string
	failed   bool
}

func (r *renderer) Open(ctx context.Context, target contract.Target) (contract.Session, error) {
	if err := drive.CheckTarget(target); err != nil {
		return nil, err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if i := slices.IndexFunc(r.idle, func(s *staticCopy) bool { return reflect.DeepEqual(s.target, target) }); i >= 0 {
		found := r.idle[i]
		r.idle = slices.Delete(r.idle, i, i+1)
		return found, nil
	}
	if err := r.start(ctx); err != nil {
		return nil, err
	}
	opened := &staticCopy{renderer: r, site: r.site, target: target, name: rand.Text()}
	session, err := r.chromium.Open(ctx, contract.Target{
		Location: r.site.url + "still/" + opened.name, Offline: true, Fresh: target.Fresh, Selectors: target.Selectors, Secrets: target.Secrets,
	})
	if err != nil {
		return nil, err
	}
	opened.chromiumSession = session.(chromiumSession)
	return opened, nil
}

func (s *staticCopy) Measure(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	body, err := s.renderer.drawing(ctx)
	if err != nil {
		return nil, err
	}
	if before, _ := s.site.copies.Swap(s.name, body); before != body {
		err = s.Rewrite(ctx, body)
	}
	var measurement *contract.Measurement
	if err == nil {
		measurement, err = s.chromiumSession.Measure(ctx, cell)
	}
	s.failed = s.failed || err != nil
	return measurement, err
}

const maxIdle = 4

func (s *staticCopy) Close(ctx context.Context) error {
	r := s.renderer
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch {
	case slices.Contains(r.idle, s):
	case s.failed || s.site != r.site || len(r.idle) == maxIdle:
		s.site.copies.Delete(s.name)
		return s.chromiumSession.Close(ctx)
	default:
		r.idle = append(r.idle, s)
	}
	return nil
}

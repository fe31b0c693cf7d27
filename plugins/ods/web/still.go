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

	Rewrite(ctx context.Context, body string) error
}

// still is a session on a copy of the driver's document, in a tab of its own and with no script, so that no resize
// or probe can change the app.
type still struct {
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
	if i := slices.IndexFunc(r.spare, func(s *still) bool { return reflect.DeepEqual(s.target, target) }); i >= 0 {
		found := r.spare[i]
		r.spare = slices.Delete(r.spare, i, i+1)
		return found, nil
	}
	if err := r.start(ctx); err != nil {
		return nil, err
	}
	opened := &still{renderer: r, site: r.site, target: target, name: rand.Text()}
	session, err := r.chromium.Open(ctx, contract.Target{
		Location: r.site.url + "still/" + opened.name, Offline: true, Fresh: target.Fresh, Selectors: target.Selectors, Secrets: target.Secrets,
	})
	if err != nil {
		return nil, err
	}
	opened.chromiumSession = session.(chromiumSession)
	return opened, nil
}

func (s *still) Measure(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	body, err := s.renderer.drawing(ctx)
	if err != nil {
		return nil, err
	}
	if before, _ := s.site.stills.Swap(s.name, body); before != body {
		err = s.Rewrite(ctx, body)
	}
	var measurement *contract.Measurement
	if err == nil {
		measurement, err = s.chromiumSession.Measure(ctx, cell)
	}
	s.failed = s.failed || err != nil
	return measurement, err
}

const mostSpare = 4

func (s *still) Close(ctx context.Context) error {
	r := s.renderer
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch {
	case slices.Contains(r.spare, s):
	case s.failed || s.site != r.site || len(r.spare) == mostSpare:
		s.site.stills.Delete(s.name)
		return s.chromiumSession.Close(ctx)
	default:
		r.spare = append(r.spare, s)
	}
	return nil
}

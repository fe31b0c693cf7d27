package chromium

import (
	"context"
	"errors"

	"github.com/koder-dev/koder-audit/internal/inpage"
)

func (s *session) readOptions() inpage.ReadOptions {
	return inpage.ReadOptions{
		Width: s.shown.width, Height: s.shown.height, Tallness: float64(s.shown.tallHeight) / float64(s.shown.height),
		TextScale: s.shown.textScale, Mobile: s.shown.row.Mobile(), Fresh: s.target.Fresh, ForeignSheets: append([]string{}, s.foreign.texts...),
	}
}

func (s *session) read(ctx context.Context) (*inpage.Reading, error) {
	r, err := s.readOnce(ctx)
	if err == nil && r.Foreign && !s.foreign.fetched {
		if err = errors.Join(s.unpin(ctx), s.fetchForeignSheets(ctx, r.Readable)); err == nil {
			r, err = s.readOnce(ctx)
		}
	}
	if err != nil {
		return nil, err
	}
	s.inspector.forgetNodes()
	return r, nil
}

func (s *session) readOnce(ctx context.Context) (*inpage.Reading, error) {
	if err := errors.Join(s.tab.call(ctx, nil, "awaitViewport", s.readOptions()), s.pin(ctx)); err != nil {
		return nil, err
	}
	var r inpage.Reading
	if err := s.tab.call(ctx, &r, "read", s.readOptions()); err != nil {
		return nil, err
	}
	r.Unpack(s.nodes)
	s.nodes = r.Tree.Nodes
	return &r, nil
}

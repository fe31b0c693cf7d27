package chromium

import (
	"context"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/inpage"
)

func (s *session) Look(ctx context.Context, node geometry.NodeID, at geometry.Point, bars []geometry.NodeID) (contract.View, error) {
	return guarded(ctx, s, func(ctx context.Context) (contract.View, error) {
		return inpage.Call(s.tab.call).Look(ctx, node, at, bars)
	})
}

func (s *session) Survey(ctx context.Context) (contract.Survey, error) {
	return guarded(ctx, s, inpage.Call(s.tab.call).Survey)
}

func (s *session) Sample(ctx context.Context, takes []contract.Take) ([][]contract.Pose, error) {
	return guarded(ctx, s, func(ctx context.Context) ([][]contract.Pose, error) {
		return inpage.Call(s.tab.call).Sample(ctx, takes, s.shown.row.Mobile())
	})
}

package webdriver

import (
	"context"
	"errors"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/cssaudit"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/inpage"
)

func (s *session) Inspect(ctx context.Context, nodes []geometry.NodeID, properties []string) ([]contract.Detail, error) {
	return guarded(ctx, func(ctx context.Context) (details []contract.Detail, err error) {
		err = s.call(ctx, &details, "describe", append([]geometry.NodeID{}, nodes...), append([]string{}, s.target.Selectors...))
		if err != nil || len(properties) == 0 || len(nodes) == 0 {
			return details, err
		}
		var found [][]struct {
			contract.Declaration
			// Lines are those of the source on which it stands.
			Lines string
		}
		// Declarations are reported as their author wrote them.
		err = errors.Join(s.unpin(ctx), s.call(ctx, &found, "declarationsOf", nodes, properties), s.pin(ctx))
		for i := range min(len(found), len(details)) {
			for _, each := range found[i] {
				each.AllowedBy = cssaudit.AllowedBy(each.Lines)
				details[i].Declarations = append(details[i].Declarations, each.Declaration)
			}
		}
		return details, err
	})
}

func (s *session) Look(ctx context.Context, node geometry.NodeID, at geometry.Point, bars []geometry.NodeID) (contract.View, error) {
	return guarded(ctx, func(ctx context.Context) (contract.View, error) { return inpage.Call(s.call).Look(ctx, node, at, bars) })
}

func (s *session) Survey(ctx context.Context) (contract.Survey, error) {
	return guarded(ctx, inpage.Call(s.call).Survey)
}

func (s *session) Sample(ctx context.Context, takes []contract.Take) ([][]contract.Pose, error) {
	return guarded(ctx, func(ctx context.Context) ([][]contract.Pose, error) {
		return inpage.Call(s.call).Sample(ctx, takes, s.visit != nil && s.shown.Row.Mobile())
	})
}

func (s *session) Screenshot(ctx context.Context, shot contract.Shot) (contract.Photo, error) {
	return guarded(ctx, func(ctx context.Context) (contract.Photo, error) {
		photo, _, err := inpage.Call(s.call).Pose(ctx, shot, s.target.Secrets)
		if err != nil {
			return photo, err
		}
		photo.PNG, err = s.tab.Screenshot(ctx)
		return photo, errors.Join(err, s.call(ctx, nil, "unpose"))
	})
}

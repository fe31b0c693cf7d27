package verify

import (
	"cmp"
	"context"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/stories"
)

func init() {
	claims[stories.Capability] = needsPage
	pageClaims[stories.Capability] = func(ctx context.Context, s *subject, _ *contract.Measurement) error {
		settings, err := stories.AskSettings.Ask(ctx, s.session, struct{}{})
		return cmp.Or(err, expect(settings.Unreadable, "a page that is no story has the settings %+v", settings))
	}
}

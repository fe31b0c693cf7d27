package webdriver

import (
	"context"
	"slices"

	"github.com/koder-dev/koder-audit/internal/browser"
)

// Traffic merges the requests that the page's sensors have seen with those that the protocol has reported.
func (t *tab) Traffic(ctx context.Context) (traffic browser.Traffic, err error) {
	err = t.Call(ctx, &traffic, "traffic")
	pending, started := t.Requests()
	for _, address := range pending {
		// The end of a request may never be reported once its document has unloaded, so none is essential.
		if request := (browser.Request{URL: address, Kind: browser.Script}); !slices.Contains(traffic.Pending, request) {
			traffic.Pending = append(traffic.Pending, request)
		}
	}
	traffic.Started += started
	return traffic, err
}

package browser

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
	"github.com/koder-dev/koder-audit/internal/protocol/stories"
)

// The engine lists these as undecided.
const (
	unreadStyles contract.NoticeKind = "unread-styles"
	noTouch      contract.NoticeKind = "no-touch"
)

// maxWaitingFor bounds the things that a page is said to be still waiting for.
const maxWaitingFor = 3

func (v *visit) notices(ctx context.Context) (notices []contract.Notice, err error) {
	traffic, err := v.tab.Traffic(ctx)
	if err != nil {
		return nil, err
	}
	add := func(kind contract.NoticeKind, subject, detail string) {
		if notice := (contract.Notice{Kind: kind, Subject: subject, Detail: detail}); !slices.Contains(notices, notice) {
			notices = append(notices, notice)
		}
	}
	target, pageErrors := v.session.target, v.last.Errors
	failed := slices.Sorted(maps.Keys(traffic.Failed))
	for _, address := range failed {
		add(contract.ResourceFailed, address, cmp.Or(offlineCause(target, address), traffic.Failed[address]))
	}
	sideScripts, err := v.sideScripts(ctx, failed)
	if err != nil {
		return nil, err
	}
	for _, address := range sideScripts {
		add(contract.SideScript, address, "")
	}
	slices.SortFunc(pageErrors.Requests, func(a, b inpage.FailedRequest) int { return cmp.Compare(a.URL, b.URL) })
	for _, failed := range pageErrors.Requests {
		cause := "no answer, or refused by CORS"
		if failed.Status != 0 {
			cause = fmt.Sprintf("HTTP %d %s", failed.Status, http.StatusText(failed.Status))
		}
		add(contract.RequestFailed, failed.URL, cmp.Or(offlineCause(target, failed.URL), cause))
	}
	for _, message := range pageErrors.Uncaught {
		add(contract.ScriptError, "", message)
	}
	for _, message := range pageErrors.Logged {
		add(contract.LoggedError, "", message)
	}
	if pageErrors.Overlay != "" {
		add(contract.ErrorOverlay, "", pageErrors.Overlay)
	}
	if pageErrors.StorybookManager && !v.session.traits.Attached {
		add(stories.Manager, "", "")
	}
	if !v.session.traits.Attached && !inpage.SamePath(v.landed, target.Location) {
		add(contract.Redirected, v.landed, "")
	}
	for _, reason := range v.waitingFor[:min(len(v.waitingFor), maxWaitingFor)] {
		add(contract.Unsettled, "", reason)
	}
	if _, edits := v.tab.(SheetEditor); v.last.Foreign && !edits {
		add(unreadStyles, "", "a stylesheet from another origin could not be read, so its vh lengths and clamp() floors were not checked")
	}
	if traffic.Unseen {
		add(contract.Unsettled, "", "the page replaced itself, so its requests could not be followed: audit the address that it leads to")
	} else if v.last.AsksPointer && v.shown.Viewport.Mobile() && !v.session.traits.Phone {
		add(noTouch, "", "the page asks whether there is a mouse, and this browser has one on mobile viewports too")
	}
	return notices, nil
}

// sideScripts picks the blocked scripts that the page shows no sign of needing.
func (v *visit) sideScripts(ctx context.Context, failed []string) (addresses []string, err error) {
	blocked := slices.DeleteFunc(failed, func(address string) bool { return !inpage.IsBlocked(v.session.target, address) })
	if len(blocked) > 0 {
		err = v.tab.Call(ctx, &addresses, "sideScripts", blocked)
	}
	return addresses, err
}

// offlineCause is empty unless --offline has blocked the address.
func offlineCause(target contract.Target, address string) string {
	if !inpage.IsBlocked(target, address) {
		return ""
	} else if inpage.AllowsLoopback(target) {
		return "blocked, since it is not on this machine; --allow-origin " + inpage.Origin(address) + " would let it through"
	}
	return "blocked by --offline; --allow-origin " + inpage.Origin(address) + " would let it through"
}

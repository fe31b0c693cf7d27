package chromium

import (
	"context"
	"slices"

	"github.com/koder-dev/koder-audit/internal/browser"
	"github.com/koder-dev/koder-audit/internal/browser/inpage"
)

// liveTab adds what the test's side knows of a page. It has seen what came before the bridge opened, and the sensor
// may not have run.
type liveTab struct{ *tab }

// activityMethod is answered by the npm package, not by the browser.
const activityMethod = "Koder.activity"

type liveActivity struct {
	// Pending leaves out polls and streams of events.
	Pending  []liveRequest `json:"pending"`
	Failed   []liveRequest `json:"failed"`
	Uncaught []string      `json:"uncaught"`
	Logged   []string      `json:"logged"`
}

type liveRequest struct {
	URL string `json:"url"`
	// Kind is "data", or "resource" for a script, a stylesheet or a font.
	Kind string `json:"kind"`
	// Status is 0 when there was no answer.
	Status int `json:"status"`
}

func (r liveRequest) isData() bool { return r.Kind == string(browser.Data) }

func (t liveTab) activity(ctx context.Context) (activity liveActivity, err error) {
	err = t.command(ctx, activityMethod, struct{}{}, &activity)
	return activity, err
}

func (t liveTab) Traffic(ctx context.Context) (browser.Traffic, error) {
	activity, err := t.activity(ctx)
	if err != nil {
		return browser.Traffic{}, err
	}
	all, err := t.tab.Traffic(ctx)
	// Only the test's side can tell which of these are polls.
	all.Pending = slices.DeleteFunc(all.Pending, func(r browser.Request) bool { return r.Kind == browser.Data })
	for _, pending := range activity.Pending {
		request := browser.Request{URL: pending.URL, Kind: browser.Script}
		if pending.isData() {
			request.Kind = browser.Data
		}
		if !slices.ContainsFunc(all.Pending, func(r browser.Request) bool { return r.URL == pending.URL }) {
			all.Pending = append(all.Pending, request)
		}
	}
	for _, failed := range activity.Failed {
		if !failed.isData() && all.Failed[failed.URL] == "" {
			all.Failed[failed.URL] = refused
		}
	}
	return all, err
}

func (t liveTab) Call(ctx context.Context, result any, function string, args ...any) error {
	err := t.tab.Call(ctx, result, function, args...)
	if reading, isReading := result.(*inpage.Reading); isReading && err == nil {
		return t.addErrors(ctx, reading)
	}
	return err
}

func (t liveTab) addErrors(ctx context.Context, reading *inpage.Reading) error {
	activity, err := t.activity(ctx)
	pageErrors := &reading.Errors
	pageErrors.Logged = append(pageErrors.Logged, activity.Logged...)
	if err != nil || len(activity.Uncaught)+len(activity.Failed) == 0 {
		return err
	}
	var page struct{ Sensed bool }
	// The sensor knows better which requests were beacons.
	if err := t.tab.Call(ctx, &page, "listOutstanding"); err != nil || page.Sensed {
		return err
	}
	pageErrors.Uncaught = activity.Uncaught
	for _, failed := range activity.Failed {
		if failed.isData() {
			pageErrors.Requests = append(pageErrors.Requests, inpage.FailedRequest{URL: failed.URL, Status: failed.Status})
		}
	}
	return nil
}

package replay

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/koder-dev/koder-audit/contract"
)

// state is what the visits to a page, with one list of the user's steps, have sent.
type state struct {
	mutex sync.Mutex
	// known is set once a visit has loaded, so that sentTo is complete.
	known bool
	// sentTo holds the sites that were asked to change something, and refusedBy those that answered with an error.
	sentTo, refusedBy map[string]bool
}

// Visit is one load of a page, and all that follows until the next.
type Visit struct {
	// AtOnce gives answers with no delay, approved or not. AsksForDocuments leaves those to the server.
	AtOnce, AsksForDocuments bool

	store     *Store
	run, page string
	hasSteps  bool
	// scope is equal for the visits that share their data. Steps may change what the server has, even with a GET.
	scope key
	state *state

	mutex sync.Mutex
	// asked counts equal requests, since the second answer to a poll may differ from the first.
	asked              map[key]int
	recorded, replayed []*Recording
	ended              bool
}

// Visit starts one. It must be ended.
func (s *Store) Visit(target contract.Target) *Visit {
	// A cautious step can send nothing.
	steps := slices.DeleteFunc(slices.Clone(target.Steps), func(step contract.Step) bool { return step.Cautious })
	k := keyOf(target.Run, target.Location, append([]contract.Step{}, steps...))
	shared := &state{sentTo: map[string]bool{}, refusedBy: map[string]bool{}}
	if earlier, found, _ := s.states.PeekOrAdd(k, shared); found {
		shared = earlier
	}
	return &Visit{store: s, run: target.Run, page: target.Location, hasSteps: len(steps) > 0, scope: k, state: shared, asked: map[key]int{}}
}

// End gives up the answers that have not arrived.
func (v *Visit) End() {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	for _, recording := range v.recorded {
		recording.Finish(nil)
	}
	v.ended = true
}

// Loaded says that the page is ready and its steps have been taken.
func (v *Visit) Loaded() {
	v.state.mutex.Lock()
	defer v.state.mutex.Unlock()
	v.state.known = true
}

// Sends reports whether a request may change something, and notes that. Give its status to Sent, and do not Ask.
func (v *Visit) Sends(request Request) bool {
	if request.Kind == Other || request.onlyReads() {
		return false
	}
	v.state.mutex.Lock()
	defer v.state.mutex.Unlock()
	v.state.sentTo[request.site()] = true
	return true
}

// Sent takes the status of a request that Sends.
func (v *Visit) Sent(request Request, status int) {
	v.state.mutex.Lock()
	defer v.state.mutex.Unlock()
	if status >= http.StatusBadRequest && status != http.StatusNotFound && status != http.StatusMethodNotAllowed {
		v.state.refusedBy[request.site()] = true
	}
}

// mayReuse is false where an answer may hold a token that works only once, or show what a step has changed.
func (v *Visit) mayReuse(request Request, answer *Answer) bool {
	v.state.mutex.Lock()
	defer v.state.mutex.Unlock()
	site := request.site()
	switch {
	case request.Kind == Asset || request.Method == http.MethodOptions:
		return true
	case v.hasSteps || request.Kind == Document || answer.setsCookie():
		return v.state.known && !v.state.sentTo[site]
	}
	return !v.state.refusedBy[site]
}

// Ask gives the answer to replay, waiting if another tab has asked for it. With none, the request goes to the server,
// and there may be a Recording to finish.
func (v *Visit) Ask(ctx context.Context, request Request) (*Answer, *Recording) {
	if !request.isWorthKeeping() || request.Kind == Document && v.AsksForDocuments {
		return nil, nil
	}
	asked := time.Now()
	for _, k := range v.keysFor(request) {
		r, isNew := v.store.shelfFor(request.Kind).claim(k, request.device())
		if isNew {
			return nil, v.record(r)
		} else if !v.mayReuse(request, &Answer{}) {
			break
		}
		select {
		case <-r.settled:
		case <-ctx.Done():
		}
		if answer := r.answer.Load(); answer == nil || !v.mayReuse(request, answer) {
			break
		} else if r.device == request.device() || !answer.variesByDevice() {
			v.pace(ctx, r, asked)
			return answer, nil
		}
	}
	return nil, nil
}

// keysFor gives the key for every device, and then that for this one.
func (v *Visit) keysFor(request Request) []key {
	shared := keyOf(v.run, request.identity())
	if request.Kind != Asset {
		v.mutex.Lock()
		defer v.mutex.Unlock()
		v.asked[shared]++
		shared = keyOf(shared, v.scope, v.asked[shared])
	}
	own := keyOf(shared, request.device())
	// Servers often choose a page by the device, and do not say so.
	if request.Kind == Document {
		return []key{own}
	}
	return []key{shared, own}
}

// record gives nil once the visit has ended, since nobody would finish the recording.
func (v *Visit) record(r *Recording) *Recording {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.ended {
		r.Finish(nil)
		return nil
	}
	v.recorded = append(v.recorded, r)
	return r
}

// pace lets an answer take as long as it first did, unless it has been approved.
func (v *Visit) pace(ctx context.Context, r *Recording, asked time.Time) {
	v.mutex.Lock()
	v.replayed = append(v.replayed, r)
	v.mutex.Unlock()
	if v.AtOnce {
		return
	}
	select {
	case <-time.After(r.delayFor(v.page) - time.Since(asked)):
	case <-ctx.Done():
	}
}

// Waited reports whether the page has had a slow answer that has been kept, and not yet approved.
func (v *Visit) Waited() bool {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	return slices.ContainsFunc(slices.Concat(v.recorded, v.replayed), func(r *Recording) bool { return r.delayFor(v.page) > 0 })
}

// Approve lets the page have at once, from now on, the answers that this visit has replayed.
func (v *Visit) Approve() {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	for _, r := range v.replayed {
		r.approvedFor.Store(v.page, true)
	}
}

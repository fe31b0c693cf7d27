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
	// known is set once a visit has ended, so that sentTo is complete.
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
	state     *state

	mutex sync.Mutex
	// asked counts equal requests, since the second answer to a poll may differ from the first.
	asked      map[key]int
	recordings []*Recording
	replayed   []*entry
	ended      bool
}

// Visit starts one. It must be ended.
func (s *Store) Visit(target contract.Target) *Visit {
	// A cautious step can send nothing.
	steps := slices.DeleteFunc(slices.Clone(target.Steps), func(step contract.Step) bool { return step.Cautious })
	k := keyOf(target.Run, target.Location, append([]contract.Step{}, steps...))
	s.mutex.Lock()
	defer s.mutex.Unlock()
	shared, found := s.states.Get(k)
	if !found {
		shared = &state{sentTo: map[string]bool{}, refusedBy: map[string]bool{}}
		s.states.Add(k, shared)
	}
	return &Visit{store: s, run: target.Run, page: target.Location, hasSteps: len(steps) > 0, state: shared, asked: map[key]int{}}
}

// End gives up the answers that have not arrived.
func (v *Visit) End() {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	for _, recording := range v.recordings {
		recording.Finish(nil)
	}
	v.ended, v.recordings = true, nil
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
	if request.Kind == Other || request.Header.Get("Range") != "" || request.Kind == Document && v.AsksForDocuments {
		return nil, nil
	}
	asked, shared := time.Now(), v.keyFor(request)
	keys := []key{shared, keyOf(shared, request.device())}
	// Servers often choose a page by the device, and do not say so.
	if request.Kind == Document {
		keys = keys[1:]
	}
	for _, k := range keys {
		e, isNew := v.store.claim(k, request.device())
		if isNew {
			return nil, v.record(k, e)
		} else if v.store.answerOf(e) == nil && !v.mayReuse(request, &Answer{}) {
			break
		}
		select {
		case <-e.settled:
		case <-ctx.Done():
		}
		if answer := v.store.answerOf(e); answer == nil || !v.mayReuse(request, answer) {
			break
		} else if e.device == request.device() || !answer.variesByDevice() {
			v.pace(ctx, e, asked)
			return answer, nil
		}
	}
	return nil, nil
}

// pace lets an answer take as long as it first did, unless it has been approved.
func (v *Visit) pace(ctx context.Context, e *entry, asked time.Time) {
	v.mutex.Lock()
	v.replayed = append(v.replayed, e)
	v.mutex.Unlock()
	if v.AtOnce {
		return
	}
	select {
	case <-time.After(v.store.delayOf(e, v.page) - time.Since(asked)):
	case <-ctx.Done():
	}
}

// Waited reports whether the page has had a slow answer that has been kept, and not yet approved.
func (v *Visit) Waited() bool {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	isSlow := func(e *entry) bool { return v.store.delayOf(e, v.page) > 0 }
	return slices.ContainsFunc(v.replayed, isSlow) || slices.ContainsFunc(v.recordings, func(r *Recording) bool { return isSlow(r.entry) })
}

// Approve lets the page have at once, from now on, the answers that this visit has replayed.
func (v *Visit) Approve() {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	for _, e := range v.replayed {
		e.approvedFor.Store(v.page, true)
	}
}

func (v *Visit) keyFor(request Request) key {
	identity := request.identity()
	if request.Kind == Asset {
		return keyOf(v.run, identity)
	}
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.asked[identity]++
	return keyOf(v.run, v.page, identity, v.asked[identity])
}

// record keeps nothing that was asked for after a step has changed the server, since other states would be given it.
func (v *Visit) record(k key, e *entry) *Recording {
	recording := &Recording{store: v.store, key: k, entry: e}
	v.mutex.Lock()
	defer v.mutex.Unlock()
	v.state.mutex.Lock()
	defer v.state.mutex.Unlock()
	if v.ended || v.hasSteps && len(v.state.sentTo) > 0 {
		recording.Finish(nil)
		return nil
	}
	v.recordings = append(v.recordings, recording)
	return recording
}

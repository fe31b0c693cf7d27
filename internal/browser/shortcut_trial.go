package browser

import (
	"context"
	"errors"
	"hash/maphash"
	"slices"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

// A shortcut is taken only after a trial has shown that it gives the same page as the long way does.

func hasTimeFor(ctx context.Context, needed time.Duration) bool {
	deadline, limited := ctx.Deadline()
	return !limited || time.Until(deadline) >= needed
}

// inTrialTab gives a trial a tab of its own and half the time that is left. Nobody asked for its loads, so their failure is
// not the page's.
func (s *Session) inTrialTab(ctx context.Context, first Screen, trial func(context.Context, *visit) error) error {
	deadline, _ := ctx.Deadline()
	limited, cancel := withEarlierDeadline(ctx, time.Until(deadline)/2)
	defer cancel()
	tab, err := s.engine.OpenTab(limited, s.target, first)
	if err == nil {
		v := &visit{session: s, tab: tab}
		err = trial(limited, v)
		v.failed = err != nil
		_ = v.close(ctx)
	}
	if errors.Is(err, contract.ErrCrashed) {
		return err
	}
	return nil
}

// fingerprint is all that could make the rules judge two layouts differently.
type fingerprint struct {
	layout  uint64
	markup  int
	notices []contract.Notice
}

// fingerprint is that of the last reading.
func (v *visit) fingerprint(ctx context.Context) (f fingerprint, err error) {
	var hash maphash.Hash
	hash.SetSeed(layoutSeed)
	for _, node := range v.last.Tree.Nodes {
		maphash.WriteComparable(&hash, geometry.Node{Box: node.Box, Flags: node.Flags})
	}
	f.layout = hash.Sum64()
	f.notices, err = v.notices(ctx)
	return f, errors.Join(err, v.tab.Call(ctx, &f.markup, "markupHash"))
}

func (f fingerprint) equals(other fingerprint) bool {
	return f.layout == other.layout && f.markup == other.markup && slices.Equal(f.notices, other.notices)
}

var layoutSeed = maphash.MakeSeed()

package plugins

import (
	"context"
	"errors"
	"path/filepath"
	"testing"
	"time"

	"google.golang.org/grpc/metadata"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/protocol/wire/wiretest"
)

func TestAFailedMeasureLeavesTheSessionUsable(t *testing.T) {
	renderer, _ := start(t, nil)
	session := open(t, renderer, contract.Target{})
	for _, c := range []struct {
		state, want string
		sentinel    error
	}{
		{"nan", `renderer "fake" gave an answer to Measure that cannot be used: node 5 has a box that is not finite`, nil},
		{"cycle", "makes a cycle", nil},
		{"bad index", "names node 9999, which does not exist", nil},
		{"oversized", "500001 nodes, and the limit is 500000", nil},
		{"no tree", "neither a tree nor an error", nil},
		{"error", "HTTP 404; check the address", nil},
		{"panic", `renderer "fake" failed in Measure: panic: out of; range`, nil},
		{"browser died", "the tab crashed", contract.ErrCrashed},
	} {
		_, err := session.Measure(t.Context(), cell(c.state, 20))
		wantError(t, err, c.want, c.sentinel)
		wantSame(t, orPanic(session.Measure(t.Context(), cell("", 20))), wiretest.Measurement(1, 20))
	}
	must(t, renderer.Close())
}

func TestProbesThatAreMissingOrWrong(t *testing.T) {
	renderer, _ := start(t, nil)
	_, err := open(t, renderer, contract.Target{Location: "no probes"}).TryScroll(t.Context(), 0, geometry.Left)
	wantError(t, err, `renderer "fake" does not support TryScroll`, errors.ErrUnsupported)
	_, err = open(t, renderer, contract.Target{}).Inspect(t.Context(), []geometry.NodeID{1, 2}, nil)
	wantError(t, err, "1 details for 2 nodes", nil)
}

func TestKilledInMidCall(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	renderer, _ := start(t, map[string]string{"journal": path})
	session := open(t, renderer, contract.Target{})
	failed := make(chan error)
	go func() {
		_, err := session.Measure(t.Context(), cell("hang", 1))
		failed <- err
	}()
	eventually(t, "the call arrives", func() bool { return journal(path) != "" })
	must(t, renderer.process.cmd.Process.Kill())
	wantError(t, <-failed, `renderer "fake" stopped (`, contract.ErrCrashed)
	if !renderer.Exited() {
		t.Error("the renderer has not exited")
	}
	wantError(t, session.Close(t.Context()), "stopped", contract.ErrCrashed)
	must(t, renderer.Close())
	_, err := renderer.Open(t.Context(), contract.Target{})
	wantError(t, err, "stopped", contract.ErrCrashed)
}

func TestAPanicThatKillsThePluginIsQuoted(t *testing.T) {
	renderer, _ := start(t, nil)
	_, err := open(t, renderer, contract.Target{}).Measure(t.Context(), cell("background panic", 1))
	wantError(t, err, "panic: lost the browser", contract.ErrCrashed)
}

func TestHungInStart(t *testing.T) {
	t.Parallel()
	renderer := launch(t)
	_, err := renderer.Start(shortly(t, 100*time.Millisecond), contract.Settings{Options: map[string]string{"start": "hang"}})
	wantError(t, err, `renderer "fake" did not finish Start`, context.DeadlineExceeded)
}

func TestHungInACall(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "journal")
	renderer, _ := start(t, map[string]string{"journal": path})
	hung := open(t, renderer, contract.Target{})
	ctx, cancel := context.WithCancel(t.Context())
	failed := make(chan error)
	go func() {
		_, err := hung.Measure(ctx, cell("hang", 1))
		failed <- err
	}()
	eventually(t, "the call arrives", func() bool { return journal(path) != "" })
	cancel()
	wantError(t, <-failed, `renderer "fake" did not finish Measure`, context.Canceled)
	_, err := hung.Screenshot(shortly(t, 50*time.Millisecond), contract.Shot{})
	wantError(t, err, "did not finish Screenshot", context.DeadlineExceeded)
	wantError(t, hung.Close(shortly(t, 50*time.Millisecond)), "did not finish Close", context.DeadlineExceeded)

	_, err = open(t, renderer, contract.Target{}).Measure(t.Context(), cell("", 1))
	must(t, err)
	must(t, renderer.Close())
	if got := journal(path); got != "hanging\nsurface closed\n" {
		t.Errorf("the plugin recorded %q", got)
	}
}

func TestADeadlineReachesTheRenderer(t *testing.T) {
	t.Parallel()
	renderer, _ := start(t, nil)
	session, ctx := open(t, renderer, contract.Target{}), shortly(t, 3*deadlineMargin)
	// Whose words arrive first depends on the machine's load.
	if _, err := session.Measure(ctx, cell("slow", 1)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	_, err := session.Measure(t.Context(), cell("", 1))
	must(t, err)
}

func TestOnlyTheLaunchersTokenIsAdmitted(t *testing.T) {
	for given, admitted := range map[string]bool{"secret": true, "other": false, "": false} {
		ctx := metadata.NewIncomingContext(t.Context(), metadata.Pairs(tokenHeader, given))
		if err := token("secret").check(ctx); (err == nil) != admitted {
			t.Errorf("%q gave %v", given, err)
		}
	}
}

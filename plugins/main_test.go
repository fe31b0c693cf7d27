package plugins

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

// roles are the programs that the test binary can be started as.
var roles = map[string]func(args []string){
	"renderer": func([]string) { Serve(&fakeSurface{}) },
	"host":     playHost,
	"hang":     func([]string) { hang() },
	"print":    func(args []string) { fmt.Println(args[0]); hang() },
	"fail":     func(args []string) { fmt.Fprintln(os.Stderr, args[0]); os.Exit(3) },
}

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && roles[os.Args[1]] != nil {
		roles[os.Args[1]](os.Args[2:])
		return
	}
	// The race detector would make each child linger for a second, and let it go on after a race.
	_ = os.Setenv("GORACE", os.Getenv("GORACE")+" atexit_sleep_ms=0 halt_on_error=1")
	m.Run()
}

// playHost prints the IDs of its plugin and of the plugin's child. On Ctrl-C it measures once more, and says how that went.
func playHost(args []string) {
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt)
	ctx := context.Background()
	renderer := orPanic(Launch(ctx, self("renderer")))
	renderer.closeGrace = time.Minute
	info := orPanic(renderer.Start(ctx, contract.Settings{Options: map[string]string{"start": "child", "journal": args[0], "close": args[1]}}))
	session := orPanic(renderer.Open(ctx, contract.Target{}))
	fmt.Println(renderer.process.ID(), info.Version)
	<-interrupted
	_, err := session.Measure(ctx, cell("", 10))
	fmt.Println(errors.Join(err, renderer.Close()))
}

func orPanic[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func self(args ...string) Command {
	return Command{Name: "fake", Path: orPanic(os.Executable()), Args: args}
}

func cell(state string, nodes int) matrix.Cell {
	return matrix.Cell{State: state, Viewport: matrix.Viewport{Width: nodes}}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func launch(t testing.TB) *Renderer {
	t.Helper()
	renderer, err := Launch(t.Context(), self("renderer"))
	must(t, err)
	renderer.closeGrace = time.Minute
	t.Cleanup(func() { _ = renderer.Close() })
	return renderer
}

func start(t testing.TB, options map[string]string) (*Renderer, contract.Info) {
	t.Helper()
	renderer := launch(t)
	info, err := renderer.Start(t.Context(), contract.Settings{Options: options})
	must(t, err)
	return renderer, info
}

func open(t testing.TB, renderer *Renderer, target contract.Target) *remoteSession {
	t.Helper()
	session, err := renderer.Open(t.Context(), target)
	must(t, err)
	return session.(*remoteSession)
}

func shortly(t *testing.T, limit time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	t.Cleanup(cancel)
	return ctx
}

// wantError checks for one line that holds want, and that is the sentinel if there is one.
func wantError(t *testing.T, err error, want string, sentinel error) {
	t.Helper()
	switch {
	case err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n"):
		t.Errorf("got %q, want one line with %q", err, want)
	case sentinel != nil && !errors.Is(err, sentinel):
		t.Errorf("%q does not wrap %q", err, sentinel)
	case sentinel == nil && errors.Is(err, contract.ErrCrashed):
		t.Errorf("%q is taken for a crash", err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for ctx := shortly(t, 2*time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if ctx.Err() != nil {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func journal(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

package webdriver_test

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

// processesWith lists the living processes that have the text in their environment.
func processesWith(text string) (found []string) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if environment, _ := os.ReadFile(filepath.Join(filepath.Dir(path), "environ")); bytes.Contains(environment, []byte(text)) {
			line, _ := os.ReadFile(path)
			found = append(found, string(line))
		}
	}
	return found
}

func eventually(condition func() bool) bool {
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func TestAnInterruptedRunLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	inEachEngine(t, func(t *testing.T, e *engine) {
		for _, signal := range []os.Signal{os.Interrupt, os.Kill} {
			stalled := make(chan struct{})
			stall := sync.OnceFunc(func() { close(stalled) })
			site := serve(t, routes{"/": page(head + "<img src=/image>"), "/image": func(_ http.ResponseWriter, r *http.Request) {
				stall()
				<-r.Context().Done()
			}})
			// The path must leave room for the name of a socket.
			folder := must(os.MkdirTemp("", "k"))(t)
			t.Cleanup(func() { os.RemoveAll(folder) })
			command := clitest.Command("--renderer", e.name, "--jobs", "1", "--timeout", "2m", site)
			command.Env = append(command.Env, "TMPDIR="+folder)
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			select {
			case <-stalled:
			case <-time.After(2 * time.Minute):
				t.Fatal("the page was never loaded:", command.Finish().Stderr)
			}
			running := processesWith(folder)
			_ = command.Process.Signal(signal)
			command.Finish()
			if len(running) < 4 || !eventually(func() bool { return processesWith(folder) == nil }) {
				t.Errorf("after %v, %d processes became %q", signal, len(running), processesWith(folder))
			}
			if left, _ := filepath.Glob(filepath.Join(folder, "koder-*")); left != nil {
				t.Errorf("%v left %v", signal, left)
			}
		}
	})
}

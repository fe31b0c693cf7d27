package webdriver_test

import (
	"bytes"
	"crypto/rand"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

// processesWith maps each living process that has the text in its environment to its command line.
func processesWith(text string) (found map[int]string) {
	found = map[int]string{}
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if environment, _ := os.ReadFile(filepath.Join(filepath.Dir(path), "environ")); bytes.Contains(environment, []byte(text)) {
			line, _ := os.ReadFile(path)
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			found[pid] = string(line)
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
			if len(running) < 4 || !eventually(func() bool { return len(processesWith(folder)) == 0 }) {
				t.Errorf("after %v, %d processes became %v", signal, len(running), processesWith(folder))
			}
			if left, _ := filepath.Glob(filepath.Join(folder, "koder-*")); left != nil {
				t.Errorf("%v left %v", signal, left)
			}
		}
	})
}

func TestAPageIsRetriedWhenItsTabIsKilled(t *testing.T) {
	t.Parallel()
	inEachEngine(t, func(t *testing.T, e *engine) {
		mark, killed := "KODER_TEST_RUN="+rand.Text(), atomic.Int32{}
		crash := sync.OnceFunc(func() {
			for pid, line := range processesWith(mark) {
				if (strings.Contains(line, "-isForBrowser") || strings.Contains(line, "WebKitWebProcess")) && syscall.Kill(pid, syscall.SIGKILL) == nil {
					killed.Add(1)
				}
			}
		})
		site := serve(t, routes{"/": page(head + "<p>Text<img src=/image>"), "/image": func(http.ResponseWriter, *http.Request) { crash() }})
		command := clitest.Command("--renderer", e.name, "--viewport", "desktop-1280", "--category", "A", "--timeout", "1m", site)
		command.Env = append(command.Env, mark)
		if result := command.Finish(); result.Code != 0 || killed.Load() == 0 {
			t.Errorf("exit %d after %d kills: %s", result.Code, killed.Load(), result.Stderr)
		}
	})
}

package mcpserver_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// children lists those of a process that have not ended.
func children(pid int) (ids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(text)) {
			if id, _ := strconv.Atoi(field); isRunning(id) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

func commandLine(pid int) string {
	line, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	return string(line)
}

// A process that has ended and is not yet reaped has no command line.
func isRunning(pid int) bool { return commandLine(pid) != "" }

// browser gives the server's one renderer, and the browser that it has started.
func (a *agent) browser() (renderer, browser int) {
	a.t.Helper()
	renderers := children(a.process.Process.Pid)
	if len(renderers) != 1 || len(children(renderers[0])) != 1 {
		a.t.Fatalf("expected one renderer with one browser, and found %v", renderers)
	}
	browser = children(renderers[0])[0]
	// A distribution may start the browser from a script.
	if below := children(browser); len(below) == 1 && !strings.Contains(commandLine(below[0]), "--type=") {
		browser = below[0]
	}
	return renderers[0], browser
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// stall begins an audit of a page that never answers. It returns once the page has been asked for, with the request.
func (a *agent) stall(ctx context.Context) (request context.Context) {
	asked := make(chan context.Context, 10)
	site := serve(a.t, func(_ http.ResponseWriter, r *http.Request) {
		asked <- r.Context()
		<-r.Context().Done()
	})
	go a.callIn(ctx, "audit_page", arguments{"target": site})
	await(a.t, "the page's request", func() bool { return len(asked) > 0 })
	return <-asked
}

func TestTheBrowserStaysWarmAndIsStartedAgainAfterACrash(t *testing.T) {
	a := start(t, write(t, t.TempDir(), files{"page.html": head + tooWide}), "--category", "A")
	a.check("page.html").is("ERRORS")
	_, first := a.browser()

	ctx, cancel := context.WithCancel(t.Context())
	request := a.stall(ctx)
	cancel()
	await(t, "the cancelled page to be dropped", func() bool { return request.Err() != nil })
	a.check("page.html").is("ERRORS")
	if _, second := a.browser(); second != first {
		t.Error("the browser was started again")
	}

	for victim := range 2 {
		renderer, browser := a.browser()
		pid := []int{browser, renderer}[victim]
		if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
			t.Fatal(err)
		}
		await(t, "the crash", func() bool { return !isRunning(pid) })
		a.check("page.html").is("ERRORS").has("#wide")
	}
}

func TestTheBrowserEndsWithTheServer(t *testing.T) {
	for how, end := range map[string]func(a *agent) error{
		"a signal":     func(a *agent) error { return a.process.Process.Signal(syscall.SIGTERM) },
		"closed input": func(a *agent) error { return a.input.Close() },
	} {
		a := start(t, t.TempDir())
		a.stall(t.Context())
		renderer, browser := a.browser()
		if err := end(a); err != nil {
			t.Fatal(err)
		}
		await(t, "the end after "+how, func() bool { return !isRunning(a.process.Process.Pid) && !isRunning(renderer) && !isRunning(browser) })
		if err := a.process.Wait(); err != nil {
			t.Errorf("%s: %v", how, err)
		}
	}
}

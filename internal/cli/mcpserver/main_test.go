package mcpserver_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

func TestMain(m *testing.M) { clitest.Main(m) }

const (
	head = `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1"><body style="margin: 0">`
	// tooWide crosses the right edge of phone-360 by 40 px.
	tooWide = `<div id="wide" style="width: 400px; background: teal">Wide</div>`
)

type (
	files     = map[string]string
	arguments = map[string]any
)

// write puts files in a folder. Content that starts with "-> " makes a symbolic link.
func write(t *testing.T, folder string, all files) string {
	t.Helper()
	for name, content := range all {
		path := filepath.Join(folder, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if target, isLink := strings.CutPrefix(content, "-> "); err == nil && isLink {
			err = os.Symlink(target, path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(content), 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL
}

// agent is the SDK's client, connected to the real command.
type agent struct {
	*mcp.ClientSession
	t       *testing.T
	process *exec.Cmd
	input   io.Closer
}

func start(t *testing.T, folder string, flags ...string) *agent {
	t.Helper()
	process := clitest.Command(append([]string{"mcp", "--viewport", "phone-360", "--timeout", "5m", "--fix-budget", "5m"}, flags...)...).Cmd
	process.Dir, process.Stdout, process.Stderr = folder, nil, os.Stderr
	input, noInput := process.StdinPipe()
	output, noOutput := process.StdoutPipe()
	if err := cmp.Or(noInput, noOutput, process.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = input.Close()
		_ = process.Wait()
	})
	// The client gives up on any output that is not the protocol's.
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: output, Writer: input}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return &agent{session, t, process, input}
}

type reply struct {
	t        *testing.T
	text     string
	pictures []image.Image
	isError  bool
}

func (a *agent) callIn(ctx context.Context, tool string, with arguments) reply {
	r := reply{t: a.t}
	result, err := a.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: with})
	if err != nil {
		r.text, r.isError = fmt.Sprint("no answer: ", err), true
		return r
	}
	r.text, r.isError = result.Content[0].(*mcp.TextContent).Text, result.IsError
	for _, content := range result.Content[1:] {
		picture, err := png.Decode(bytes.NewReader(content.(*mcp.ImageContent).Data))
		if err != nil {
			a.t.Error(err)
		}
		r.pictures = append(r.pictures, picture)
	}
	return r
}

func (a *agent) call(tool string, with arguments) reply { return a.callIn(a.t.Context(), tool, with) }

// check is an audit with no experiments.
func (a *agent) check(target string) reply {
	return a.call("audit_page", arguments{"target": target, "fixes": false})
}

// is also checks that only a failure is marked as the tool's error.
func (r reply) is(verdict string) reply {
	r.t.Helper()
	if !strings.HasPrefix(r.text, verdict+": ") || r.isError != (verdict == "FAILED") {
		r.t.Errorf("expected %s, and isError is %t:\n%s", verdict, r.isError, r.text)
	}
	return r
}

func (r reply) has(parts ...string) reply {
	r.t.Helper()
	for _, part := range parts {
		if !strings.Contains(r.text, part) {
			r.t.Errorf("expected %q in:\n%s", part, r.text)
		}
	}
	return r
}

func (r reply) lacks(part string) reply {
	r.t.Helper()
	if strings.Contains(r.text, part) {
		r.t.Errorf("did not expect %q in:\n%s", part, r.text)
	}
	return r
}

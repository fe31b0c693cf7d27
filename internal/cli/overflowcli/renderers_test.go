package overflowcli_test

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/cli/clitest"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
)

// fakeRenderer measures one too-wide box and can do nothing else. It misbehaves on targets named "bad".
type fakeRenderer struct{ behaviour, target string }

func (f *fakeRenderer) Start(context.Context, contract.Settings) (contract.Info, error) {
	info := contract.Info{Name: f.behaviour, Capabilities: []contract.Capability{contract.UnclippedBounds}}
	if f.behaviour == "logins" {
		info.Capabilities = append(info.Capabilities, contract.Logins)
	}
	return info, nil
}

func (f *fakeRenderer) Open(_ context.Context, target contract.Target) (contract.Session, error) {
	return &fakeRenderer{f.behaviour, target.Location}, nil
}

func (f *fakeRenderer) Close(context.Context) error { return nil }

func (f *fakeRenderer) Measure(_ context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	page := geometry.XYWH(0, 0, float64(cell.Viewport.Width), float64(cell.Viewport.Height))
	tree := &geometry.Tree{Page: page, Marks: []geometry.Mark{{Node: 1, Kind: geometry.MarkName, Value: "title"}}, Nodes: []geometry.Node{
		{Box: page, Parent: geometry.Screen, Container: geometry.Screen}, {Box: geometry.XYWH(0, 0, 400, 20), Flags: geometry.Text},
	}}
	if strings.HasSuffix(f.target, "bad") {
		switch f.behaviour {
		case "dying":
			os.Exit(1)
		case "hanging":
			select {}
		case "malformed":
			tree.Nodes[1].Box[geometry.X].Hi = math.NaN()
		}
	}
	return &contract.Measurement{Tree: tree}, nil
}

func installRenderer(t *testing.T, behaviour string) string {
	t.Helper()
	self, _ := os.Executable()
	path := filepath.Join(t.TempDir(), "koder-renderer-"+behaviour)
	if err := os.Symlink(self, path); err != nil {
		t.Fatal(err)
	}
	return path
}

const goodTarget, badTarget = "http://127.0.0.1/good", "http://127.0.0.1/bad"

func TestWhatARendererCannotMeasureIsSkippedAndNotPassed(t *testing.T) {
	flags := []string{goodTarget, "--renderer", installRenderer(t, "simple"), "--viewport", "phone-360"}
	result := clitest.Audit(flags...)
	if result.Code != report.ExitFindings || len(result.Findings) != 1 || result.Findings[0].Element.Selector != "title" {
		t.Errorf("exit %d: %s%s", result.Code, result.Stdout, result.Stderr)
	}
	for _, capability := range []contract.Capability{contract.URLBarState, contract.ScrollRanges, contract.Decoratives, contract.TextScale} {
		if !strings.Contains(result.Stdout, `lacks the capability \"`+string(capability)) {
			t.Errorf("nothing is listed as skipped for %s: %+v", capability, result.Skipped)
		}
	}
	if named := clitest.Audit(append(flags, "--category", "A,E")...); named.Code != report.ExitTrouble || !strings.Contains(named.Stderr, "cannot measure category E") {
		t.Errorf("exit %d: %s", named.Code, named.Stderr)
	}
}

func TestAFaultyRendererFailsOnlyTheTargetThatItFailsOn(t *testing.T) {
	for behaviour, cause := range map[string]string{"dying": "again when the target was retried", "hanging": "gave no answer within 2s", "malformed": "not finite"} {
		t.Run(behaviour, func(t *testing.T) {
			t.Parallel()
			result := clitest.Audit(badTarget, goodTarget, "--renderer", installRenderer(t, behaviour), "--viewport", "phone-360", "--timeout", "2", "--jobs", "1")
			if !strings.Contains(failureOf(result, badTarget), cause) || len(result.Failures) != 1 || len(result.Findings) != 1 || result.Code != report.ExitTrouble {
				t.Errorf("exit %d, want %q: %s%s", result.Code, cause, result.Stdout, result.Stderr)
			}
		})
	}
}

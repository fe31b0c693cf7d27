package verify_test

import (
	"context"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins"
	"github.com/koder-dev/koder-audit/plugins/verify"
)

func TestMain(m *testing.M) {
	if os.Getenv("KODER_PLUGIN") != "" {
		plugins.Serve(broken(os.Args[1]))
	}
	os.Setenv("GORACE", os.Getenv("GORACE")+" atexit_sleep_ms=0 halt_on_error=1")
	os.Exit(m.Run())
}

// broken is a renderer with the named fault.
type broken string

func (b broken) Start(context.Context, contract.Settings) (contract.Info, error) {
	info := contract.Info{Name: "broken", Capabilities: []contract.Capability{contract.OwnTargets}}
	switch b {
	case "nameless":
		info.Name = ""
	case "ignores the page":
		info.Capabilities = nil
	case "inspect", "text-scale", "chrome:keyboard", "clipped-bounds", "screenshots", "steps", "real-input", "unclipped-bonds":
		info.Capabilities = append(info.Capabilities, contract.Capability(b))
	}
	return info, nil
}

func (b broken) Open(context.Context, contract.Target) (contract.Session, error) { return b, nil }

func (b broken) Measure(_ context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	screen := geometry.XYWH(0, 0, float64(cell.Viewport.Width), float64(cell.Viewport.Height))
	text := geometry.Node{Box: geometry.XYWH(0, 0, 500, 20), Flags: geometry.Text}
	switch b {
	case "physical pixels":
		screen = geometry.XYWH(0, 0, 3*screen.Width(), 3*screen.Height())
	case "restless":
		text.Box = text.Box.Shift(geometry.Point{0, rand.Float64()})
	case "cycle":
		text.Parent = 1
	case "unflagged":
		text.Flags = 0
	}
	root := geometry.Node{Box: screen, Parent: geometry.Screen, Container: geometry.Screen}
	return &contract.Measurement{Tree: &geometry.Tree{Page: screen, Nodes: []geometry.Node{root, text}}}, nil
}

func (b broken) Close(context.Context) error {
	if b == "dies" {
		os.Exit(3)
	}
	return nil
}

func TestEachFaultFailsItsOwnCheck(t *testing.T) {
	self, _ := os.Executable()
	for fault, want := range map[string]string{
		"none": "", "nameless": "handshake", "cycle": "tree", "unflagged": "tree", "physical pixels": "units", "ignores the page": "units",
		"restless": "determinism", "dies": "shutdown", "inspect": "inspect", "text-scale": "text-scale", "chrome:keyboard": "chrome:keyboard",
		"clipped-bounds": "clipped-bounds", "screenshots": "screenshots", "steps": "steps", "real-input": "real-input", "unclipped-bonds": "unclipped-bonds",
	} {
		var failed []string
		for _, result := range verify.Check(t.Context(), plugins.Command{Path: self, Args: []string{fault}}, verify.Options{}) {
			if result.Failed() {
				failed = append(failed, result.Check)
			}
		}
		if want == "" && failed != nil || want != "" && !slices.Contains(failed, want) {
			t.Errorf("%s: %v failed, want %q", fault, failed, want)
		}
	}
}

func TestTheGoExample(t *testing.T) {
	path := filepath.Join(t.TempDir(), "koder-renderer-toolbar")
	if output, err := exec.Command("go", "build", "-o", path, "../../examples/go-renderer").CombinedOutput(); err != nil {
		t.Fatal(err, string(output))
	}
	verify.Test(t, plugins.Command{Path: path}, verify.Options{})
}

func TestTheNodeExample(t *testing.T) {
	verify.Test(t, plugins.Command{Path: "../../examples/node-renderer/renderer.js"}, verify.Options{})
}

package plugins

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"strconv"
	"sync"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/protocol/wire/wiretest"
	"github.com/koder-dev/koder-audit/matrix"
)

// fakeSurface is the renderer that the test binary serves. A cell's State tells it how to misbehave, and its
// Width how many nodes to measure.
type fakeSurface struct {
	// mutex guards options, since Close does not wait for a Start that hangs.
	mutex   sync.Mutex
	options map[string]string
}

func (f *fakeSurface) option(name string) string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.options[name]
}

func echo(values ...any) string {
	text, _ := json.Marshal(values)
	return string(text)
}

// hang outlasts the deadline of eventually.
func hang() { time.Sleep(5 * time.Minute) }

// record leaves a line for the test to find.
func (f *fakeSurface) record(event string) error {
	if f.option("journal") == "" {
		return nil
	}
	file, err := os.OpenFile(f.option("journal"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, event)
	return errors.Join(err, file.Close())
}

func (f *fakeSurface) Start(_ context.Context, settings contract.Settings) (contract.Info, error) {
	f.mutex.Lock()
	f.options = settings.Options
	f.mutex.Unlock()
	info := contract.Info{Name: "fake", Version: echo(settings), Capabilities: []contract.Capability{contract.Inspection, "new-ability"}}
	switch f.option("start") {
	case "hang":
		hang()
	case "child":
		// Like a browser, it holds the plugin's output open.
		child := exec.Command(self("hang").Path, "hang")
		child.Stderr = os.Stderr
		if err := child.Start(); err != nil {
			return info, err
		}
		info.Version = strconv.Itoa(child.Process.Pid)
	}
	return info, nil
}

func (f *fakeSurface) Open(_ context.Context, target contract.Target) (contract.Session, error) {
	session := &fakeSession{surface: f, target: target}
	if target.Location == "no probes" {
		return struct{ contract.Session }{session}, nil
	}
	return session, nil
}

func (f *fakeSurface) Close() error {
	if f.option("close") == "hang" {
		hang()
	}
	return f.record("surface closed")
}

type fakeSession struct {
	surface *fakeSurface
	target  contract.Target
	last    *contract.Measurement
}

func (s *fakeSession) Close(context.Context) error { return s.surface.record("session closed") }

func (s *fakeSession) Measure(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	if cell.State == "nudge" {
		s.last.Tree.Nodes[1].Box[geometry.X].Hi++
		return s.last, nil
	}
	m := wiretest.Measurement(1, cell.Viewport.Width)
	s.last = m
	switch cell.State {
	case "echo":
		m.Fit.Meta = echo(s.target, cell)
	case "nan":
		m.Tree.Nodes[5].Box[geometry.Y].Lo = math.NaN()
	case "cycle":
		m.Tree.Nodes[4].Parent, m.Tree.Nodes[5].Parent = 5, 4
	case "bad index":
		m.Tree.Clips[0].Node = 9999
	case "oversized":
		m.Tree.Nodes = make([]geometry.Node, geometry.MaxNodes+1)
	case "no tree":
		m.Tree = nil
	default:
		return m, s.fail(ctx, cell.State)
	}
	return m, nil
}

func (s *fakeSession) fail(ctx context.Context, how string) error {
	switch how {
	case "error":
		return errors.Join(errors.New("HTTP 404"), errors.New("check the address"))
	case "browser died":
		return fmt.Errorf("the tab crashed: %w", contract.ErrCrashed)
	case "panic":
		panic("out of\nrange")
	case "background panic":
		go panic("lost the browser")
		hang()
	case "slow":
		<-ctx.Done()
		return fmt.Errorf("the page never settled: %w", ctx.Err())
	case "hang":
		defer hang()
		return s.surface.record("hanging")
	}
	return nil
}

func (*fakeSession) Inspect(_ context.Context, nodes []geometry.NodeID, properties []string) ([]contract.Detail, error) {
	return []contract.Detail{{
		Selector: echo(nodes, properties), ID: "id", Text: "text", Kind: "kind", Rigid: true, FontSize: 12.1, RootFontSize: 16, Within: []string{".ad"},
		Declarations: []contract.Declaration{{
			Property: "width", Name: "inline-size", Value: "var(--w)", Variables: map[string]string{"--w": "1px"},
			URL: "a.css", Line: 3, Column: 4, AllowedBy: "spec",
		}},
	}}, nil
}

func (*fakeSession) TryScroll(_ context.Context, node geometry.NodeID, towards geometry.Edge) (contract.ScrollResult, error) {
	if towards == geometry.Edges[node] {
		return contract.Moved, nil
	}
	return contract.Stuck, nil
}

func (*fakeSession) Look(_ context.Context, node geometry.NodeID, at geometry.Point, bars []geometry.NodeID) (contract.View, error) {
	box := geometry.XYWH(at[geometry.X], at[geometry.Y], float64(node), 1)
	placed := func(bar geometry.NodeID) []contract.Placed {
		return []contract.Placed{{Node: bar, Box: box.Shift(at), Hidden: true}}
	}
	return contract.View{Box: box, Over: placed(bars[0]), Under: placed(bars[1])}, nil
}

func (*fakeSession) Sample(_ context.Context, takes []contract.Take) ([][]contract.Pose, error) {
	poses := make([][]contract.Pose, len(takes))
	for i, take := range takes {
		for _, at := range take.Times {
			placed := contract.Placed{Node: take.Nodes[0], Box: geometry.XYWH(at, 1, 2, 3), Hidden: true}
			poses[i] = append(poses[i], contract.Pose{Nodes: []contract.Placed{placed}, Extent: geometry.Span{Lo: -at, Hi: float64(take.Animations[0])}})
		}
	}
	return poses, nil
}

func (*fakeSession) Screenshot(_ context.Context, shot contract.Shot) (contract.Photo, error) {
	var picture bytes.Buffer
	err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, shot.Animations[0], int(shot.Time))))
	area := geometry.XYWH(shot.At[geometry.X], shot.At[geometry.Y], 30, 40)
	return contract.Photo{
		PNG: picture.Bytes(), Area: area, Screen: area.Shift(shot.At), Nodes: []contract.Placed{{Node: shot.Nodes[0], Box: area, Hidden: true}},
	}, err
}

func (*fakeSession) Survey(context.Context) (contract.Survey, error) {
	return contract.Survey{Location: "here", Links: []string{"there"}, Openers: []geometry.NodeID{3}, OpenerNames: []string{"Menu"}, Breakpoints: []float64{599.98}, Regime: "01"}, nil
}

func (s *fakeSession) Keep(context.Context) (string, contract.Credentials, error) {
	return s.target.Location, s.target.Credentials, nil
}

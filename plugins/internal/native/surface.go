package native

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

// Dump is one screen of an app.
type Dump struct {
	Width, Height float64
	Windows       []*Element
	// Bars is nil when the system's insets are not known.
	Bars *geometry.Insets
	// Keyboard is its height, when it is open.
	Keyboard float64
	Notices  []contract.Notice
}

// Unmeasured notes a part of the screen that the dump does not give.
func (d *Dump) Unmeasured(subject, detail string) {
	d.Notices = append(d.Notices, contract.Notice{Kind: contract.Unmeasured, Subject: subject, Detail: subject + " " + detail})
}

// Surface serves the dumps of one format.
type Surface struct {
	Name string
	// Capabilities are those beside what every dump has.
	Capabilities []contract.Capability
	// Options are the names of those that it takes.
	Options []string
	Load    func(ctx context.Context, location string, options map[string]string) (*Dump, error)

	options map[string]string
	// loaded holds a func() (*session, error) for each target, so that a live device is swiped by one session only.
	loaded sync.Map
}

// FromFiles serves a format whose dumps are files, with bounds that are whole and no safe area of their own.
func FromFiles(name string, parse func(text string) (*Dump, error)) *Surface {
	return &Surface{
		Name: name, Capabilities: []contract.Capability{contract.UnclippedBounds}, Options: []string{deviceOption, InsetsOption},
		Load: func(_ context.Context, path string, _ map[string]string) (*Dump, error) {
			text, err := ReadFile(path)
			if err != nil {
				return nil, err
			}
			return parse(text)
		},
	}
}

// Start implements contract.Surface.
func (s *Surface) Start(_ context.Context, settings contract.Settings) (contract.Info, error) {
	s.options = settings.Options
	for _, option := range slices.Sorted(maps.Keys(s.options)) {
		if !slices.Contains(s.Options, option) {
			return contract.Info{}, fmt.Errorf("the renderer %s has no option %q: it takes %s", s.Name, option, strings.Join(s.Options, ", "))
		}
	}
	return contract.Info{Name: s.Name, Capabilities: append([]contract.Capability{
		contract.ScrollRanges, contract.SystemInsetStates, contract.KeyboardState, contract.Inspection, contract.OwnScreens, contract.OwnTargets,
	}, s.Capabilities...)}, nil
}

// Open implements contract.Surface.
func (s *Surface) Open(ctx context.Context, target contract.Target) (contract.Session, error) {
	if len(target.Command) > 0 {
		return nil, fmt.Errorf("the renderer %s runs no commands: name a dump", s.Name)
	}
	load, _ := s.loaded.LoadOrStore(target.Location, sync.OnceValues(func() (*session, error) {
		dump, err := s.Load(ctx, target.Location, s.options)
		if err == nil {
			err = dump.applySafeArea(s.options)
		}
		if err != nil {
			return nil, err
		}
		return newSession(s.Name, dump)
	}))
	return load.(func() (*session, error))()
}

// session never changes, so all who open a target share it.
type session struct {
	builder
	screen  contract.Screen
	notices []contract.Notice
}

const (
	maxSide       = 10_000
	minTabletSide = 600
)

func newSession(name string, dump *Dump) (*session, error) {
	if usable := min(dump.Width, dump.Height) >= 1 && max(dump.Width, dump.Height) <= maxSide; !usable {
		return nil, fmt.Errorf("its screen is %g×%g: take the dump while the app is showing", dump.Width, dump.Height)
	}
	s := &session{notices: dump.Notices}
	s.Page = geometry.XYWH(0, 0, dump.Width, dump.Height)
	s.add(&Element{Kind: "screen", Box: s.Page, Overflow: [2]geometry.Overflow{geometry.Crops, geometry.Crops}, Children: dump.Windows}, geometry.Screen)
	s.name()
	viewport := matrix.Viewport{Width: int(math.Round(dump.Width)), Height: int(math.Round(dump.Height)), Device: matrix.Phone}
	if viewport.ID = fmt.Sprintf("%s-%dx%d", name, viewport.Width, viewport.Height); min(viewport.Width, viewport.Height) >= minTabletSide {
		viewport.Device = matrix.Tablet
	}
	s.screen.Viewport = viewport
	if dump.Bars != nil {
		s.screen.Chrome = []matrix.Chrome{{ID: "system-bars", Kind: matrix.SystemInsets, Insets: *dump.Bars}}
		if dump.Keyboard > 0 {
			s.screen.Chrome = append(s.screen.Chrome, matrix.Chrome{ID: "keyboard", Kind: matrix.Keyboard, Insets: geometry.NewInsets(0, 0, dump.Keyboard, 0)})
		}
	}
	return s, s.Validate()
}

func (s *session) Screens(context.Context) ([]contract.Screen, error) {
	return []contract.Screen{s.screen}, nil
}

func (s *session) Measure(_ context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	if own := s.screen.Viewport; cell.Viewport != own {
		return nil, errors.New("a dump has only its own screen, " + own.ID + ": leave --viewport out")
	}
	return &contract.Measurement{Tree: &s.Tree, Overlay: cell.Chrome.Insets, Notices: s.notices}, nil
}

func (s *session) Inspect(_ context.Context, nodes []geometry.NodeID, _ []string) ([]contract.Detail, error) {
	details := make([]contract.Detail, len(nodes))
	for i, id := range nodes {
		details[i] = s.details[id]
	}
	return details, nil
}

func (s *session) TryScroll(_ context.Context, node geometry.NodeID, towards geometry.Edge) (contract.ScrollResult, error) {
	if towards.Axis == geometry.X {
		return contract.Untried, nil
	}
	return s.elements[node].Swiped, nil
}

func (s *session) Close(context.Context) error { return nil }

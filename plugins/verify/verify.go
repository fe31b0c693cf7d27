// Package verify checks that a renderer keeps the contract: its handshake, units, trees, determinism and shutdown,
// and each capability that it claims.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins"
)

// Options may be left empty for a renderer of web pages or of declarative apps, which is given a sample of ours.
type Options struct {
	Settings contract.Settings
	// Target is a sample for a renderer with own-targets. The more it holds, the more claims can be checked.
	Target contract.Target
	// Timeout bounds each check. It is a minute if 0.
	Timeout time.Duration
}

// Result is the outcome of one check.
type Result struct {
	// Check is such as "units", or the name of a capability.
	Check string
	// Err is nil if the check passed. It wraps ErrUnchecked if there was nothing to try it on.
	Err error
}

// ErrUnchecked marks a claim that the sample could neither prove nor refute.
var ErrUnchecked = errors.New("not checked")

// Failed reports whether the renderer broke the contract.
func (r Result) Failed() bool { return r.Err != nil && !errors.Is(r.Err, ErrUnchecked) }

// Test runs Check, and makes a subtest of each result. What could not be checked is skipped.
func Test(t *testing.T, command plugins.Command, options Options) {
	t.Helper()
	for _, result := range Check(t.Context(), command, options) {
		t.Run(result.Check, func(t *testing.T) {
			if result.Failed() {
				t.Error(result.Err)
			} else if result.Err != nil {
				t.Skip(result.Err)
			}
		})
	}
}

// subject is the renderer under test, with one session open on the sample.
type subject struct {
	*plugins.Renderer
	info    contract.Info
	target  contract.Target
	session contract.Session
	screens []contract.Screen
	// page is set when the sample is our web page, whose geometry is known.
	page *samplePage
}

// Check starts the renderer, tries it and ends it. It stops early if the renderer does not start or open the sample.
func Check(ctx context.Context, command plugins.Command, options Options) (results []Result) {
	s := &subject{target: options.Target}
	check := func(name string, try func(context.Context) error) bool {
		ctx, cancel := context.WithTimeout(ctx, cmp.Or(options.Timeout, time.Minute))
		defer cancel()
		results = append(results, Result{name, try(ctx)})
		return results[len(results)-1].Err == nil
	}
	started := check("handshake", func(ctx context.Context) (err error) {
		if s.Renderer, err = plugins.Launch(ctx, command); err == nil {
			s.info, err = s.Start(ctx, options.Settings)
		}
		if err == nil && s.info.Name == "" {
			err = errors.New("its Info has no name")
		}
		return err
	})
	if started && check("sample", s.openSample) && check("tree", s.checkTree) {
		check("units", s.checkUnits)
		check("determinism", s.checkDeterminism)
		for _, capability := range s.info.Capabilities {
			check(string(capability), func(ctx context.Context) error { return s.checkClaim(ctx, capability) })
		}
	}
	if s.Renderer != nil {
		check("shutdown", s.shutDown)
	}
	return results
}

func (s *subject) openSample(ctx context.Context) (err error) {
	given := s.target.Location != "" || len(s.target.Command) > 0
	if !s.info.Can(contract.OwnTargets) {
		if s.page, err = serveSample(); err != nil {
			return err
		}
		s.target = contract.Target{Location: s.page.url}
	} else if !given {
		s.target.Location = plainSample
		if s.Driver().Mount(ctx, sampleApp) == nil {
			s.target.Location = contract.MountedApp
		}
	}
	if s.session, err = s.Open(ctx, s.target); err == nil && s.info.Can(contract.OwnScreens) {
		s.screens, err = s.session.(contract.Screener).Screens(ctx)
	} else if err == nil {
		for _, viewport := range []matrix.Viewport{matrix.Viewports()[0], matrix.Viewports()[6]} {
			s.screens = append(s.screens, contract.Screen{Viewport: viewport, Chrome: matrix.ChromeStates(viewport)[1:]})
		}
	}
	if err != nil && s.target.Location == plainSample {
		return fmt.Errorf("%w; name a target for it to be verified on", err)
	} else if err == nil && len(s.screens) == 0 {
		return errors.New("it claims own-screens, and lists none")
	}
	return err
}

func plain(viewport matrix.Viewport) matrix.Cell {
	return matrix.Cell{Viewport: viewport, Chrome: matrix.Bare, State: matrix.DefaultState, TextScale: 1}
}

func (s *subject) firstCell() matrix.Cell { return plain(s.screens[0].Viewport) }

// checkTree adds to what the host checks of every tree.
func (s *subject) checkTree(ctx context.Context) error {
	m, err := s.session.Measure(ctx, s.firstCell())
	if err != nil {
		return err
	}
	keys, drawn := map[uint64]int{}, false
	for id, node := range m.Tree.Nodes {
		if other, taken := keys[node.Key]; taken && node.Key != 0 {
			return fmt.Errorf("nodes %d and %d have the same key", other, id)
		}
		if node.Box[geometry.X].Hi < node.Box[geometry.X].Lo || node.Box[geometry.Y].Hi < node.Box[geometry.Y].Lo {
			return fmt.Errorf("node %d has the box %v, which ends before it starts: give left, top, right and bottom", id, node.Box)
		}
		keys[node.Key], drawn = id, drawn || node.Is(geometry.Text|geometry.Control|geometry.Image)
	}
	if !drawn {
		return errors.New("no node is flagged as text, a control or an image, so every rule would pass")
	}
	return nil
}

func (s *subject) checkUnits(ctx context.Context) error {
	for _, screen := range s.screens {
		viewport := screen.Viewport
		m, err := s.session.Measure(ctx, plain(viewport))
		if err != nil {
			return err
		}
		want := geometry.XYWH(0, 0, float64(viewport.Width), float64(viewport.Height))
		if !near(m.Tree.Page, want) || !want.Within(m.Tree.Nodes[geometry.Root].Box, geometry.Rounding) {
			return fmt.Errorf("at %s the page is %v and the root %v, not %v", viewport.ID, m.Tree.Page, m.Tree.Nodes[geometry.Root].Box, want)
		}
		if s.page != nil && !slices.ContainsFunc(m.Tree.Nodes, func(node geometry.Node) bool { return near(node.Box, sampleButton) }) {
			return fmt.Errorf("at %s no node lies at %v, where the sample has a button", viewport.ID, sampleButton)
		}
	}
	return nil
}

func near(a, b geometry.Rect) bool {
	return a.Within(b, geometry.Rounding) && b.Within(a, geometry.Rounding)
}

// checkDeterminism compares a session that has measured other cells with a new one.
func (s *subject) checkDeterminism(ctx context.Context) error {
	used, err := s.session.Measure(ctx, s.firstCell())
	if err != nil {
		return err
	}
	return s.withSession(ctx, s.target, func(_ contract.Session, fresh *geometry.Tree) error { return sameLayout(used.Tree, fresh) })
}

// withSession measures the first cell of a target in a session of its own.
func (s *subject) withSession(ctx context.Context, target contract.Target, use func(contract.Session, *geometry.Tree) error) error {
	session, err := s.Open(ctx, target)
	if err != nil {
		return err
	}
	m, err := session.Measure(ctx, s.firstCell())
	if err == nil {
		err = use(session, m.Tree)
	}
	return cmp.Or(err, session.Close(ctx))
}

func sameLayout(a, b *geometry.Tree) error {
	if len(a.Nodes) != len(b.Nodes) {
		return fmt.Errorf("the same layout had %d nodes, and then %d", len(a.Nodes), len(b.Nodes))
	}
	for id := range a.Nodes {
		if a.Nodes[id] != b.Nodes[id] {
			return fmt.Errorf("in the same layout, node %d was %+v, and then %+v", id, a.Nodes[id], b.Nodes[id])
		}
	}
	if len(a.Clips)+len(b.Clips) > 0 && !reflect.DeepEqual(a.Clips, b.Clips) {
		return fmt.Errorf("the same layout had the clips %v, and then %v", a.Clips, b.Clips)
	}
	return nil
}

func (s *subject) shutDown(ctx context.Context) (err error) {
	defer s.page.close()
	if s.Exited() {
		err = errors.New("it had exited before it was asked to")
	} else if s.session != nil {
		err = s.session.Close(ctx)
	}
	return cmp.Or(err, s.Close())
}

func (s *subject) checkClaim(ctx context.Context, capability contract.Capability) error {
	claim, known := claims[capability]
	if !known {
		var names []string
		for name := range claims {
			names = append(names, string(name))
		}
		slices.Sort(names)
		return fmt.Errorf("there is no such capability: they are %s", strings.Join(names, ", "))
	}
	before, err := s.session.Measure(ctx, s.firstCell())
	if err != nil {
		return err
	}
	if onPage := pageClaims[capability]; s.page != nil && onPage != nil {
		claim = onPage
	}
	if err := claim(ctx, s, before); err != nil {
		return err
	}
	after, err := s.session.Measure(ctx, s.firstCell())
	if err != nil {
		return err
	} else if err := sameLayout(before.Tree, after.Tree); err != nil {
		return fmt.Errorf("it did not leave the surface as it found it: %w", err)
	}
	return nil
}

package verify

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
)

var (
	//go:embed samples/page.html
	pageSource string
	//go:embed samples/app.json
	sampleApp []byte

	sampleButton = geometry.XYWH(10, 20, 103, 50)
)

// plainSample is given to a renderer with targets of its own, when the user names none.
const plainSample = "A sample line that is too long to fit across the screen of any phone"

// Each box of the page has a width of its own, by which it is found.
const (
	wide, scroller, ornament, bar, covered = 900, 107, 23, 113, 109
	late                                   = 137
	tall, insetBox, remBox, opened, member = 11, 13, 17, 127, 131
)

type samplePage struct {
	url    string
	server *http.Server
}

func serveSample() (*samplePage, error) {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	page := &samplePage{url: "http://" + listener.Addr().String() + "/", server: &http.Server{ReadHeaderTimeout: time.Minute}}
	page.server.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, pageSource)
		if r.URL.Path == "/late" {
			fmt.Fprintf(w, `<script>setTimeout(() => document.body.insertAdjacentHTML("beforeend", '<div style="width: %dpx"></div>'), 1000)</script>`, late)
		}
		if _, err := r.Cookie("member"); err == nil {
			fmt.Fprintf(w, `<div style="top: 0; width: %dpx"></div>`, member)
		}
	})
	go func() { _ = page.server.Serve(listener) }()
	return page, nil
}

func (p *samplePage) close() {
	if p != nil {
		_ = p.server.Close()
	}
}

// find gives the root for a box that is missing.
func find(tree *geometry.Tree, width float64) geometry.NodeID {
	return geometry.NodeID(max(0, slices.IndexFunc(tree.Nodes, func(n geometry.Node) bool {
		return !n.Is(geometry.Text) && math.Abs(n.Box.Width()-width) < 0.5
	})))
}

func expect(holds bool, format string, args ...any) error {
	if !holds {
		return fmt.Errorf(format, args...)
	}
	return nil
}

func expectHeight(m *contract.Measurement, width float64, what string, want float64) error {
	got := m.Tree.Nodes[find(m.Tree, width)].Box.Height()
	return expect(math.Abs(got-want) <= geometry.Rounding, "%s is %g high, not %g", what, got, want)
}

// pageClaims compare the results with the known geometry of the sample page.
var pageClaims = map[contract.Capability]claim{
	contract.UnclippedBounds: func(_ context.Context, _ *subject, m *contract.Measurement) error {
		return expect(find(m.Tree, wide) > 0, "the sample has a clipped box that is %d wide, but no box has that width", wide)
	},
	contract.ScrollRanges: func(_ context.Context, _ *subject, m *contract.Measurement) error {
		clip, _ := m.Tree.ClipOf(find(m.Tree, scroller))
		return expect(math.Abs(clip.Room(geometry.Bottom)-200) <= geometry.Rounding, "a scroller with 200 more to show has the range %v", clip.Range)
	},
	contract.Decoratives: func(_ context.Context, _ *subject, m *contract.Measurement) error {
		return expect(m.Tree.Nodes[find(m.Tree, ornament)].Is(geometry.Decorative), "the sample's decorative is not flagged")
	},
	contract.ViewportMeta: func(_ context.Context, _ *subject, m *contract.Measurement) error {
		return expect(m.Fit.Adapts && m.Fit.Cover && strings.Contains(m.Fit.Meta, "device-width"), "a page with width=device-width and viewport-fit=cover has the fit %+v", m.Fit)
	},
	contract.URLBarState: func(ctx context.Context, s *subject, bare *contract.Measurement) error {
		m, _, err := s.underChrome(ctx, matrix.URLBar, bare)
		if err != nil {
			return err
		}
		return expectHeight(m, tall, "with the URL bar, 100vh", bare.Tree.Page.Height())
	},
	contract.SystemInsetStates: func(ctx context.Context, s *subject, bare *contract.Measurement) error {
		m, chrome, err := s.underChrome(ctx, matrix.SystemInsets, bare)
		if err != nil {
			return err
		}
		return expectHeight(m, insetBox, "10px + env(safe-area-inset-top)", 10+chrome.Insets.At(geometry.Top))
	},
	contract.TextScale: func(ctx context.Context, s *subject, _ *contract.Measurement) error {
		cell := s.firstCell()
		cell.TextScale = matrix.LargeText
		m, err := s.session.Measure(ctx, cell)
		if err != nil {
			return err
		}
		return expectHeight(m, remBox, "with large text, 1rem", 16*matrix.LargeText)
	},
	contract.Inspection: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		detail, err := s.inspectButton(ctx, m, nil)
		return cmp.Or(err, expect(detail.ID == "open" && detail.Selector != "" && detail.Text == "Open", `the button #open, which says "Open", is described as %+v`, detail))
	},
	contract.Declarations: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		detail, err := s.inspectButton(ctx, m, []string{"width"})
		return cmp.Or(err, expect(len(detail.Declarations) == 1 && detail.Declarations[0].Value == "103px", "width: 103px is given as %+v", detail.Declarations))
	},
	contract.RealInput: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		prober := s.session.(contract.ScrollProber)
		free, err := prober.TryScroll(ctx, find(m.Tree, scroller), geometry.Bottom)
		locked, lockedErr := prober.TryScroll(ctx, find(m.Tree, scroller+1), geometry.Bottom)
		return cmp.Or(err, lockedErr, expect(free == contract.Moved, "input did not move a scroller"), expect(locked != contract.Moved, "input moved a box with overflow: hidden"))
	},
	contract.HitTesting: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		view, err := s.session.(contract.Looker).Look(ctx, find(m.Tree, covered), geometry.Point{10, 400}, []geometry.NodeID{find(m.Tree, bar)})
		return cmp.Or(err, expect(len(view.Over) == 1, "a fixed bar lies over a button, and the answer is %+v", view))
	},
	contract.Experiments: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		experimenter, cover := s.session.(contract.Experimenter), find(m.Tree, bar)
		stacks, err := experimenter.HitTest(ctx, []geometry.Point{{50, 420}})
		if err != nil {
			return err
		}
		locked := find(m.Tree, scroller+1)
		progress, reachErr := experimenter.TryReach(ctx, contract.Reach{Node: locked + 1, Clipper: locked, Stuck: geometry.Screen, Towards: geometry.Bottom, Distance: 200})
		dismissal, dismissErr := experimenter.TryDismiss(ctx, cover, []contract.Input{contract.EscapeInput})
		return cmp.Or(reachErr, dismissErr,
			expect(len(stacks[0]) > 1 && stacks[0][0] == cover && stacks[0][1] == find(m.Tree, covered), "a bar lies over a button, and the nodes there are %v", stacks[0]),
			expect(m.Tree.Nodes[cover].Is(geometry.TakesInput), "a fixed bar is not flagged as taking input"),
			expect(progress.Moved <= geometry.Rounding, "input moved the content of a box with overflow: hidden by %g", progress.Moved),
			expect(dismissal.By == "", "a bar that stays was dismissed by %s", dismissal.By))
	},
	contract.Readiness: func(ctx context.Context, s *subject, _ *contract.Measurement) error {
		return s.withSession(ctx, contract.Target{Location: s.page.url + "late"}, func(_ contract.Session, tree *geometry.Tree) error {
			return expect(find(tree, late) > 0, "what a timer adds after a second was not waited for")
		})
	},
	contract.Sampling: func(ctx context.Context, s *subject, m *contract.Measurement) error {
		if len(m.Animations) != 1 {
			return fmt.Errorf("it lists %d animations, and the sample has one", len(m.Animations))
		}
		sample := contract.Take{Animations: []int{0}, Times: []float64{500}, Nodes: []geometry.NodeID{find(m.Tree, ornament)}}
		frames, err := s.session.(contract.Sampler).Sample(ctx, []contract.Take{sample})
		if err != nil {
			return err
		}
		left := frames[0][0].Nodes[0].Box[geometry.X].Lo
		return expect(math.Abs(left-60) <= geometry.Rounding, "half way from 10 to 110, a shape lies at %g", left)
	},
	contract.Surveys: func(ctx context.Context, s *subject, _ *contract.Measurement) error {
		survey, err := s.session.(contract.Surveyor).Survey(ctx)
		return cmp.Or(err, expect(slices.Contains(survey.Links, s.page.url+"next") && len(survey.Openers) == 1 && slices.Contains(survey.Breakpoints, 700),
			"a page with a link, an opener and a breakpoint at 700 has the survey %+v", survey))
	},
	contract.StepsTaken: func(ctx context.Context, s *subject, _ *contract.Measurement) error {
		target := contract.Target{Location: s.page.url, Steps: []contract.Step{{Action: contract.Click, Selector: "#open", Label: "a step"}}}
		return s.withSession(ctx, target, func(_ contract.Session, tree *geometry.Tree) error {
			return expect(find(tree, opened) > 0, "a click opened nothing")
		})
	},
	contract.Logins: func(ctx context.Context, s *subject, _ *contract.Measurement) error {
		target := contract.Target{Location: s.page.url, Credentials: contract.Credentials{Cookies: []contract.Cookie{{Name: "member", Value: "yes"}}}}
		return s.withSession(ctx, target, func(session contract.Session, tree *geometry.Tree) error {
			if find(tree, member) == 0 {
				return errors.New("the cookie did not reach the server")
			}
			_, credentials, err := session.(contract.Keeper).Keep(ctx)
			return cmp.Or(err, expect(len(credentials.Cookies) == 1, "it returns %d cookies, and was given one", len(credentials.Cookies)))
		})
	},
	contract.Databases: func(ctx context.Context, s *subject, _ *contract.Measurement) error {
		const saved = `[{"name": "login", "version": 1, "stores": [{"name": "users", "records": [{"key": "current", "value": "member"}]}]}]`
		target := contract.Target{Location: s.page.url, Credentials: contract.Credentials{IndexedDB: saved}}
		return s.withSession(ctx, target, func(session contract.Session, _ *geometry.Tree) error {
			keeper, keeps := session.(contract.Keeper)
			if !keeps {
				return errors.New("it needs the capability logins too")
			}
			_, credentials, err := keeper.Keep(ctx)
			return cmp.Or(err, expect(strings.Contains(credentials.IndexedDB, `"member"`), "it returns the databases %q, and was given %q", credentials.IndexedDB, saved))
		})
	},
}

func (s *subject) inspectButton(ctx context.Context, m *contract.Measurement, properties []string) (contract.Detail, error) {
	details, err := s.session.(contract.Inspector).Inspect(ctx, []geometry.NodeID{find(m.Tree, sampleButton.Width())}, properties)
	if err != nil {
		return contract.Detail{}, err
	}
	return details[0], nil
}

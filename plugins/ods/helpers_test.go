package ods_test

import (
	"context"
	"encoding/json"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins/ods"
	"github.com/koder-dev/koder-audit/plugins/ods/terminal"
	"github.com/koder-dev/koder-audit/plugins/ods/web"
)

// The tests share one browser.
var renderers = map[string]ods.Renderer{"terminal": terminal.New(), "web": web.New()}

func TestMain(m *testing.M) {
	defer renderers["web"].Close()
	m.Run()
}

type user struct {
	*testing.T
	ods.Renderer
	ctx  context.Context
	info contract.Info
}

func onBoth(t *testing.T, test func(user)) {
	t.Helper()
	for name, renderer := range renderers {
		t.Run(name, func(t *testing.T) {
			u := user{T: t, Renderer: renderer, ctx: t.Context()}
			u.info = get(renderer.Start(u.ctx, contract.Settings{}))(u)
			u.must(u.SetClock(u.ctx, time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)))
			defer func() { u.must(u.Unmount(u.ctx)) }()
			test(u)
		})
	}
}

func (u user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func get[T any](value T, err error) func(user) T {
	return func(u user) T {
		u.Helper()
		u.must(err)
		return value
	}
}

func (u user) equal(want, got any) {
	u.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		u.Errorf("(-want +got):\n%s", diff)
	}
}

func (u user) refused(err error, want string) {
	u.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		u.Errorf("got the error %v, want one with %q", err, want)
	}
}

const boatyard = "testdata/boatyard.json"

func (u user) mount(path string) json.RawMessage {
	u.Helper()
	text := get(os.ReadFile(path))(u)
	u.must(u.Mount(u.ctx, text))
	return text
}

// logInAsAdmin reports false for an app without users.
func (u user) logInAsAdmin() bool {
	u.Helper()
	get(u.RegisterUser(u.ctx, contract.Account{Email: "admin@example.com", Password: "tide", Role: "admin"}))(u)
	return get(u.Login(u.ctx, "admin@example.com", "tide"))(u)
}

func (u user) open() (contract.Session, []matrix.Viewport) {
	u.Helper()
	session := get(u.Open(u.ctx, contract.Target{Location: contract.MountedApp}))(u)
	screener, own := session.(contract.Screener)
	if !own {
		return session, matrix.Viewports()
	}
	var rows []matrix.Viewport
	for _, screen := range get(screener.Screens(u.ctx))(u) {
		rows = append(rows, screen.Viewport)
	}
	return session, rows
}

// components lists the marked nodes that take up room.
func components(tree *geometry.Tree) (indexes []int) {
	for _, mark := range tree.Marks {
		if mark.Kind == geometry.MarkComponent && !tree.Nodes[mark.Node].Box.Empty() {
			index, _ := strconv.Atoi(mark.Value)
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// audit allows no finding and no gap, in any cell of any row.
func (u user) audit() {
	u.Helper()
	page, visible := get(u.CurrentPage(u.ctx))(u), 0
	for _, snapshot := range get(u.PageContent(u.ctx))(u) {
		if snapshot.IsVisible() {
			visible++
		}
	}
	session, rows := u.open()
	defer func() { u.must(session.Close(u.ctx)) }()
	judge := audits.NewJudge(u.info, session, audits.Options{})
	for _, row := range rows {
		for _, cell := range matrix.Plan(row, matrix.Categories()) {
			if wanted, _ := judge.Wants(cell); !wanted {
				continue
			}
			measurement := get(session.Measure(u.ctx, cell))(u)
			u.must(measurement.Tree.Validate())
			verdict, drawn := get(judge.Cell(u.ctx, cell, measurement))(u), components(measurement.Tree)
			if !verdict.Judged || len(verdict.Findings)+len(verdict.Gaps)+len(measurement.Notices) > 0 || len(drawn) != visible {
				u.Fatalf("page %s at %s: drew %v of %d components: %+v %+v", page.ID, cell, drawn, visible, verdict, measurement.Notices)
			}
		}
	}
}

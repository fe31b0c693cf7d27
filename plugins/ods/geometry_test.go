package ods_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/matrix"
)

// appsVariable names further specs to audit, as a pattern of file names.
const appsVariable = "KODER_ODS_APPS"

func TestEveryPageOfAnAppPassesTheAudit(t *testing.T) {
	paths := []string{boatyard}
	if pattern := os.Getenv(appsVariable); pattern != "" {
		if paths, _ = filepath.Glob(pattern); len(paths) == 0 {
			t.Fatalf("%s matches no file", appsVariable)
		}
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			onBoth(t, func(u user) {
				var app struct {
					Menu []struct{ Label, MapsTo string }
				}
				u.must(json.Unmarshal(bytes.TrimPrefix(u.mount(path), []byte("\ufeff")), &app))
				u.audit()
				u.logInAsAdmin()
				for _, item := range app.Menu {
					u.must(u.ClickMenuItem(u.ctx, item.Label))
					u.equal(item.MapsTo, get(u.CurrentPage(u.ctx))(u).ID)
					u.audit()
					for _, snapshot := range get(u.PageContent(u.ctx))(u) {
						if set, is := snapshot.(contract.TabsSnapshot); is && set.Visible {
							for _, tab := range set.Tabs[1:] {
								u.must(u.ClickTab(u.ctx, tab.Label))
								u.audit()
							}
						}
					}
				}
			})
		})
	}
}

func TestAKeptSessionMeasuresWhatAFreshOneDoes(t *testing.T) {
	onBoth(t, func(u user) {
		u.mount(boatyard)
		kept, rows := u.open()
		defer kept.Close(u.ctx)
		fresh := get(u.Open(u.ctx, contract.Target{Location: contract.MountedApp, Fresh: true}))(u)
		defer fresh.Close(u.ctx)
		u.logInAsAdmin()
		cells := matrix.Plan(rows[0], matrix.Categories())
		for _, label := range []string{"Jobs", "Figures", "Board"} {
			u.must(u.ClickMenuItem(u.ctx, label))
			// Each page begins in the cell where the last one ended.
			slices.Reverse(cells)
			for _, cell := range cells {
				want, got := get(fresh.Measure(u.ctx, cell))(u), get(kept.Measure(u.ctx, cell))(u)
				if diff := cmp.Diff(want, got); diff != "" {
					u.Fatalf("%s at %s (-fresh +kept):\n%s", label, cell, diff)
				}
			}
		}
	})
}

func TestASessionFollowsTheAppAndLeavesItAlone(t *testing.T) {
	onBoth(t, func(u user) {
		u.mount(boatyard)
		session, rows := u.open()
		defer session.Close(u.ctx)
		cell := matrix.Plan(rows[0], matrix.Categories())[0]
		// The component at 1 is of an unknown kind, and the one at 2 is hidden.
		u.equal([]int{0, 3, 4, 5}, components(get(session.Measure(u.ctx, cell))(u).Tree))
		u.must(u.FillField(u.ctx, "rush", true, ""))
		before := get(u.PageContent(u.ctx))(u)
		u.equal([]int{0, 2, 3, 4, 5}, components(get(session.Measure(u.ctx, cell))(u).Tree))
		u.equal(before, get(u.PageContent(u.ctx))(u))

		u.must(u.Unmount(u.ctx))
		_, err := session.Measure(u.ctx, cell)
		u.refused(err, "no app is mounted")
		_, err = u.Open(u.ctx, contract.Target{Location: "index.html"})
		u.refused(err, contract.MountedApp)
	})
}

package readiness_test

import (
	"testing"

	"github.com/koder-dev/koder-audit/audits/internal/audittest"
	"github.com/koder-dev/koder-audit/audits/internal/readiness"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func TestSkeletonsFromFivePercentOfTheScreenLeaveAPageUndecided(t *testing.T) {
	for height, want := range map[float64]int{39: 0, 40: 1} {
		page := audittest.NewPage(0)
		page.Add(geometry.Root, 0, 0, 200, 30, geometry.Text)
		page.Add(geometry.Root, 0, 50, 360, height, geometry.Placeholder)
		view, _ := page.Open(t)
		if result := readiness.Check(view); len(result.Undecided) != want || !result.HasContent || result.Failure != "" {
			t.Errorf("with a skeleton %g px high, got %+v", height, result)
		}
	}
}

func TestABlankPageFailsIfItsCauseIsKnown(t *testing.T) {
	page := audittest.NewPage(0)
	view, _ := page.Open(t)
	if result := readiness.Check(view); result.HasContent || len(result.Undecided) != 1 || result.Failure != "" {
		t.Errorf("got %+v", result)
	}
	page.Measurement.Notices = []contract.Notice{{Kind: contract.ScriptError, Detail: "TypeError"}, {Kind: contract.RequestFailed, Subject: "/api", Detail: "HTTP 500"}}
	if got, want := readiness.Check(view).Failure, `it is blank, because the request for /api failed (HTTP 500), and a script threw "TypeError"`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

package probe_test

import (
	"testing"

	"github.com/koder-dev/koder-audit/audits/internal/audittest"
	"github.com/koder-dev/koder-audit/audits/internal/probe"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func TestEachQuestionIsAskedOnceAndOnlyOfARendererThatCanAnswer(t *testing.T) {
	page := audittest.NewPage(100)
	box := page.Mark(page.Add(geometry.Root, 0, 0, 10, 10, 0), geometry.MarkName, "logo")
	_, unable := page.Open(t)
	if name, result := unable.Selector(box), unable.TryScroll(geometry.Root, geometry.Bottom); name != "logo" || result != contract.Untried || page.Session.Calls != 0 {
		t.Errorf("got %q and %v after %d calls", name, result, page.Session.Calls)
	}
	_, able := page.Open(t, contract.Inspection, contract.RealInput)
	for range 2 {
		if name, result := able.Selector(box), able.TryScroll(geometry.Root, geometry.Bottom); name != "#1" || result != contract.Moved || page.Session.Calls != 2 {
			t.Errorf("got %q and %v after %d calls", name, result, page.Session.Calls)
		}
	}
}

func TestADeclaredProbeNeedsItsCapabilityAndKeepsTheFirstError(t *testing.T) {
	_, prober := audittest.NewPage(0).Open(t, "echo")
	if _, answered := probe.Ask(prober, contract.Probe[int, int]{Name: "echo", Needs: "other"}, 7); answered {
		t.Error("a renderer without the capability was asked")
	}
	echo := contract.Probe[int, int]{Name: "echo", Needs: "echo"}
	if answer, answered := probe.Ask(prober, echo, 7); answer != 7 || !answered || prober.Err() != nil {
		t.Errorf("got %d, %v, %v", answer, answered, prober.Err())
	}
	probe.Ask(prober, contract.Probe[int, string]{Name: "echo", Needs: "echo"}, 7)
	if _, answered := probe.Ask(prober, echo, 7); answered || prober.Err() == nil {
		t.Error("questions went on after an answer that was not valid")
	}
}

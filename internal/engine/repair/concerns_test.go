package repair

import (
	"fmt"
	"testing"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/report/growthtest"
)

func TestAFindingIsAddedIfItIsNewOrWorse(t *testing.T) {
	on := func(selector, kind string) contract.Detail { return contract.Detail{Selector: selector, Kind: kind} }
	before := concernsOf(audits.Verdict{Findings: []audits.Finding{
		{Rule: "a", Severity: audits.Warning, Amount: 10, Element: on("#first", ""), Related: []contract.Detail{on("#peer", ""), on("#clipper", "")}, Alike: 1},
		{Rule: "b", Severity: audits.Warning, MayBeIntentional: true, Element: on("#slide", "li"), Related: []contract.Detail{on("#track", "")}},
	}})
	for name, c := range map[string]struct {
		later   audits.Finding
		isAdded bool
	}{
		"on a peer":              {audits.Finding{Rule: "a", Severity: audits.Warning, Amount: 12, Element: on("#peer", "")}, false},
		"on a related element":   {audits.Finding{Rule: "a", Severity: audits.Warning, Element: on("#clipper", "")}, true},
		"of another rule":        {audits.Finding{Rule: "c", Severity: audits.Warning, Element: on("#first", "")}, true},
		"larger":                 {audits.Finding{Rule: "a", Severity: audits.Warning, Amount: 20, Element: on("#first", "")}, true},
		"an error":               {audits.Finding{Rule: "a", Severity: audits.Error, Element: on("#first", "")}, true},
		"a doubt of that kind":   {audits.Finding{Rule: "b", MayBeIntentional: true, Element: on("#other", "li")}, false},
		"a doubt that touches":   {audits.Finding{Rule: "b", MayBeIntentional: true, Element: on("#track", "ul")}, false},
		"certain, and that kind": {audits.Finding{Rule: "b", Element: on("#other", "li")}, true},
	} {
		if got := len(before.added([]audits.Finding{c.later})) > 0; got != c.isAdded {
			t.Errorf("%s: added is %v", name, got)
		}
	}
}

func BenchmarkComparing5000Findings(b *testing.B) {
	growthtest.Benchmark(b, 5000, func(size int) func() {
		var verdict audits.Verdict
		for i := range size {
			verdict.Findings = append(verdict.Findings, audits.Finding{Rule: "a", Severity: audits.Error, Element: contract.Detail{Selector: fmt.Sprint("#b", i)}})
		}
		return func() { concernsOf(verdict).added(verdict.Findings) }
	})
}

package repair

import (
	"slices"
	"testing"
	"time"

	"github.com/koder-dev/koder-audit/internal/report"
)

func TestAPageThatIsBrokenThroughoutGetsLessTime(t *testing.T) {
	page := Page{Budget: time.Minute}
	for category, most := range map[string]int{"A": 50, "F": 25} {
		findings := slices.Repeat([]*reported{{Finding: &report.Finding{Category: category}}}, most+1)
		if few, many := page.timeFor(findings[:most]), page.timeFor(findings); few != 3*time.Minute || many != 10*time.Second {
			t.Errorf("got %s for %d findings of %s, and %s for one more", few, most, category, many)
		}
	}
}

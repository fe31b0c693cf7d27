package repair

import (
	"testing"
	"time"
)

func TestAPageThatIsBrokenThroughoutGetsLessTime(t *testing.T) {
	page := Page{Budget: time.Minute}
	if few, many := page.timeFor(50), page.timeFor(51); few != 3*time.Minute || many != 10*time.Second {
		t.Errorf("got %s for 50 findings, and %s for 51", few, many)
	}
}

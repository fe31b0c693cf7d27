package cli_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli"
)

func TestAShortRunLogsNoProgress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		meter := cli.NewProgress(&log, "tool")
		meter.Begin("auditing", 1)
		time.Sleep(9 * time.Second)
		meter.Advance()
		meter.Close()
		time.Sleep(time.Minute)
		if log.Len() > 0 {
			t.Errorf("logged %q", log.String())
		}
	})
}

func TestALongRunLogsEachPhaseEvenWhileNothingEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		meter := cli.NewProgress(&log, "tool")
		meter.Begin("finding pages", 0)
		time.Sleep(11 * time.Second)
		meter.Advance()
		time.Sleep(10 * time.Second)
		meter.Begin("auditing", 2)
		meter.Advance()
		time.Sleep(27 * time.Second)
		meter.Begin("trying fixes", 3)
		time.Sleep(3 * time.Second)
		meter.Close()
		want := `tool: finding pages (10s so far)
tool: finding pages: 1 done (20s so far)
tool: auditing: 1 of 2 done (30s so far)
tool: auditing: 1 of 2 done (40s so far)
tool: trying fixes: 0 of 3 done (50s so far)
`
		if diff := cmp.Diff(want, log.String()); diff != "" {
			t.Error(diff)
		}
	})
}

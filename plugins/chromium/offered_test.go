package chromium

import "testing"

func TestOnlyAVersionBeforeTheOldestIsTooOld(t *testing.T) {
	for agent, want := range map[string]bool{"HeadlessChrome/119.0.6045.0": true, "Chrome/126.0.0.0 Safari/537.36 Edg/126.0": false, "a custom agent": false} {
		if got := tooOld(agent); (got != "") != want {
			t.Errorf("%s: %q", agent, got)
		}
	}
}

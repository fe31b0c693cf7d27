package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func TestABuildIsGivenLongerThanASaveButNotForever(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var b burst
		for i, want := range []time.Duration{savePause, savePause, savePause, buildPause} {
			if got := b.add(fmt.Sprint(i), Content); got != want {
				t.Errorf("after file %d, the pause is %s", i+1, got)
			}
		}
		time.Sleep(maxBurst)
		if pause := b.add("0", Content); pause != 0 || b.mayGoOn(true) {
			t.Errorf("an endless burst goes on, with a pause of %s", pause)
		}
	})
}

func TestABurstThatHasOnlyDeletedWaitsForTheBuild(t *testing.T) {
	dist := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		var b burst
		b.add(dist, Content)
		b.add(filepath.Join(dist, "old.js"), Content)
		if time.Sleep(buildPause); !b.mayGoOn(false) {
			t.Error("it ended with an empty folder")
		}
		if time.Sleep(cleanPause); b.mayGoOn(false) {
			t.Error("a deletion never ends")
		}
		b.add(dist, Content)
		if err := os.WriteFile(filepath.Join(dist, "new.js"), nil, 0o644); err != nil || b.mayGoOn(false) {
			t.Errorf("it goes on after the build has written (%v)", err)
		}
	})
}

package cli

import (
	"os"
	"runtime/debug"
)

// garbagePercent is how far the heap may grow beyond what is in use. Each layout of a large page leaves megabytes of
// garbage, and collecting it sooner costs little beside the browser's work.
const garbagePercent = 40

// limitGarbage leaves the choice to a user who has set GOGC.
func limitGarbage() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(garbagePercent)
	}
}

package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The heap may grow beyond what is in use by this share of it, or by this many bytes if that is more. Each layout of a
// large page leaves megabytes of garbage, while a small heap would be collected all the time.
const (
	garbagePercent = 40
	garbageBytes   = 12 << 20
	// smallestHeap is the least that Go's collector reckons with.
	smallestHeap = 4 << 20
)

// limitGarbage leaves the choice to a user who has set GOGC.
func limitGarbage() {
	if os.Getenv("GOGC") == "" {
		tuneCollector(struct{}{})
	}
}

// tuneCollector runs again after each collection, which finds the object that it leaves behind.
func tuneCollector(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(garbagePercent, int(100*garbageBytes/max(live[0].Value.Uint64(), smallestHeap))))
	runtime.AddCleanup(new(*int), tuneCollector, struct{}{})
}

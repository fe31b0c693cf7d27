// Package growthtest measures how the time of some work grows with its input.
package growthtest

import (
	"testing"
	"time"
)

// Benchmark times the work that prepare gives for a size, and reports how many times longer it took than that for a
// tenth of the size.
func Benchmark(b *testing.B, size int, prepare func(size int) (work func())) {
	large, small := prepare(size), prepare(size/10)
	var smallTime time.Duration
	for b.Loop() {
		large()
		b.StopTimer()
		start := time.Now()
		small()
		smallTime += time.Since(start)
		b.StartTimer()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(smallTime), "x-a-tenth")
}

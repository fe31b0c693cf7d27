package textfile_test

import (
	"testing"

	"github.com/koder-dev/koder-audit/internal/store/textfile"
)

func TestEveryLineEndCountsOnce(t *testing.T) {
	text := []byte("a\rb\r\nc\nd")
	for offset, want := range []int{1, 1, 2, 2, 2, 3, 3, 4, 4, 4} {
		if got := textfile.LineAt(text, offset); got != want {
			t.Errorf("byte %d is on line %d, not %d", offset, want, got)
		}
	}
}

package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

const (
	// A lock is held only while files are read and written, never during an audit.
	lockTimeout = 30 * time.Second
	lockRetry   = 10 * time.Millisecond
)

// WithLock calls change while no other run is changing the file or folder at path. The system frees the lock of a run
// that is killed.
func WithLock(path string, change func() error) error {
	name := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock")
	lock, err := acquire(name)
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("another run has been updating %s for %s: run this again when it has ended", path, lockTimeout)
	} else if err != nil {
		return cannotWrite(path, err)
	}
	defer func() {
		// Windows cannot delete an open file. Elsewhere, the next run must not get the lock before it is deleted.
		if runtime.GOOS == "windows" {
			_ = lock.Close()
		}
		_ = os.Remove(name)
		_ = lock.Close()
	}()
	return change()
}

func acquire(name string) (*flock.Flock, error) {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	for {
		lock := flock.New(name, flock.SetPermissions(0o644))
		if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
			return nil, err
		}
		// The run before may have deleted the file between our opening and locking it.
		held, _ := lock.Stat()
		if named, err := os.Stat(name); err == nil && os.SameFile(held, named) {
			return lock, nil
		}
		_ = lock.Close()
	}
}

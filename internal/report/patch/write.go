package patch

import (
	"errors"
	"io/fs"
	"os"

	"github.com/moby/sys/atomicwriter"
)

// Write replaces the file atomically, and keeps its mode. It refuses a file that has changed since it was read.
func (f File) Write() error { return replaceFile(f.Path, f.Before, f.After) }

// Restore undoes Write. It refuses a file that has changed since.
func (f File) Restore() error { return replaceFile(f.Path, f.After, f.Before) }

func replaceFile(path, expected, content string) error {
	present, err := os.ReadFile(path)
	if err != nil {
		return withoutPath(err)
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return withoutPath(err)
	case string(present) != expected:
		return errors.New("something else has changed the file meanwhile")
	// A rename would replace it all the same.
	case info.Mode().Perm()&0o200 == 0:
		return errors.New("the file is read-only")
	}
	return withoutPath(atomicwriter.WriteFile(path, []byte(content), info.Mode()))
}

// withoutPath leaves out the name of a temporary file, which means nothing to the user.
func withoutPath(err error) error {
	if cause := (*fs.PathError)(nil); errors.As(err, &cause) {
		return cause.Err
	}
	return err
}

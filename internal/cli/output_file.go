package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

func isStdout(path string) bool { return path == "" || path == "-" }

// checkOutput refuses a destination that Emit could not write.
func checkOutput(path string) error {
	if isStdout(path) {
		return nil
	}
	file, mode := destination(path)
	switch {
	case mode.IsDir():
		return outputError(path, errors.New("it is a folder"))
	case !mode.IsRegular():
		return nil
	}
	// A writer that is closed unused leaves the destination as it was.
	trial, err := atomicwriter.New(file, mode)
	if err == nil {
		err = trial.Close()
	}
	return outputError(path, err)
}

// destination follows links and keeps an existing file's permissions, as writing in place would.
func destination(path string) (file string, mode fs.FileMode) {
	info, err := os.Stat(path)
	if err != nil {
		return path, 0o644
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil && info.Mode().IsRegular() {
		path = resolved
	}
	return path, info.Mode()
}

func replaceFile(path string, content []byte) error {
	file, mode := destination(path)
	if !mode.IsRegular() {
		// A pipe or a device such as /dev/null must be written to, not replaced.
		return os.WriteFile(file, content, mode.Perm())
	}
	return atomicwriter.WriteFile(file, content, mode)
}

func outputError(path string, err error) error {
	if err == nil {
		return nil
	}
	// The path in such an error is that of a temporary file, which the user never named.
	if cause := (*fs.PathError)(nil); errors.As(err, &cause) {
		err = cause.Err
	}
	return fmt.Errorf("cannot write the report to %s: %w; name a file in a folder that you can write to", path, err)
}

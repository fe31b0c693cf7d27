package report

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
	"golang.org/x/term"
)

// Emit ends a run. It writes the report to outputFile, or to stdout when that is empty or "-", and each failure as
// one line on stderr.
func (r *Report) Emit(stdout, stderr io.Writer, format Format, outputFile string) error {
	err := r.deliver(stdout, format, outputFile)
	for _, failure := range r.Failures {
		r.tell(stderr, failure.line())
	}
	return err
}

func (r *Report) tell(stderr io.Writer, line string) {
	if r.Tool != "" {
		line = r.Tool + ": " + line
	}
	// Nothing is left to tell when standard error itself fails; the exit code still does.
	_, _ = fmt.Fprintln(stderr, withoutCommands(Plain(line)))
}

func (r *Report) deliver(stdout io.Writer, format Format, outputFile string) error {
	if isStdout(outputFile) {
		if format == Text {
			// The failures follow on standard error, which is usually the same screen.
			return r.writeText(stdout, wantsColour(stdout), false)
		}
		return r.Write(stdout, format, false)
	}
	var content bytes.Buffer
	if err := r.Write(&content, format, false); err != nil {
		return err
	}
	return outputError(outputFile, replaceFile(outputFile, content.Bytes()))
}

func isStdout(path string) bool { return path == "" || path == "-" }

func wantsColour(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// CheckOutput refuses a destination that Emit could not write, so that the mistake is told before the run.
func CheckOutput(path string) error {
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

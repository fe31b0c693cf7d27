// Package textfile reads the files that users write.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read gives a file's text, decoded as its byte order mark says. The limit is in bytes. An error names the cause and
// the fix, and leaves the path to the caller.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(err)
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() > limit {
		return nil, tooLarge(limit)
	}
	// A pipe has no size to ask for.
	limited := &io.LimitedReader{R: file, N: limit + 1}
	text, err := io.ReadAll(transform.NewReader(limited, unicode.BOMOverride(transform.Nop)))
	switch {
	case err != nil:
		return nil, unreadable(err)
	case limited.N == 0:
		return nil, tooLarge(limit)
	}
	return text, nil
}

// ReadRegular is Read, but refuses a device or a pipe, which might never end.
func ReadRegular(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a file: check the path")
	}
	return Read(path, limit)
}

func unreadable(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w: check the file's permissions", err)
	}
	return fmt.Errorf("%w: check the path", err)
}

func tooLarge(limit int64) error {
	size := fmt.Sprintf("%d MiB", limit>>20)
	if limit < 1<<20 {
		size = fmt.Sprintf("%d KiB", limit>>10)
	}
	return fmt.Errorf("it is larger than the limit of %s: check that it is the right file", size)
}

// LineAt gives the line of a byte, from 1. LF, CRLF and a lone CR each end a line.
func LineAt(text []byte, offset int) int {
	before := text[:min(max(offset, 0), len(text))]
	line := 1 + bytes.Count(before, []byte("\n")) + bytes.Count(before, []byte("\r")) - bytes.Count(before, []byte("\r\n"))
	if bytes.HasSuffix(before, []byte("\r")) && bytes.HasPrefix(text[len(before):], []byte("\n")) {
		line--
	}
	return line
}

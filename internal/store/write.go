// Package store reads and writes the JSON files that teams commit: versioned, and with one item to a line so that
// their diffs can be read.
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/moby/sys/atomicwriter"
)

// Line is a value as one line of JSON. The value's numbers must be finite.
func Line(value any) []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return bytes.TrimSpace(line.Bytes())
}

// AsStored is a text as it reads back from a file: JSON has U+FFFD for each byte that is not UTF-8.
func AsStored(text string) string { return string([]rune(text)) }

// List is a field for Object that holds the items. It is nil when there are none.
func List[T any](name string, items []T) []byte {
	lines := make([][]byte, len(items))
	for i, item := range items {
		lines[i] = Line(item)
	}
	return Lines(name, lines)
}

// Lines is List for items that are JSON already.
func Lines(name string, lines [][]byte) []byte {
	if len(lines) == 0 {
		return nil
	}
	return fmt.Appendf(nil, "%q:[\n%s\n]", name, bytes.Join(lines, []byte(",\n")))
}

// Object has the fields of heading, which must have some, on its first line, and then the lists.
func Object(heading any, lists ...[]byte) []byte {
	object := bytes.TrimSuffix(Line(heading), []byte("}"))
	for _, list := range lists {
		if list != nil {
			object = append(append(object, ",\n"...), list...)
		}
	}
	return append(object, '}')
}

var (
	safeName     = regexp.MustCompile(`^[a-z0-9]([a-z0-9._-]{0,78}[a-z0-9])?$`)
	windowsName  = regexp.MustCompile(`^(con|prn|aux|nul|com\d|lpt\d)(\.|$)`)
	unsafePieces = regexp.MustCompile(`^https?://|[^a-z0-9._]+`)
)

const maxStemLength = 60

// Name is a file name for a target or a state, the same on every system and different for each. A name that is not safe as
// it is gets a digest after an "@".
func Name(text string) string {
	text = strings.TrimPrefix(filepath.ToSlash(text), "./")
	if safeName.MatchString(text) && !windowsName.MatchString(text) {
		return text
	}
	stem := unsafePieces.ReplaceAllString(strings.ToLower(text), "-")
	stem = strings.Trim(stem[max(0, len(stem)-maxStemLength):], "-._")
	if stem == "" || windowsName.MatchString(stem) {
		stem = "_" + stem
	}
	digest := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%s@%x", stem, digest[:6])
}

// Write replaces a file atomically, making its folder if need be. A file that has the content already is left alone.
func Write(path string, content []byte) error {
	holdsContent := func() bool {
		present, err := os.ReadFile(path)
		return err == nil && bytes.Equal(present, content)
	}
	if holdsContent() {
		return nil
	}
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		err = atomicwriter.WriteFile(path, content, 0o644)
	}
	// Windows refuses to replace a file that another worker is just writing or reading.
	if err == nil || holdsContent() {
		return nil
	}
	return cannotWrite(path, err)
}

func cannotWrite(path string, err error) error {
	if cause := (*fs.PathError)(nil); errors.As(err, &cause) {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w; choose a folder that you can write to", path, err)
}

package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/koder-dev/koder-audit/internal/store/textfile"
)

// CorruptError means that a file's content is invalid. The caller adds how to fix it.
type CorruptError struct{ cause string }

func (d *CorruptError) Error() string { return d.cause }

// Read decodes a file that has a "version" up to the newest, and no field that value lacks. Its errors do not
// repeat the path.
func Read(path string, newest, limitMiB int, value any) error {
	text, err := textfile.ReadRegular(path, int64(limitMiB)<<20)
	if err != nil {
		return err
	}
	var heading struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal(text, &heading); err != nil {
		return describeCorruption(text, err)
	}
	switch {
	case heading.Version > newest:
		return fmt.Errorf("its format is version %d, and this program reads up to %d: upgrade koder-overflow-audit", heading.Version, newest)
	case heading.Version < 1:
		return &CorruptError{`it has no "version"`}
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(value); err != nil {
		return describeCorruption(text, err)
	}
	return nil
}

func describeCorruption(text []byte, err error) error {
	line := func(offset int64) int { return textfile.LineAt(text, int(offset)) }
	if len(bytes.TrimSpace(text)) == 0 {
		return &CorruptError{"it is empty"}
	}
	if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
		if int(syntax.Offset) >= len(text) {
			return &CorruptError{fmt.Sprintf("it is cut short at line %d", line(syntax.Offset))}
		}
		return &CorruptError{fmt.Sprintf("line %d is not JSON (%s)", line(syntax.Offset), syntax)}
	}
	if mismatch := (*json.UnmarshalTypeError)(nil); errors.As(err, &mismatch) {
		if mismatch.Field == "" {
			return &CorruptError{"it is not a JSON object"}
		}
		field := mismatch.Field[strings.LastIndexByte(mismatch.Field, '.')+1:]
		return &CorruptError{fmt.Sprintf("on line %d, %q cannot hold that %s", line(mismatch.Offset), field, mismatch.Value)}
	}
	return &CorruptError{strings.TrimPrefix(err.Error(), "json: ")}
}

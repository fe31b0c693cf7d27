package scenariofile

import (
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/koder-dev/koder-audit/internal/store/textfile"
)

const maxFileSize = 8 << 20

// Reader gives the text of a file.
type Reader func(path string) ([]byte, error)

// Disk reads the files that users write.
var Disk Reader = func(path string) ([]byte, error) { return textfile.Read(path, maxFileSize) }

// App reads an app's spec. An error leaves the path to the caller.
func (read Reader) App(path string) (json.RawMessage, error) {
	text, err := read(path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot be read: %w", err)
	case !utf8.Valid(text):
		return nil, errors.New("is not UTF-8: save it in that encoding")
	}
	var fields map[string]json.RawMessage
	err = json.Unmarshal(text, &fields)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("is not JSON, at line %d: %w", lineOf(text, syntax), err)
	} else if fields == nil {
		return nil, errors.New("is not an app: a spec is one JSON object, with appName, startPage and pages")
	}
	return text, nil
}

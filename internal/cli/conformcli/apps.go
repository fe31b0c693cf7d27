package conformcli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/koder-dev/koder-audit/internal/conformance"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/internal/store/textfile"
	"github.com/koder-dev/koder-audit/scenarios"
)

const maxSpecSize = 8 << 20

func readApps(files []string) (apps []scenarios.Scenario, unread []report.Failure) {
	for _, file := range files {
		spec, err := readSpec(file)
		if err != nil {
			unread = append(unread, report.Failure{Target: file, Message: err.Error()})
		} else {
			apps = append(apps, conformance.VisitAllPages(file, spec))
		}
	}
	return apps, unread
}

func readSpec(path string) (json.RawMessage, error) {
	text, err := textfile.Read(path, maxSpecSize)
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot be read: %w", err)
	case !utf8.Valid(text):
		return nil, errors.New("is not UTF-8: save it in that encoding")
	}
	var fields map[string]json.RawMessage
	err = json.Unmarshal(text, &fields)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("is not JSON, at line %d: %w", 1+bytes.Count(text[:max(0, syntax.Offset-1)], []byte("\n")), err)
	} else if fields == nil {
		return nil, errors.New("is not an app: a spec is one JSON object, with appName, startPage and pages")
	}
	return text, nil
}

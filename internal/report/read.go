package report

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read reads a JSON report. What is derived from its lists, such as fingerprints, is worked out anew when it is written.
func Read(from io.Reader) (*Report, error) {
	// PowerShell's > writes UTF-16.
	text, err := io.ReadAll(transform.NewReader(from, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	if err != nil {
		return nil, err
	}
	var r Report
	// A field of the wrong type does not stop the decoder, so a newer schema is still seen.
	err = json.Unmarshal(text, &r)
	switch {
	case r.Schema > Schema:
		return nil, fmt.Errorf("the report has schema %d, and this version reads only %d: upgrade the command", r.Schema, Schema)
	case err != nil:
		return nil, fmt.Errorf("it is not a whole JSON report (%w): write one with --format json", err)
	case r.Schema != Schema || r.Targets == nil || r.Findings == nil:
		return nil, errors.New("it is JSON, but not a report: write one with --format json")
	}
	return &r, nil
}

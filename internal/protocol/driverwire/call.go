// Package driverwire turns the methods of contract.Driver into JSON calls, and back. Every way to reach a driver
// goes through it, so all behave alike. docs/extending/driver.md describes the calls.
package driverwire

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/koder-dev/koder-audit/contract"
)

// Call makes one call. Params is nil when there are none.
type Call func(ctx context.Context, method string, params json.RawMessage) (json.RawMessage, error)

// The kinds of error that do not come from the app, besides errors.ErrUnsupported, contract.ErrCrashed and a context's.
var (
	// ErrBroken marks a panic, or a reply that cannot be read.
	ErrBroken = errors.New("the driver is broken")
	// ErrParams marks a request that cannot be read.
	ErrParams = errors.New("invalid params")
)

// IsRefusal reports whether a working driver has declined the call.
func IsRefusal(err error) bool {
	for _, other := range []error{ErrBroken, ErrParams, errors.ErrUnsupported, contract.ErrCrashed, context.DeadlineExceeded, context.Canceled} {
		if errors.Is(err, other) {
			return false
		}
	}
	return err != nil
}

// Errorf returns an error of one kind, whose message does not repeat the kind's.
func Errorf(kind error, format string, args ...any) error {
	return &kindError{fmt.Sprintf(format, args...), kind}
}

type kindError struct {
	message string
	kind    error
}

func (e *kindError) Error() string { return e.message }
func (e *kindError) Unwrap() error { return e.kind }

// encode writes a nil slice or map as an empty one, as the wire demands.
func encode(value any) (json.RawMessage, error) {
	return jsonv2.Marshal(value, jsonv2.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

type (
	noParams    struct{}
	mountParams struct {
		Spec json.RawMessage `json:"spec"`
	}
	fillParams struct {
		FieldName string `json:"fieldName"`
		Value     any    `json:"value"`
		FormID    string `json:"formId,omitzero"`
	}
	buttonParams struct {
		Label      string `json:"label"`
		Occurrence int    `json:"occurrence,omitzero"`
	}
	rowActionParams struct {
		DataSource  string `json:"dataSource"`
		RowID       string `json:"rowId"`
		ActionLabel string `json:"actionLabel"`
	}
	labelParams struct {
		Label string `json:"label"`
	}
	dragParams struct {
		DataSource string `json:"dataSource"`
		RowID      string `json:"rowId"`
		ToStatus   string `json:"toStatus"`
	}
	sourceParams struct {
		DataSource string `json:"dataSource"`
	}
	formParams struct {
		FormID string `json:"formId"`
	}
	loginParams struct {
		Email    string `json:"email"`
		Password string `json:"password"`
	}
	clockParams struct {
		ISOTimestamp string `json:"isoTimestamp"`
	}
	seedParams struct {
		Seed int64 `json:"seed"`
	}
)

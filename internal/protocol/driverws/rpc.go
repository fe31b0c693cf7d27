// Package driverws carries a driver's calls as JSON-RPC 2.0 over a WebSocket on the loopback interface.
package driverws

import (
	"context"
	"encoding/json"
	"errors"
	"net/netip"
	"strings"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

const (
	version    = "2.0"
	maxMessage = 32 << 20
)

type request struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params,omitempty"`
}

type response struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *rpcError       `json:"error,omitempty"`
}

type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

const (
	codeParse   = -32700
	codeRequest = -32600
	codeRefused = -32000
)

// kinds pairs codes with the errors that they represent. Any other code is the app's refusal.
var kinds = []struct {
	code int
	err  error
}{
	{-32001, contract.ErrCrashed},
	{-32002, context.DeadlineExceeded},
	{-32601, errors.ErrUnsupported},
	{-32602, driverwire.ErrParams},
	{-32603, driverwire.ErrBroken},
	{codeRequest, driverwire.ErrBroken},
	{codeParse, driverwire.ErrBroken},
}

func toWire(err error) *rpcError {
	for _, kind := range kinds {
		if errors.Is(err, kind.err) {
			return &rpcError{kind.code, err.Error()}
		}
	}
	return &rpcError{codeRefused, err.Error()}
}

func (e *rpcError) fromWire() error {
	for _, kind := range kinds {
		if e.Code == kind.code {
			return driverwire.Errorf(kind.err, "%s", e.Message)
		}
	}
	return errors.New(e.Message)
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

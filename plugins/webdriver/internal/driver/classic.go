package driver

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/koder-dev/koder-audit/contract"
)

// endSessionTimeout fits within the three seconds that a plugin has to shut down.
const endSessionTimeout = 2 * time.Second

// driverError is an error that the browser or its driver sent.
type driverError struct {
	Code    string `json:"error"`
	Message string `json:"message"`
}

func (e *driverError) Error() string {
	message, _, _ := strings.Cut(e.Message, "\n")
	return strings.TrimSuffix(e.Code+": "+message, ": ")
}

var errNoAnswer = errors.New("no WebDriver server answered")

// endpoint is a WebDriver server, or a session on one. Its errors name only the host, since the address may hold a key.
type endpoint struct{ address *url.URL }

func parseEndpoint(address string) (endpoint, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return endpoint{}, errors.New("the WebDriver server's address is not an HTTP URL: give --webdriver-url one such as http://localhost:4444")
	}
	return endpoint{parsed}, nil
}

func (e endpoint) do(ctx context.Context, method, path string, params, result any) error {
	var body io.Reader
	if params != nil {
		encoded, err := json.Marshal(params)
		if err != nil {
			return err
		}
		body = bytes.NewReader(encoded)
	}
	request, err := http.NewRequestWithContext(ctx, method, e.address.JoinPath(path).String(), body)
	if err != nil {
		return errNoAnswer
	}
	request.Header.Set("Content-Type", "application/json; charset=utf-8")
	response, err := http.DefaultClient.Do(request)
	if ctx.Err() != nil && err != nil {
		return ctx.Err()
	} else if err != nil {
		return fmt.Errorf("%w at %s", errNoAnswer, e.address.Host)
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	err = json.NewDecoder(response.Body).Decode(&answer)
	var driverErr driverError
	switch ok := response.StatusCode == http.StatusOK; {
	case ctx.Err() != nil:
		return ctx.Err()
	case !ok && json.Unmarshal(answer.Value, &driverErr) == nil && driverErr.Code != "":
		return &driverErr
	case !ok || err != nil || answer.Value == nil:
		return fmt.Errorf("%s answered HTTP %d, and not as a WebDriver server does", e.address.Host, response.StatusCode)
	case result == nil:
		return nil
	}
	return json.Unmarshal(answer.Value, result)
}

// command is do within a session, where no answer means that the browser has exited.
func (e endpoint) command(ctx context.Context, method, path string, params, result any) error {
	err := e.do(ctx, method, path, params, result)
	if driverErr := new(*driverError); errors.Is(err, errNoAnswer) || errors.As(err, driverErr) && (*driverErr).meansCrash() {
		return fmt.Errorf("%w: the browser ended (%w)", contract.ErrCrashed, err)
	}
	return err
}

// meansCrash includes an error with no message, which is WebKit's answer to the command during which it dies.
func (e *driverError) meansCrash() bool {
	return e.Code == "invalid session id" || e.Code == "unknown error" && e.Message == ""
}

// capabilities are those that the server granted to a new session.
type capabilities struct {
	BrowserVersion string
	// WebSocketURL is a string if the server speaks BiDi.
	WebSocketURL any
}

func (e endpoint) newSession(ctx context.Context, wanted object) (endpoint, capabilities, error) {
	var session struct {
		SessionID    string
		Capabilities capabilities
	}
	err := e.do(ctx, http.MethodPost, "session", object{"capabilities": object{"alwaysMatch": wanted}}, &session)
	if err == nil && session.SessionID == "" {
		err = fmt.Errorf("%s gave no session", e.address.Host)
	}
	return endpoint{e.address.JoinPath("session", url.PathEscape(session.SessionID))}, session.Capabilities, err
}

func (e endpoint) endSession() {
	ctx, cancel := context.WithTimeout(context.Background(), endSessionTimeout)
	defer cancel()
	_ = e.do(ctx, http.MethodDelete, "", nil, nil)
}

package conformance

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins/ods/terminal"
	"github.com/koder-dev/koder-audit/scenarios"
)

// mutation changes what a correct renderer does with the calls of one method.
type mutation struct {
	method string
	call   func(next forward, params object) (any, error)
}

// forward calls the correct renderer.
type forward func(method string, params object) (any, error)

func mutated(mutations ...mutation) contract.Driver {
	reference := driverwire.Dispatch(terminal.New())
	return driverwire.Call(func(ctx context.Context, method string, text json.RawMessage) (json.RawMessage, error) {
		at := slices.IndexFunc(mutations, func(each mutation) bool { return each.method == method })
		if at < 0 {
			return reference(ctx, method, text)
		}
		var params object
		_ = json.Unmarshal(text, &params)
		result, err := mutations[at].call(func(method string, params object) (result any, err error) {
			text, _ := json.Marshal(params)
			if text, err = reference(ctx, method, text); err == nil {
				err = json.Unmarshal(text, &result)
			}
			return result, err
		}, params)
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	}).Driver()
}

func walk(value any, visit func(object)) {
	switch value := value.(type) {
	case object:
		visit(value)
		for _, member := range value {
			walk(member, visit)
		}
	case []any:
		for _, element := range value {
			walk(element, visit)
		}
	}
}

// changingParams and changingReply visit every object within.
func changingParams(method string, change func(object)) mutation {
	return mutation{method, func(next forward, params object) (any, error) {
		walk(params, change)
		return next(method, params)
	}}
}

func changingReply(method string, change func(object)) mutation {
	return mutation{method, func(next forward, params object) (any, error) {
		result, err := next(method, params)
		walk(result, change)
		return result, err
	}}
}

// ignoring makes a renderer that takes no notice of one key of a spec.
func ignoring(key string) mutation { return changingParams("mount", func(o object) { delete(o, key) }) }

func answering(method string, result any, err error) mutation {
	return mutation{method, func(forward, object) (any, error) { return result, err }}
}

func replacing(key string, value any) func(object) {
	return func(o object) {
		if _, has := o[key]; has {
			o[key] = value
		}
	}
}

// misdrawing is a renderer that behaves well, and whose trees are changed.
type misdrawing struct {
	contract.Driver
	contract.Surface
	change func(*geometry.Tree)
}

func drawing(change func(*geometry.Tree)) contract.Driver {
	reference := terminal.New()
	return misdrawing{reference, reference, change}
}

func (m misdrawing) Open(ctx context.Context, target contract.Target) (contract.Session, error) {
	session, err := m.Surface.Open(ctx, target)
	return misdrawn{session, session.(contract.Screener), m.change}, err
}

type misdrawn struct {
	contract.Session
	contract.Screener
	change func(*geometry.Tree)
}

func (m misdrawn) Measure(ctx context.Context, cell matrix.Cell) (*contract.Measurement, error) {
	measurement, err := m.Session.Measure(ctx, cell)
	if err == nil {
		m.change(measurement.Tree)
	}
	return measurement, err
}

func named(t *testing.T, name string) scenarios.Scenario {
	t.Helper()
	all := scenarios.All()
	at := slices.IndexFunc(all, func(each scenarios.Scenario) bool { return each.Name == name })
	if at < 0 {
		t.Fatalf("there is no scenario %s", name)
	}
	return all[at]
}

func open(t *testing.T, driver contract.Driver, options Options) *Runner {
	t.Helper()
	options.Compared = true
	if options.Timeout == 0 {
		options.Timeout = 6 * DefaultTimeout
	}
	runner, err := Open(t.Context(), InProcess("tested", driver), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(runner.Close)
	return runner
}

func runOn(t *testing.T, driver contract.Driver, scenario scenarios.Scenario) Result {
	t.Helper()
	return open(t, driver, Options{}).Run(t.Context(), scenario)
}

func wantResult(t *testing.T, result Result, status Status, text string) {
	t.Helper()
	if account := strings.Join(result.Lines(), "\n"); result.Status != status || !strings.Contains(account, text) {
		t.Errorf("want %s with %q, got %s:\n%s", status, text, result.Status, account)
	}
}

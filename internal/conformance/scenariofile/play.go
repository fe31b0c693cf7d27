package scenariofile

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/protocol/driverwire"
)

// Mismatch is an observation that differs from what a step expects.
type Mismatch struct{ What, Expected, Actual string }

func (m *Mismatch) Error() string {
	return fmt.Sprintf("%s: expected %s, got %s", m.What, m.Expected, m.Actual)
}

// StepError is the failure of one step.
type StepError struct {
	// Number counts from 1.
	Number int
	Err    error
}

func (e *StepError) Error() string { return e.Err.Error() }
func (e *StepError) Unwrap() error { return e.Err }

type object = map[string]any

// player is one run of a scenario.
type player struct {
	ctx  context.Context
	call driverwire.Call
	// names are those of the app that is mounted.
	names *names
	matcher
}

// Play takes the steps on a driver that has mounted the scenario's app. It returns nil if all of them pass.
func (s *Scenario) Play(ctx context.Context, driver contract.Driver) *StepError {
	p := &player{ctx: ctx, call: driverwire.Dispatch(driver), matcher: matcher{variables: map[string]string{}}}
	for i, each := range s.steps {
		p.names = each.names
		err := p.take(each)
		if mismatch, ok := errors.AsType[*Mismatch](err); ok {
			mismatch.What = each.place + ": " + each.name + mismatch.What
			return &StepError{i + 1, mismatch}
		} else if err != nil {
			return &StepError{i + 1, fmt.Errorf("%s: %s: %w", each.place, each.name, err)}
		}
	}
	return nil
}

// stepTags has the tags of the steps whose method does not give theirs.
var stepTags = map[string][]contract.Tag{
	"reset": {contract.TagReset}, "clickTab": {contract.TagTabs, contract.TagClickTab}, "clickRowAction": {contract.TagRowActions}, "dragCard": {contract.TagKanban},
	"login": {contract.TagMultiUser}, "logout": {contract.TagMultiUser}, "expectUser": {contract.TagMultiUser},
	"registerUser": {contract.TagMultiUser, contract.TagSelfRegistration}, "loginAsNew": {contract.TagMultiUser, contract.TagSelfRegistration},
	"expectTheme": {contract.TagTheme}, "expectSummary": {contract.TagSummary}, "expectTabs": {contract.TagTabs},
	"expectDetail": {contract.TagDetail}, "expectKanban": {contract.TagKanban}, "expectKanbanView": {contract.TagKanban},
	"expectChart": {contract.TagChart}, "expectChartView": {contract.TagChart},
}

func (s step) tags() []contract.Tag {
	tags := append(slices.Clone(stepTags[s.name]), driverwire.TagOf(cmp.Or(observations[s.name].method, s.name)))
	if s.guard == "refused" {
		tags = append(tags, contract.TagRefusals)
	}
	return tags
}

// refusal is the driver's answer to input, which "try" and "refused" allow. A failure to prepare the input is not one.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

func (p *player) take(s step) error {
	err := p.perform(s)
	if _, refused := errors.AsType[refusal](err); refused && s.guard != "" {
		return nil
	} else if err == nil && s.guard == "refused" {
		return &Mismatch{", which the driver must refuse", "an error", "success"}
	}
	return err
}

func (p *player) perform(s step) error {
	switch s.name {
	case "fill":
		return p.fill("", s.argument)
	case "fillForm":
		return eachMember(s.argument, p.fill)
	case "restart":
		return p.restart(s)
	case "registerUser":
		return p.register(s.argument)
	case "login":
		return p.login(s.argument)
	case "loginAsNew":
		return inTurn(func() error { return p.input("logout", nil) }, func() error { return p.register(s.argument) }, func() error { return p.login(s.argument) })
	case "answerConfirms":
		return p.input(s.name, object{"accept": s.argument.Value == "accept"})
	}
	if observed, expects := observations[s.name]; expects {
		return p.expect(observed, s.argument)
	}
	params, err := p.params(s)
	if err != nil {
		return err
	}
	return p.input(s.name, params)
}

func inTurn(all ...func() error) error {
	for _, each := range all {
		if err := each(); err != nil {
			return err
		}
	}
	return nil
}

func eachMember(n *node, do func(name string, value *node) error) error {
	for key, value := range members(n) {
		if err := do(key.Value, value); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) ask(method string, params object) (result any, err error) {
	text, err := json.Marshal(params)
	if err == nil {
		text, err = p.call(p.ctx, method, text)
	}
	if err == nil {
		err = json.Unmarshal(text, &result)
	}
	return result, err
}

func (p *player) input(method string, params object) error {
	_, err := p.ask(method, params)
	if driverwire.IsRefusal(err) {
		return refusal{err}
	}
	return err
}

// params turns the argument of a step that is named after a driver's method into that method's params.
func (p *player) params(s step) (object, error) {
	if s.argument != nil && !isMap(s.argument) {
		return object{map[bool]string{true: "isoTimestamp", false: "label"}[s.name == "setClock"]: textOf(s.argument)}, nil
	}
	params := object{}
	return params, eachMember(s.argument, func(name string, value *node) (err error) {
		switch {
		case name == "row":
			params["rowId"], err = p.rowID(textOf(member(s.argument, "dataSource")), value)
		case name == "occurrence":
			params[name] = toJSON(value)
		case name == "label" && s.name == "clickRowAction":
			params["actionLabel"] = textOf(value)
		default:
			params[name] = textOf(value)
		}
		return err
	})
}

// rowID finds the one stored row that fits a pattern. A variable stands for the id itself.
func (p *player) rowID(source string, pattern *node) (string, error) {
	if member(pattern, "$var") != nil {
		return p.recall(pattern)
	}
	rows, err := p.storedRows(source)
	if err != nil {
		return "", err
	}
	p.mistake = ""
	fitting := slices.DeleteFunc(slices.Clone(rows), func(row any) bool { return !p.wouldFit(pattern, row) })
	if len(fitting) != 1 {
		return "", &Mismatch{", among the rows stored in " + source + p.mistake, "exactly one like " + show(p.expected(pattern)), show(project(pattern, rows))}
	}
	return driverwire.Text(fitting[0].(record).fields["_id"]), p.check("", pattern, fitting[0])
}

func (p *player) recall(variable *node) (string, error) {
	name := textOf(member(variable, "$var"))
	if value, known := p.variables[name]; known {
		return value, nil
	}
	return "", fmt.Errorf("no earlier step has set the variable %q", name)
}

func (p *player) fill(form string, values *node) error {
	return eachMember(values, func(field string, value *node) (err error) {
		params := object{"formId": form, "fieldName": field, "value": textOf(value)}
		// A number such as 1.50 or 007 is typed as it is written.
		if number, notNumber := strconv.ParseFloat(value.Value, 64); value.ShortTag() == "!!bool" || notNumber == nil && driverwire.Text(number) == value.Value {
			params["value"] = toJSON(value)
		} else if isMap(value) {
			if params["value"], err = p.recall(value); err != nil {
				return err
			}
		}
		return p.input("fillField", params)
	})
}

// InitialClock is the time at which each scenario starts.
const InitialClock = "2026-01-01T00:00:00Z"

func (p *player) restart(s step) error {
	seed := json.RawMessage("0")
	if given := member(s.argument, "seed"); given != nil {
		seed = toJSON(given)
	}
	prepare := func(method string, params object) func() error {
		return func() error {
			_, err := p.ask(method, params)
			return err
		}
	}
	return inTurn(
		prepare("unmount", nil), prepare("setSeed", object{"seed": seed}),
		prepare("setClock", object{"isoTimestamp": cmp.Or(textOf(member(s.argument, "clock")), InitialClock)}),
		func() error { return p.input("mount", object{"spec": s.app}) },
	)
}

const defaultPassword = "tide-table-42"

// credentials reads an argument that is an email address, or has one.
func credentials(account *node) object {
	return object{"email": textOf(cmp.Or(member(account, "email"), account)), "password": cmp.Or(textOf(member(account, "password")), defaultPassword)}
}

func checkOutcome(account *node, succeeded bool) error {
	if expected := textOf(member(account, "succeeds")) != "false"; succeeded != expected {
		return &Mismatch{", whether it succeeded", show(expected), show(succeeded)}
	}
	return nil
}

func (p *player) register(account *node) error {
	params := credentials(account)
	params["displayName"], params["role"] = textOf(member(account, "displayName")), textOf(member(account, "role"))
	id, err := p.ask("registerUser", params)
	if err == nil {
		err = checkOutcome(account, id != nil)
	}
	if variable := member(account, "id"); err == nil && variable != nil {
		err = p.check("id", variable, id)
	}
	return err
}

func (p *player) login(account *node) error {
	succeeded, err := p.ask("login", credentials(account))
	if err != nil {
		return err
	}
	return checkOutcome(account, succeeded == true)
}

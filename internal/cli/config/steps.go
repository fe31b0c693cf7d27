package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/matrix"
)

const stepExample = `{ click = "#menu" }`

var actions = []string{
	string(contract.Click), string(contract.Fill), string(contract.Select), string(contract.Focus),
	string(contract.Hover), string(contract.Press), string(contract.WaitFor), string(contract.WaitForGone),
}

// State is a layout state, and the "file:line" that declares it.
type State struct {
	plan.State
	Place string
}

func (f *File) states(viewports []string) (states []State) {
	table := f.audit.get("states")
	f.expect(table, unstable.Table, "written as one table for each state, such as [audit.states.drawer-open]")
	for _, v := range f.entries(table) {
		f.checkKeys(v, "steps", "viewports", "pages")
		state := plan.State{Name: strings.TrimSpace(v.key), Steps: f.steps(v.get("steps"), viewports), Viewports: f.viewportFilter(v.get("viewports"), viewports)}
		switch {
		case state.Name == "" || strings.EqualFold(state.Name, matrix.DefaultState):
			f.fail(v, "a state cannot be called %q: steps for the page as it opens go in setup", v.key)
		case len(state.Steps) == 0:
			f.fail(v, "the state %s has no steps: add steps = [%s]", v.key, stepExample)
		}
		if pages := v.get("pages"); pages != nil {
			state.Applies = f.patterns(pages).Match
		}
		states = append(states, State{state, f.place(v)})
	}
	return states
}

func (f *File) patterns(list *value) (patterns targets.Patterns) {
	for _, v := range items(list) {
		pattern, err := targets.ParsePattern(f.text(v))
		if err != nil {
			f.fail(v, "%s", err)
		}
		patterns = append(patterns, pattern)
	}
	if len(patterns) == 0 {
		f.fail(list, "pages is empty: name some, or leave it out for all")
	}
	return patterns
}

func (f *File) steps(list *value, viewports []string) (steps []contract.Step) {
	for i, v := range items(list) {
		if f.expect(v, unstable.Table, "a list of steps, such as ["+stepExample+"]") {
			step := f.step(v, viewports)
			step.Label = fmt.Sprintf("%s: step %d", f.place(v), i+1)
			steps = append(steps, step)
		}
	}
	return steps
}

func (f *File) step(v *value, viewports []string) contract.Step {
	f.checkKeys(v, slices.Concat(actions, []string{"value", "viewports", "optional"})...)
	named := slices.DeleteFunc(slices.Clone(v.children), func(each *value) bool { return !slices.Contains(actions, each.key) })
	if len(named) != 1 {
		f.fail(v, "a step takes one action, as in %s, and this has %d", stepExample, len(named))
		return contract.Step{}
	}
	action := named[0]
	step := contract.Step{Action: contract.Action(action.key), Rows: f.viewportFilter(v.get("viewports"), viewports), Optional: f.flag(v.get("optional"))}
	typed := cmp.Or(v.get("value"), action.get("value"))
	switch {
	case action.is(unstable.Table):
		f.checkKeys(action, "selector", "role", "name", "value")
		step.Selector, step.Name = strings.TrimSpace(f.text(action.get("selector"))), f.text(action.get("name"))
		step.Role = f.role(action.get("role"))
	case step.Action == contract.Press && typed == nil:
		typed = action
	default:
		f.expect(action, unstable.String, `a selector in quotes, or { role = "button", name = "Menu" }`)
		step.Selector = strings.TrimSpace(f.text(action))
	}
	f.noteSelector(cmp.Or(action.get("selector"), action), step.Selector, false)
	step.Value = f.secretText(typed)
	switch takesValue := slices.Contains([]contract.Action{contract.Fill, contract.Select, contract.Press}, step.Action); {
	case step.Selector != "" && step.Role+step.Name != "":
		f.fail(action, "%s has both a selector and a role or name: keep one way to find the element", action.key)
	case step.Selector+step.Role+step.Name == "" && step.Action != contract.Press:
		f.fail(action, "%s names no element: give a selector, or a role and a name", action.key)
	case takesValue && (typed == nil || step.Value == "" && step.Action == contract.Press):
		f.fail(action, `%s needs a value, as in { %[1]s = "#search", value = "…" }`, action.key)
	case !takesValue && typed != nil:
		f.fail(typed, "%s takes no value: only fill, select and press do", action.key)
	}
	return step
}

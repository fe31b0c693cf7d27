package conformance

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/koder-dev/koder-audit/internal/conformance/match"
)

// Agreement is how a scenario's renderers compare.
type Agreement string

// A scenario is Uncompared when fewer than two renderers ran it, or when they agree only until a failure.
const (
	Agreed     Agreement = "agreed"
	Differed   Agreement = "differed"
	Uncompared Agreement = "uncompared"
)

// Parity is the comparison of one scenario's results.
type Parity struct {
	Status Agreement `json:"status"`
	// Advisory marks a difference in a scenario that is newer than one of the drivers. It does not fail the run.
	Advisory bool `json:"advisory,omitzero"`
	// Differences has the first difference of each renderer from the first renderer that ran the scenario.
	Differences []Difference `json:"differences,omitempty"`
}

// Difference is the first observation at which two renderers differ.
type Difference struct {
	Renderers [2]string `json:"renderers"`
	// Steps lead up to it.
	Steps       []string `json:"steps"`
	Observation string   `json:"observation"`
	// Path leads into the observation, and Values are what each renderer has there.
	Path   string    `json:"path"`
	Values [2]string `json:"values"`
	Reason string    `json:"reason,omitempty"`
}

// Compare compares the results of one scenario with each other.
func Compare(results []Result) Parity {
	var ran []Result
	complete := true
	for _, result := range results {
		if result.Status == Passed || result.Status == Failed {
			ran = append(ran, result)
			complete = complete && result.Status == Passed
		}
	}
	parity := Parity{Status: Uncompared}
	if len(ran) < 2 {
		return parity
	}
	binding := false
	for _, other := range ran[1:] {
		if difference := firstDifference(ran[0], other); difference != nil {
			parity.Differences = append(parity.Differences, *difference)
			binding = binding || !ran[0].isNewer && !other.isNewer
		}
	}
	if len(parity.Differences) > 0 {
		parity.Status, parity.Advisory = Differed, !binding
	} else if complete {
		parity.Status = Agreed
	}
	return parity
}

func firstDifference(a, b Result) *Difference {
	options := match.Options{Tolerance: match.DefaultTolerance, IDType: reflect.TypeFor[id](), SetType: reflect.TypeFor[unordered]()}
	var normalizers [2]normalizer
	for i, first := range a.transcript[:min(len(a.transcript), len(b.transcript))] {
		second := b.transcript[i]
		if options.IDs == nil || first.method == "mount" || first.method == "reset" {
			// A renderer is free to hand out the ids of wiped users again, or not to.
			options.IDs = new(match.Bijection)
		}
		found := &match.Difference{Expected: first.String(), Actual: second.String(), Reason: "the scenario took different steps"}
		if first.method == second.method {
			x, y := normalizers[0].normalize(first), normalizers[1].normalize(second)
			// A driver may refuse input that has no effect, or take it. That matters only if it ends the scenario.
			if (x == refused && y == succeeded || x == succeeded && y == refused) && !a.failsAt(i) && !b.failsAt(i) {
				continue
			}
			if found = grossDifference(first.method, x, y); found == nil {
				found = match.Compare(x, y, options)
			}
		}
		if found != nil {
			return &Difference{
				Renderers: [2]string{a.Renderer, b.Renderer}, Steps: stepsOf(a.transcript[:i+1]), Observation: first.String(),
				Path: found.Path.String(), Values: [2]string{found.Expected, found.Actual}, Reason: found.Reason,
			}
		}
	}
	return nil
}

// failsAt reports whether the scenario failed with this call as its last.
func (r Result) failsAt(i int) bool {
	return r.Status == Failed && !slices.ContainsFunc(r.transcript[i+1:], func(c call) bool { return !c.byRunner })
}

// grossDifference comes first, since a hidden component and an empty list have no content to compare.
func grossDifference(method string, a, b any) *match.Difference {
	first, _ := a.([]any)
	second, _ := b.([]any)
	for i := 0; method == "pageContent" && i < min(len(first), len(second)); i++ {
		at, state := match.Path{{Name: strconv.Itoa(i), Element: true}}, map[any]string{true: "shown", false: "hidden"}
		switch x, y := first[i].(object), second[i].(object); {
		case x["kind"] != y["kind"]:
		case x["visible"] != y["visible"]:
			reason := fmt.Sprintf("the %s is hidden in one, shown in the other", x["kind"])
			return &match.Difference{Path: at, Expected: state[x["visible"]], Actual: state[y["visible"]], Reason: reason}
		case x["rowCount"] != y["rowCount"]:
			return &match.Difference{Path: append(at, match.Step{Name: "rowCount"}), Expected: fmt.Sprint(x["rowCount"]), Actual: fmt.Sprint(y["rowCount"])}
		}
	}
	return nil
}

package conformance

import (
	"reflect"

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
	for _, other := range ran[1:] {
		if difference := firstDifference(ran[0], other); difference != nil {
			parity.Differences = append(parity.Differences, *difference)
		}
	}
	if len(parity.Differences) > 0 {
		parity.Status = Differed
	} else if complete {
		parity.Status = Agreed
	}
	return parity
}

func firstDifference(a, b Result) *Difference {
	options := match.Options{Tolerance: match.DefaultTolerance, IDType: reflect.TypeFor[id](), IsSet: match.At("roles")}
	var normalizers [2]normalizer
	for i, first := range a.transcript[:min(len(a.transcript), len(b.transcript))] {
		second := b.transcript[i]
		if options.IDs == nil || first.method == "mount" || first.method == "reset" {
			// A renderer is free to hand out the ids of wiped rows again, or not to.
			options.IDs = new(match.Bijection)
		}
		found := &match.Difference{Expected: first.String(), Actual: second.String(), Reason: "the scenario took different steps"}
		if first.method == second.method {
			found = match.Compare(normalizers[0].normalize(first), normalizers[1].normalize(second), options)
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

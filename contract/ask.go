package contract

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

// Asker answers the probes that have no interface of their own. Questions and answers are JSON.
type Asker interface {
	Ask(ctx context.Context, probe string, question json.RawMessage) (answer json.RawMessage, err error)
}

// Probe declares a question that an Asker answers. The plugin protocol and recordings carry any Probe, so a new one
// needs no change in either. The built-in browsers pass it to the page script's function of the same name.
type Probe[Question, Answer any] struct {
	Name string
	// Needs is the capability that a renderer declares if it answers the probe.
	Needs Capability
}

// Ask puts the question to a session, about the tree that Measure returned last.
func (p Probe[Question, Answer]) Ask(ctx context.Context, session Session, question Question) (answer Answer, err error) {
	asker, answers := session.(Asker)
	if !answers {
		return answer, errors.ErrUnsupported
	}
	text, err := json.Marshal(question)
	if err == nil {
		text, err = asker.Ask(ctx, p.Name, text)
	}
	if err != nil {
		return answer, err
	}
	if err := json.Unmarshal(text, &answer); err != nil {
		return answer, fmt.Errorf("the renderer's answer to %s is not valid: %w", p.Name, err)
	}
	return answer, nil
}

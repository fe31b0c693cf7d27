package plugins

import (
	"context"
	"encoding/json"
	"errors"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
)

func (*fakeSession) Ask(_ context.Context, probe string, question json.RawMessage) (json.RawMessage, error) {
	return json.Marshal(map[string]any{probe: question})
}

func TestANewProbeCrossesWithNoChangeToTheProtocol(t *testing.T) {
	renderer, _ := start(t, nil)
	session := open(t, renderer, contract.Target{})
	probe := contract.Probe[[]int, map[string][]int]{Name: "paintOrder"}
	wantSame(t, orPanic(probe.Ask(t.Context(), session, []int{3, 1})), map[string][]int{"paintOrder": {3, 1}})

	_, err := contract.Probe[[]int, string]{Name: "paintOrder"}.Ask(t.Context(), session, nil)
	wantError(t, err, "the renderer's answer to paintOrder is not valid", nil)
	if _, err := probe.Ask(t.Context(), open(t, renderer, contract.Target{Location: "no probes"}), nil); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a session with no probes gave %v", err)
	}
	must(t, renderer.Close())
}

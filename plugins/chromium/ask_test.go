package chromium_test

import (
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func TestAProbeIsAnsweredByThePageScriptsFunctionOfItsName(t *testing.T) {
	site := serve(t, map[string]string{"/": `<!doctype html><html dir="rtl"><meta name="viewport" content="width=device-width"><p>Hello`})
	session := open(t, contract.Target{Location: site})
	heights(t, session, cellOf(0, "url-bar", 1))
	if got, err := (contract.Probe[geometry.NodeID, string]{Name: "directionOf"}).Ask(t.Context(), session, 1); got != "rtl" || err != nil {
		t.Errorf("the answer is %q, with the error %v", got, err)
	}
	_, err := contract.Probe[geometry.NodeID, string]{Name: "object-fit"}.Ask(t.Context(), session, 1)
	if err == nil || !strings.Contains(err.Error(), `no function for the probe "object-fit"`) {
		t.Errorf("an unknown probe gives the error %v", err)
	}
}

package chromium_test

import (
	"bytes"
	"image/png"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
)

func TestAShotWithNoNodesShowsTheScreen(t *testing.T) {
	site := serve(t, map[string]string{"/": `<!doctype html><meta name="viewport" content="width=device-width"><p>Hello`})
	session := open(t, contract.Target{Location: site})
	heights(t, session, cellOf(0, "url-bar", 1))
	photo, err := session.(contract.Photographer).Screenshot(t.Context(), contract.Shot{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := png.Decode(bytes.NewReader(photo.PNG)); err != nil || photo.Screen.Width() != 360 || len(photo.Nodes) != 0 {
		t.Errorf("the photo has the screen %v, the nodes %v and the error %v", photo.Screen, photo.Nodes, err)
	}
}

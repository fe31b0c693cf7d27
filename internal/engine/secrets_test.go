package engine_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/koder-dev/koder-audit/contract"
)

// The two tokens take the same room, so the pictures differ only if one shows.
func TestNoReportRecordingSnapshotOrPictureHasASecret(t *testing.T) {
	page := serve(t, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "testdata/shows-secret.html") })
	run := func(token string, isSecret bool) (text, picture []byte) {
		options, folder := optionsFor(t, "phone-360"), t.TempDir()
		options.Pictures, options.Record, options.Snapshots.Folder, options.Snapshots.Update = true, folder, folder, true
		options.Login.For = func(string) contract.Credentials {
			return contract.Credentials{Cookies: []contract.Cookie{{Name: "token", Value: token}}}
		}
		if isSecret {
			options.Secrets = []string{token}
		}
		result := audit(t, options, page)
		wantFailures(t, result)
		text, _ = json.Marshal(result.WithoutPictures())
		recordings, _ := filepath.Glob(filepath.Join(folder, "*.json"))
		snapshots, _ := filepath.Glob(filepath.Join(folder, "*", "*.json"))
		for _, file := range append(recordings, snapshots...) {
			content, _ := os.ReadFile(file)
			text = append(text, content...)
		}
		return text, result.Findings[0].Picture.PNG
	}
	const first, second = "s%3AZq9WOMBAT%2BKOALA/b.77", "t%3AXw4NUMBAT%2BDINGO/c.31"
	parts := regexp.MustCompile(`(?i).{0,40}(Zq9|WOMB|KOALA).{0,40}`)
	shownText, shown := run(first, false)
	text, picture := run(first, true)
	if !parts.Match(shownText) || bytes.Equal(shown, picture) {
		t.Fatal("the token does not show even when it is no secret")
	}
	if leaks := parts.FindAll(text, 10); leaks != nil {
		t.Errorf("%s", bytes.Join(leaks, []byte("\n")))
	}
	if _, other := run(second, true); !bytes.Equal(picture, other) {
		t.Error("the picture depends on the token")
	}
}

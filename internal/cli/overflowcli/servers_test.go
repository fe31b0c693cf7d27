package overflowcli_test

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

func TestASelfSignedPreviewNeedsItsFlag(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/sitemap.xml" {
			fmt.Fprintf(w, "<urlset><url><loc>https://%s/listed</loc></url></urlset>", r.Host)
		} else {
			pageHandler(tooWide)(w, r)
		}
	}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	page, sitemap := server.URL+"/", server.URL+"/sitemap.xml"
	args := []string{page, sitemap, "--viewport", "phone-360", "--category", "A"}
	if refused := clitest.Audit(args...); strings.Count(refused.Stderr, "pass --ignore-https-errors") != 2 {
		t.Error(refused.Stderr)
	}
	for _, more := range [][]string{{"--offline"}, {"--browser-url", startBrowser(t)}} {
		if result := clitest.Audit(append(append(more, "--ignore-https-errors"), args...)...); !foundTooWide(result, page) || !foundTooWide(result, server.URL+"/listed") {
			t.Errorf("%s: %s", more[0], result.Stderr)
		}
	}
}

func TestAResponseThatBreaksOffIsNamed(t *testing.T) {
	breakOff := func(length, sent string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			if w.Header().Set("Content-Type", "text/html"); length != "" {
				w.Header().Set("Content-Length", length)
			}
			fmt.Fprint(w, sent)
			_ = http.NewResponseController(w).Flush()
			panic(http.ErrAbortHandler)
		}
	}
	site := serve(t, map[string]http.HandlerFunc{
		"/short": breakOff("9000", head+"<p>Half"), "/chunked": breakOff("", head+"<p>Half"), "/empty": breakOff("9000", ""),
		"/leaves": pageHandler(`<script>location = "/short"</script>`), "/framed": pageHandler(tooWide + `<iframe src="/short"></iframe>
			<script>fetch("/chunked").then((response) => response.text()).catch(() => {})</script>`),
	})
	broken := []string{site + "/short", site + "/chunked", site + "/empty", site + "/leaves"}
	result := clitest.Audit(append(broken, site+"/framed", "--viewport", "phone-360", "--category", "A")...)
	for _, page := range broken {
		if message := failureOf(result, page); !strings.Contains(message, "broke off") {
			t.Errorf("%s: %s", page, message)
		}
	}
	if !foundTooWide(result, site+"/framed") {
		t.Errorf("a frame that breaks off fails its page: %s", result.Stderr)
	}
	for _, part := range []string{"/short", "/chunked"} {
		if !strings.Contains(result.Stdout, part+" did not load (its response broke off)") {
			t.Errorf("there is no warning for %s", part)
		}
	}
}

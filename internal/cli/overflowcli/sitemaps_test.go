package overflowcli_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/koder-dev/koder-audit/internal/cli/clitest"
)

func targetsOf(result clitest.Result) (names []string) {
	for _, target := range result.Targets {
		names = append(names, target.Target)
	}
	return names
}

func TestASitemapUnderAnyNameIsFollowedAndPagesAreAskedForOnce(t *testing.T) {
	t.Parallel()
	var visits atomic.Int32
	site := serve(t, map[string]http.HandlerFunc{
		"/feed": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/xml")
			fmt.Fprint(w, "<urlset><url><loc>https://shop.test/a</loc></url></urlset>")
		},
		"/list": func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, "https://shop.test/b\nhttps://shop.test/a")
		},
		"/data": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "{}") },
		"/a":    pageHandler("A"), "/b": pageHandler("B"),
		"/once": func(w http.ResponseWriter, r *http.Request) {
			visits.Add(1)
			pageHandler("Once")(w, r)
		},
	})
	result := quickly("", site+"/feed", site+"/once", site+"/list", site+"/data", "--format", "json")
	if diff := cmp.Diff([]string{site + "/a", site + "/once", site + "/b"}, targetsOf(result)); diff != "" || visits.Load() != 1 {
		t.Errorf("%d visits to the one-time page; %s%s", visits.Load(), diff, result.Stderr)
	}
	if len(result.Failures) != 1 || !strings.Contains(failureOf(result, site+"/data"), "not HTML") {
		t.Errorf("only the data should fail: %v", result.Failures)
	}
	if crawled := quickly("", site+"/feed", "--crawl", "--format", "json"); !slices.Equal(targetsOf(crawled), []string{site + "/a"}) {
		t.Errorf("with --crawl: %s%s", crawled.Stdout, crawled.Stderr)
	}
}

package watch_test

import (
	"context"
	"os"
	"slices"
	"testing"

	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/engine/watch"
	"github.com/koder-dev/koder-audit/internal/report"
)

// round audits a.html if it is outdated, and says whether it was.
func round(site *watch.Site, meanwhile func()) bool {
	defer site.EndRound()
	outdated, _ := site.Outdated([]targets.Page{targets.Named("a.html")})
	if len(outdated) > 0 {
		site.Depends("a.html", "a.html")
		meanwhile()
		site.Keep(&report.Report{Targets: []report.Target{{Target: "a.html"}}})
	}
	return len(outdated) > 0
}

func TestAFileThatIsReplacedDuringItsAuditCountsEvenIfItIsTheSame(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.html", "a")
	replace := func() {
		write(t, "new", "a")
		must(t, os.Rename("new", "a.html"))
	}
	site := watch.NewSite(func(string) {})
	audited := []bool{round(site, replace), round(site, func() {})}
	replace()
	if audited = append(audited, round(site, func() {})); !slices.Equal(audited, []bool{true, true, false}) {
		t.Errorf("audited in the rounds %v", audited)
	}
}

// linkingBrowser shows pages that link to a.html and b.html, and to an address with a secret that it may not know.
type linkingBrowser struct {
	targets.Browser
	site        *watch.Site
	knowsSecret bool
	loaded      []string
}

func (b *linkingBrowser) Links(_ context.Context, page targets.Page) (targets.Outline, error) {
	b.site.Depends(page.Name, page.Location)
	b.loaded = append(b.loaded, page.Name)
	links := []targets.Link{{Location: "a.html"}, {Location: "b.html"}, {Location: "index.html", Route: "me?token=1"}}
	return targets.Outline{Final: targets.Link{Location: page.Location}, Links: links}, nil
}

func (b *linkingBrowser) Each(_ context.Context, count int, work func(int)) {
	for i := range count {
		work(i)
	}
}

func (b *linkingBrowser) HoldsSecret(text string) bool { return b.knowsSecret && text == "token=1" }

func TestALaterCrawlLoadsOnlyWhatChangedAndStillAvoidsSecrets(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.html", "a")
	write(t, "b.html", "b")
	site := watch.NewSite(func(string) {})
	for i, want := range [][]string{{"a.html", "b.html"}, {"b.html"}} {
		browser := &linkingBrowser{site: site, knowsSecret: i == 0}
		found := targets.Finder{Crawl: true, MaxPages: 9, Browser: site.Browser(browser)}.Find(t.Context(), []string{"a.html"})
		if !slices.Equal(browser.loaded, want) || len(found.Pages) != 2 || len(found.Skipped) != 1 {
			t.Errorf("crawl %d loaded %v, and found %+v", i+1, browser.loaded, found)
		}
		site.EndRound()
		write(t, "b.html", "changed")
	}
}

package content_test

import (
	"strings"
	"testing"

	"github.com/koder-dev/koder-audit/audits/internal/audittest"
	"github.com/koder-dev/koder-audit/audits/internal/content"
	"github.com/koder-dev/koder-audit/audits/internal/finding"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
)

func open(t *testing.T, page *audittest.Page) (p *content.Page, undecided *[]string) {
	t.Helper()
	view, prober := page.Open(t)
	undecided = &[]string{}
	return content.New(view, prober, func(_ geometry.NodeID, reason string) { *undecided = append(*undecided, reason) }), undecided
}

func TestOnlyTheLineThatNoScrollingFreesIsUnderABar(t *testing.T) {
	page := audittest.NewPage(1000)
	page.Add(geometry.Root, 16, 770, 200, 20, geometry.Text)
	page.Add(geometry.Root, 16, 1700, 200, 20, geometry.Text)
	last := page.Add(geometry.Root, 16, 1770, 200, 20, geometry.Text)
	bar := page.Fix(page.Add(geometry.Root, 0, 740, 360, 60, geometry.Painted))
	p, _ := open(t, page)
	if pairs := p.UnderBars(); len(pairs) != 1 || pairs[0].A.Node != last || pairs[0].B.Node != bar {
		t.Errorf("got %+v, want the last line and the bar", pairs)
	}
	if pairs := p.Pairs().TextAndBox; len(pairs) != 1 {
		t.Fatalf("got %+v, want the line that is under the bar as the page opens", pairs)
	} else if _, free := p.LeastCovered(pairs[0]); !free {
		t.Error("scrolling frees that line")
	}
}

func TestThousandsOfOverlapsLeaveTheRestUndecided(t *testing.T) {
	page := audittest.NewPage(0)
	for range 3000 {
		page.Add(geometry.Root, 16, 16, 200, 20, geometry.Text)
	}
	p, undecided := open(t, page)
	var candidates []content.Candidate
	for _, pair := range p.Pairs().Texts {
		candidates = append(candidates, content.Candidate{Draft: finding.Draft{Node: pair.B.Node}})
	}
	if drafts := p.Confirm(candidates); len(drafts) != content.MaxCandidates {
		t.Errorf("got %d findings, want %d", len(drafts), content.MaxCandidates)
	}
	if all := strings.Join(*undecided, "\n"); !strings.Contains(all, "more than 5000") || !strings.Contains(all, "first 500") {
		t.Errorf("both limits should be listed: %s", all)
	}
}

func TestARendererWithNoPixelsGivesAWarning(t *testing.T) {
	page := audittest.NewPage(0)
	text := page.Add(geometry.Root, 16, 16, 200, 20, geometry.Text)
	p, _ := open(t, page)
	var d finding.Draft
	if !p.Sees(&d, p.InView(text, p.Box(text)), func(contract.Ink) bool { return false }, contract.Part{Node: text}) || d.WarningReason == "" {
		t.Errorf("it should stay, as a warning: %+v", d)
	}
}

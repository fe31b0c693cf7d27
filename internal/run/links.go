package run

import (
	"context"
	"fmt"
	"net/url"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/targets"
	"github.com/koder-dev/koder-audit/matrix"
)

// standardRow is where a page is loaded when its layout is not what is wanted.
var standardRow, _ = matrix.ParseViewport("desktop-1280")

// Links loads a page once, and says where it came to rest and where it leads. Each place is a URL, or for a local
// page's own site a file's path.
func (r *Runner) Links(ctx context.Context, page targets.Page) (final string, links []string, err error) {
	v, err := r.startVisit(ctx, page)
	defer v.where.page.Release()
	var offers contract.Survey
	if err == nil {
		offers, err = withRetry(ctx, r, r.Timeout, v.surveyOnce)
	}
	if err != nil {
		return "", nil, fmt.Errorf("%s", v.where.inUsersTerms(err.Error()))
	}
	links = slices.DeleteFunc(offers.Links, func(link string) bool {
		_, err := url.Parse(link)
		return err != nil
	})
	for i, link := range links {
		links[i], _ = v.where.file(link)
	}
	final, _ = v.where.file(offers.Location)
	return final, links, nil
}

// HoldsSecret reports whether a text has in it one that was configured, or a token that a login left.
func (r *Runner) HoldsSecret(text string) bool { return r.secrets.hide(text) != text }

func (v *visit) surveyOnce(ctx context.Context, process *renderer) (none contract.Survey, err error) {
	if !process.info.Can(contract.Surveys) {
		return none, fmt.Errorf("the renderer %s cannot list a page's links: name the pages instead", process.info.Name)
	}
	session, closeSession, err := v.open(ctx, process, nil)
	if err != nil {
		return none, err
	}
	defer closeSession()
	measurement, err := session.Measure(ctx, plainCell(standardRow))
	if err == nil {
		err = v.checkStillLoggedIn(measurement.Notices)
	}
	if err != nil {
		return none, err
	}
	return survey(ctx, session)
}

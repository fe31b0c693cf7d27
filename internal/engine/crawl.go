package engine

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/engine/location"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/matrix"
)

// maxTexts bounds the texts that are read to compare two routes, since describing a node is slow.
const maxTexts = 1000

// These methods make the Runner the browser of a targets.Finder.

// Links loads a page once, and says where it came to rest and where it leads.
func (r *Runner) Links(ctx context.Context, page targets.Page) (outline targets.Outline, err error) {
	where, access, err := r.prepare(ctx, page)
	defer where.Page.Release()
	if err == nil {
		access.Steps = slices.Concat(access.Steps, r.options.Setup)
		outline, err = supervisor.Retry(ctx, r.renderers, r.options.Timeout, func(ctx context.Context, renderer *supervisor.Renderer) (targets.Outline, error) {
			return r.outline(ctx, renderer, page, where, access)
		})
	}
	if err != nil {
		return targets.Outline{}, errors.New(where.InUsersTerms(err.Error()))
	}
	return outline, nil
}

// Credentials gives what a request for a page of the web is sent with.
func (r *Runner) Credentials(ctx context.Context, page targets.Page) (contract.Credentials, error) {
	if page.Foreign {
		return contract.Credentials{}, nil
	}
	return r.logins.Credentials(ctx, page.Location)
}

// HoldsSecret reports whether a text has in it one that was configured, or a token that a login left.
func (r *Runner) HoldsSecret(text string) bool { return r.secrets.Hide(text) != text }

func (r *Runner) outline(ctx context.Context, renderer *supervisor.Renderer, page targets.Page, where location.Location, access contract.Target) (outline targets.Outline, err error) {
	if !renderer.Info.Can(contract.Surveys) {
		return outline, fmt.Errorf("the renderer %s cannot list a page's links: name the pages instead", renderer.Info.Name)
	}
	session, closeSession, err := renderer.Open(ctx, access)
	if err != nil {
		return outline, err
	}
	defer closeSession()
	measurement, err := session.Measure(ctx, matrix.NewCell(desktop))
	if err == nil {
		err = r.options.Login.CheckStillLoggedIn(access.Credentials, measurement.Notices)
	}
	if err != nil {
		return outline, err
	}
	offers, err := session.(contract.Surveyor).Survey(ctx)
	if err != nil {
		return outline, err
	}
	outline.Final = where.Link(offers.Location)
	for _, address := range offers.Links {
		if _, err := url.Parse(address); err == nil {
			outline.Links = append(outline.Links, where.Link(address))
		}
	}
	for _, notice := range measurement.Notices {
		notice.Subject, notice.Detail = where.InUsersTerms(notice.Subject), where.InUsersTerms(notice.Detail)
		outline.Notices = append(outline.Notices, notice)
	}
	if page.Route != "" {
		outline.Texts, err = shownTexts(ctx, session, measurement.Tree)
	}
	return outline, err
}

// shownTexts has an entry for each visible text, image and control. On a long page, only a sample of them is filled in.
func shownTexts(ctx context.Context, session contract.Session, tree *geometry.Tree) ([]string, error) {
	var shown, sample []geometry.NodeID
	for id, node := range tree.Nodes {
		if node.Is(geometry.Text|geometry.Image|geometry.Control) && !node.Is(geometry.Hidden) {
			shown = append(shown, geometry.NodeID(id))
		}
	}
	if len(shown) == 0 {
		return nil, nil
	}
	inspector, ok := session.(contract.Inspector)
	if !ok {
		return nil, errors.New("the renderer cannot read a page's text, so it cannot tell a route from a broken link: use another")
	}
	for group := range slices.Chunk(shown, len(shown)/maxTexts+1) {
		sample = append(sample, group[0])
	}
	details, err := inspector.Inspect(ctx, sample, nil)
	texts := make([]string, max(len(shown), len(details)))
	for i, detail := range details {
		texts[i] = detail.Text
	}
	return texts, err
}

package engine

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/matrix"
)

// standardRow is where a page is loaded when its layout is not what is wanted.
var standardRow, _ = matrix.ParseViewport("desktop-1280")

// maxTexts bounds the texts that are read to compare two routes, since describing a node is slow.
const maxTexts = 1000

// Links loads a page once, and says where it came to rest and where it leads.
func (r *Runner) Links(ctx context.Context, page targets.Page) (outline targets.Outline, err error) {
	v, err := r.startVisit(ctx, page)
	defer v.where.page.Release()
	if err == nil {
		outline, err = withRetry(ctx, r, r.Timeout, v.outline)
	}
	if err != nil {
		return targets.Outline{}, errors.New(v.where.inUsersTerms(err.Error()))
	}
	return outline, nil
}

// HoldsSecret reports whether a text has in it one that was configured, or a token that a login left.
func (r *Runner) HoldsSecret(text string) bool { return r.secrets.hide(text) != text }

func (v *visit) outline(ctx context.Context, process *renderer) (outline targets.Outline, err error) {
	if !process.info.Can(contract.Surveys) {
		return outline, fmt.Errorf("the renderer %s cannot list a page's links: name the pages instead", process.info.Name)
	}
	session, closeSession, err := v.open(ctx, process, nil)
	if err != nil {
		return outline, err
	}
	defer closeSession()
	measurement, err := session.Measure(ctx, plainCell(standardRow))
	if err == nil {
		err = v.checkStillLoggedIn(measurement.Notices)
	}
	if err != nil {
		return outline, err
	}
	offers, err := survey(ctx, session)
	if err != nil {
		return outline, err
	}
	outline.Final = v.where.link(offers.Location)
	for _, address := range offers.Links {
		if _, err := url.Parse(address); err == nil {
			outline.Links = append(outline.Links, v.where.link(address))
		}
	}
	for _, notice := range measurement.Notices {
		notice.Subject, notice.Detail = v.where.inUsersTerms(notice.Subject), v.where.inUsersTerms(notice.Detail)
		outline.Notices = append(outline.Notices, notice)
	}
	if v.page.Route != "" {
		outline.Texts, err = shownTexts(ctx, session, measurement.Tree)
	}
	return outline, err
}

// link gives an address on a local page's own server as a file and a route.
func (l location) link(address string) targets.Link {
	file, route, local := l.page.Navigate(address)
	parsed, err := url.Parse(address)
	if !local || err != nil {
		return targets.Link{Location: address}
	}
	if route != "" && parsed.RawQuery != "" {
		route += "?" + parsed.RawQuery
	}
	if targets.HashRoute(parsed.Fragment) != "" {
		route += "#" + parsed.EscapedFragment()
	}
	return targets.Link{Location: file, Route: route}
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

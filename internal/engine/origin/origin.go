// Package origin leads from a live page back to the user's own code: the stylesheet in which a declaration was
// written, the markup that made an element, and the locator by which a test would find it.
//
// Nothing here fails an audit. Where the answer is not certain, the plain one is given, or none.
package origin

import (
	"context"

	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/engine/location"
	"github.com/koder-dev/koder-audit/internal/report"
)

// Tracer keeps the files and source maps that it has read, so each run needs a new one. The zero Tracer is ready, and
// several goroutines may use it.
type Tracer struct{}

// Page traces the nodes of the tree that its session measured last.
type Page struct {
	tracer  *Tracer
	session contract.Session
	able    bool
	where   location.Location
}

// On traces on one session.
func (t *Tracer) On(session contract.Session, info contract.Info, where location.Location) Page {
	return Page{tracer: t, session: session, able: info.Can(contract.Origins), where: where}
}

// Source gives the place where a declaration that applies to the node was written. It is never nil.
func (p Page) Source(_ context.Context, _ geometry.NodeID, declaration contract.Declaration) *report.Source {
	return p.where.Source(&declaration)
}

// Origin gives the markup that made the node, or nil. class is the utility class to blame, if there is one.
func (p Page) Origin(context.Context, geometry.NodeID, string) *report.Origin { return nil }

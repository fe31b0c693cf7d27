// Package ods holds the two reference renderers of declarative (ODS) apps, in terminal and web.
package ods

import (
	"io"

	"github.com/koder-dev/koder-audit/contract"
)

// Renderer supports every tag, and shows the app at contract.MountedApp. It need not be started to be driven.
// It also has each of contract's optional driver interfaces. Start takes the option "shuffle", a seed for the ids and for
// the order of unsorted rows.
type Renderer interface {
	contract.Driver
	contract.DebugDriver
	contract.Surface
	io.Closer
}

// Package ods holds the two reference renderers of declarative (ODS) apps, in terminal and web.
package ods

import (
	"io"

	"github.com/koder-dev/koder-audit/contract"
)

// Renderer supports every tag, and shows the app at contract.MountedApp. It need not be started to be driven.
type Renderer interface {
	contract.Driver
	contract.DebugDriver
	contract.Surface
	io.Closer
}

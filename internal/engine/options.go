package engine

import (
	"time"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/geometry"
	"github.com/koder-dev/koder-audit/internal/engine/targets"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins"
)

// Options describe one run.
type Options struct {
	Rows []matrix.Viewport
	// RowsChosen is set when the user named the rows.
	RowsChosen bool
	Audit      audits.Options
	Renderer   plugins.Command
	Settings   contract.Settings
	// Access is given to the renderer with each target's location filled in.
	Access contract.Target
	// Root is the folder that local pages are served from. It is guessed when empty.
	Root string
	// Live is set when the renderer is lent a page that is already open, so that a target is only its name.
	Live bool
	// Jobs is how many sessions are open at once.
	Jobs int
	// Timeout bounds each load of a page, and each question about it.
	Timeout time.Duration
	// Setup runs before every layout state, and States are those beside the default one.
	Setup  []contract.Step
	States []State
	// Discover adds a state for each menu, popover, disclosure and tab that a page offers.
	Discover bool
	// Sweep, if set, searches these widths for faults of category A.
	Sweep *report.Widths
	Login Login
	// Secrets are kept out of reports, recordings and pictures.
	Secrets []string
	// Chrome adds chrome states to the phone rows, or replaces those with the same ID.
	Chrome []ChromeState
	// Pictures gives each finding one.
	Pictures bool
	// Record is the folder to write each page's trees to, if any.
	Record    string
	Snapshots Snapshots
	// Progress, if set, is called as each target ends, from any goroutine.
	Progress func()
}

// State is a named layout state.
type State struct {
	Name  string
	Steps []contract.Step
	// Rows limits it to the viewports with these IDs or of these devices.
	Rows []string
	// Applies says which pages have it. Nil means all.
	Applies func(targets.Page) bool
}

// ChromeState is a chrome state of the user's own.
type ChromeState struct {
	ID                  string
	Kind                matrix.ChromeKind
	Portrait, Landscape geometry.Insets
}

// Login is how a run gets past a site's login.
type Login struct {
	// For gives the credentials for an origin, such as "https://example.com". It may be nil.
	For func(origin string) contract.Credentials
	// Steps run once, on the page at URL, which may be a path from the targets' origin.
	URL   string
	Steps []contract.Step
}

// Snapshots says where golden geometry is kept.
type Snapshots struct {
	// Folder is empty when there is none.
	Folder    string
	Update    bool
	Tolerance float64
}

package engine

import (
	"time"

	"github.com/koder-dev/koder-audit/audits"
	"github.com/koder-dev/koder-audit/contract"
	"github.com/koder-dev/koder-audit/internal/engine/login"
	"github.com/koder-dev/koder-audit/internal/engine/plan"
	"github.com/koder-dev/koder-audit/internal/report"
	"github.com/koder-dev/koder-audit/matrix"
	"github.com/koder-dev/koder-audit/plugins"
)

// Options describe one run.
type Options struct {
	Viewports []matrix.Viewport
	// ViewportsChosen is set when the user named them.
	ViewportsChosen bool
	Audit           audits.Options
	Renderer        plugins.Command
	Settings        contract.Settings
	// Access is given to the renderer with each target's location filled in.
	Access contract.Target
	// Root is the folder that local pages are served from. It is guessed when empty.
	Root string
	// Attached is set when the renderer is attached to a page that is already open, so that a target is only its name.
	Attached bool
	// Jobs is how many sessions work at once. Unless ExactJobs is set, more are opened while a browser's pages wait.
	Jobs      int
	ExactJobs bool
	// Timeout bounds each load of a page, and each question about it.
	Timeout time.Duration
	// Setup runs before every layout state, and States are those beside the default one.
	Setup  []contract.Step
	States []plan.State
	// Selectors are all those in the settings, to be checked on each page.
	Selectors []plan.Selector
	// Discover adds a state for each menu, popover, disclosure and tab that a page offers.
	Discover bool
	// Sweep, if set, searches these widths for findings of categories A and F.
	Sweep *report.Widths
	Login login.Method
	// Secrets are kept out of reports, recordings and pictures.
	Secrets []string
	// Chrome adds chrome states to the phone viewports, or replaces those with the same ID.
	Chrome []plan.ChromeState
	// FixBudget is the time in which Diagnose looks for the cause and the fix of one problem. With 0, it does not.
	FixBudget time.Duration
	// Pictures gives each finding one.
	Pictures bool
	// Record is the folder to write each page's trees to, if any.
	Record    string
	Snapshots Snapshots
}

// Snapshots says where they are kept.
type Snapshots struct {
	// Folder is empty when there is none.
	Folder    string
	Update    bool
	Tolerance float64
}

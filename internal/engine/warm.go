package engine

import (
	"github.com/koder-dev/koder-audit/internal/engine/localsite"
	"github.com/koder-dev/koder-audit/internal/engine/supervisor"
)

// Warm keeps one renderer running for many runs, which may overlap. They share nothing else: each has its own servers,
// logins and browser contexts, so it sees files as they are now.
type Warm struct {
	renderers *supervisor.Supervisor
	within    localsite.Folders
	depends   func(page, path string)
}

// NewWarm takes the renderer, its settings and the timeout from options. Its runs serve only the files within some
// folders. It must be closed.
func NewWarm(options Options, within localsite.Folders) *Warm {
	return &Warm{renderers: New(options).renderers, within: within}
}

// Observe has later runs call depends with each file that a local page asks for. See localsite.Observer.
func (w *Warm) Observe(depends func(page, path string)) { w.depends = depends }

// Run lends work a Runner, which it must not close.
func (w *Warm) Run(options Options, work func(*Runner)) {
	// The user may have installed a browser since the last run.
	w.renderers.ForgetFailure()
	r := New(options)
	r.renderers, r.logins.Renderers, r.servers.Within = w.renderers, w.renderers, w.within
	if w.depends != nil {
		// Login steps are taken once for each origin.
		r.servers.Observer = &localsite.Observer{Depends: w.depends, ShareServers: len(options.Login.Steps) > 0}
	}
	defer r.servers.Close()
	work(r)
}

// Close ends the renderer.
func (w *Warm) Close() { w.renderers.Close() }

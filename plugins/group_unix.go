//go:build unix

package plugins

import (
	"os"
	"syscall"
)

// ownGroup keeps the terminal's Ctrl-C from the plugin and its browser, so that the host can finish its report.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// killGroup ends whatever a dead plugin has left running.
func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }

// signalOwnGroup ends what the renderer has left running, in case the host no longer can. Serve catches SIGTERM.
// SIGKILL takes this process too, so is only for when nobody is left to read its exit status.
func signalOwnGroup(orphaned bool) {
	signal := syscall.SIGTERM
	if orphaned {
		signal = syscall.SIGKILL
	}
	// No group has this number unless this process leads one.
	_ = syscall.Kill(-os.Getpid(), signal)
}

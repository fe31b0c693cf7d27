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

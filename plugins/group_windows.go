package plugins

import (
	"os"
	"syscall"
)

// ownGroup keeps the console's Ctrl-C from the plugin and its browser, so that the host can finish its report.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killGroup does nothing: Windows cannot end a process group.
func killGroup(*os.Process) {}

func signalOwnGroup(bool) {}

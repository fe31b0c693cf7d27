//go:build unix

package terminal

import (
	"os"
	"syscall"
)

// The program leads a session, so its id is that of its group too.

func hangUp(process *os.Process) { _ = syscall.Kill(-process.Pid, syscall.SIGHUP) }

func kill(process *os.Process) { _ = syscall.Kill(-process.Pid, syscall.SIGKILL) }

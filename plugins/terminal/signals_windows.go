package terminal

import "os"

func hangUp(*os.Process) {}

func kill(process *os.Process) { _ = process.Kill() }

//go:build !linux

package browser

import "syscall"

func diesWithParent() *syscall.SysProcAttr { return nil }

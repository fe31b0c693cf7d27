//go:build !linux

package driver

import "syscall"

func diesWithParent() *syscall.SysProcAttr { return nil }

//go:build !linux

package controlplane

import "syscall"

// childAttributes leaves a child in our process group, so that at least Ctrl-C ends it.
func childAttributes() *syscall.SysProcAttr { return nil }

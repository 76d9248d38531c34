package controlplane

import "syscall"

// childAttributes ties a child's life to ours, and keeps Ctrl-C from reaching it before we stop it.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}

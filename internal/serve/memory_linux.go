package serve

import (
	"reflect"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

// unmapStartupCode takes the program's code out of the resident set. Most of it has run for the last
// time, or belongs to other commands; the kernel maps the rest back from its cache as it is needed.
func unmapStartupCode() {
	self, err := procfs.Self()
	if err != nil {
		return
	}
	mappings, _ := self.ProcMaps()
	here := reflect.ValueOf(unmapStartupCode).Pointer()
	for _, m := range mappings {
		if m.StartAddr <= here && here < m.EndAddr && m.Inode != 0 && !m.Perms.Write {
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, m.StartAddr, m.EndAddr-m.StartAddr, unix.MADV_DONTNEED) // It is only advice.
		}
	}
}

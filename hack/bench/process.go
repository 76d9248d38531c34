package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

// cpuTime reads a process's CPU clock, which is exact where /proc counts in hundredths of a second.
func cpuTime(pid int) time.Duration {
	var used unix.Timespec
	if err := unix.ClockGettime(int32(^pid<<3|2), &used); err != nil {
		panic(fmt.Errorf("reading the CPU time of process %d: %w", pid, err))
	}
	return time.Duration(used.Nano())
}

// memory is a process's resident set in MiB: now, at its peak, and the part that is not its program file.
type memory struct{ now, peak, private float64 }

func memoryOf(pid int) (memory, error) {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return memory{}, err
	}
	status, err := process.NewStatus()
	const mib = 1 << 20
	return memory{float64(status.VmRSS) / mib, float64(status.VmHWM) / mib, float64(status.RssAnon) / mib}, err
}

func resetPeak(pid int) error {
	return os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", pid), []byte("5"), 0)
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

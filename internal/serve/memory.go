package serve

import (
	"os"
	"runtime/debug"
)

// settleMemory follows compiling, which leaves garbage that an idle server would never collect.
func settleMemory() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		// By default, marking the compiled programs over and over would take a tenth of each review's
		// CPU. The limit has the collector work harder as the heap nears what the workload is sized for.
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(80 << 20)
	}
	debug.FreeOSMemory()
	unmapStartupCode()
}

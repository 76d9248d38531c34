package serve

import (
	"os"
	"runtime/debug"
	"strconv"
)

const (
	// memoryLimitVariable holds the container's memory limit in bytes. The rendered workload sets it.
	memoryLimitVariable = "GUARDBEE_MEMORY_LIMIT"
	defaultMemoryLimit  = 256 << 20
)

// tuneCollector runs after compiling, which leaves garbage that an idle server would never collect.
func tuneCollector() {
	limit, err := strconv.ParseInt(os.Getenv(memoryLimitVariable), 10, 64)
	if err != nil || limit <= 0 {
		limit = defaultMemoryLimit
	}
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		// At Go's default rate, marking the compiled programs again and again takes a tenth of each
		// review's CPU. So collect less often, until memory nears 40% of the container's limit. The rest
		// is room for bursts, and for the program's own file.
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(limit / 5 * 2)
	}
	debug.FreeOSMemory()
}

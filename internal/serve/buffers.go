package serve

import (
	"math/bits"
	"sync"
	"weak"
)

const smallestBuffer = 4 << 10

var (
	// pools has a pool for each buffer size, in powers of two.
	pools [bits.UintSize]sync.Pool
	// largest is as big as maxBytesInFlight, so only one review uses it at a time. A sync.Pool would
	// keep one such buffer for each CPU.
	largest weak.Pointer[[]byte]
)

func classOf(size int64) int { return bits.Len64(uint64(max(size, smallestBuffer) - 1)) }

func capacityFor(size int64) int64 { return min(int64(1)<<classOf(size), maxBytesInFlight) }

func takeBuffer(size int64) *[]byte {
	capacity := capacityFor(size)
	buffer, _ := pools[classOf(size)].Get().(*[]byte)
	if capacity == maxBytesInFlight {
		buffer = largest.Value()
	}
	if buffer == nil {
		buffer = new(make([]byte, capacity))
	}
	return buffer
}

func giveBack(buffer *[]byte) {
	if len(*buffer) == maxBytesInFlight {
		largest = weak.Make(buffer)
	} else {
		pools[classOf(int64(len(*buffer)))].Put(buffer)
	}
}

package faults_test

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/load"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// assertPeakMemory holds the server's highest resident set, program file included, well under the rendered limit of 256 MiB.
func assertPeakMemory(t *testing.T, s *controlplane.Server, mebibytes uint64) {
	t.Helper()
	process, err := procfs.NewProc(s.PID())
	require.NoError(t, err)
	status, err := process.NewStatus()
	require.NoError(t, err)
	t.Logf("peak %d MiB, of which %d is the program file", status.VmHWM>>20, status.RssFile>>20)
	assert.Less(t, status.VmHWM>>20, mebibytes)
}

func TestDenialsAreAnsweredWhateverBecomesOfStandardError(t *testing.T) {
	for _, fault := range []string{"nobody reads it", "its reader has gone"} {
		t.Run(fault, func(t *testing.T) {
			reader, writer, err := os.Pipe()
			require.NoError(t, err)
			defer reader.Close()
			defer writer.Close()
			s := start(t, controlplane.ServerOptions{Stderr: writer})
			if fault == "its reader has gone" {
				require.NoError(t, reader.Close())
			}
			// The lines that the rate limit lets through are more than a pipe holds.
			long := strings.Repeat("x", 250)
			node := newReview(t, "node-validation-osd", offline.Change{Caller: offline.Caller(long), OldObject: load.Object(`{apiVersion: v1, kind: Node, metadata: {name: ` + long + `}}`)}, false)
			for range 300 {
				require.Contains(t, verdict(t, s, node.Path, bytes.NewReader(node.Body)).Result.Message, "node-validation-osd refuses")
			}
			assert.NoError(t, s.Stop(), "and it still shuts down")
		})
	}
}

func TestUnfinishedRequestsNeitherFillMemoryNorLockAnyoneOut(t *testing.T) {
	var shortLines strings.Builder
	for i := int64(0); shortLines.Len() < 47<<10; i++ {
		shortLines.WriteString(strconv.FormatInt(i, 36) + ":\n")
	}
	const opening = "POST /pod-validation HTTP/1.1\r\nHost: guardbee\r\n"
	s := start(t, controlplane.ServerOptions{})
	for _, c := range []struct {
		name, text  string
		connections int
	}{
		{"a megabyte of header", opening + "X: " + strings.Repeat("x", 1<<20), 300},
		{"many short headers", opening + shortLines.String(), 300},
		{"many short headers, and no body", opening + shortLines.String() + "Content-Length: 100\r\n\r\n", 300},
		{"most of a body", opening + "Content-Length: 65536\r\n\r\n" + strings.Repeat(" ", 65000), 900},
		{"nothing", "", 1500},
	} {
		t.Run(c.name, func(t *testing.T) {
			for range c.connections {
				secure, err := tls.Dial("tcp", s.Address, trust(s))
				require.NoError(t, err, "a new connection is always taken")
				plain, err := net.Dial("tcp", strings.TrimPrefix(s.MetricsURL, "http://"))
				require.NoError(t, err)
				for _, connection := range []net.Conn{secure, plain} {
					go io.WriteString(connection, c.text) //nolint:errcheck // The server may close it first.
					t.Cleanup(func() { _ = connection.Close() })
				}
			}
			denied := bundleUpdate(t, 1000, false)
			sandbox.Eventually(t, func() error {
				return load.Send(ended(t), load.NewClient(trust(s)), func() string { return s.URL }, 4, denied).FirstProblem
			})
			sandbox.Eventually(t, func() error {
				response, err := s.Certificate.Client().Get(s.MetricsURL + "/readyz")
				if err != nil {
					return err
				}
				assert.Equal(t, http.StatusOK, response.StatusCode)
				return response.Body.Close()
			})
		})
	}
	assertPeakMemory(t, s, 180)
	for _, listener := range []string{"webhook", "metrics"} {
		assert.Positive(t, sandbox.Metric(t, s, `guardbee_evicted_connections_total\{listener="`+listener+`"`))
	}
}

// ended is a context with which load.Send makes one call on each connection.
func ended(t *testing.T) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	return ctx
}

func TestAPathOf40KBIsReadAndALongerHeaderIsRefused(t *testing.T) {
	s := start(t, controlplane.ServerOptions{})
	for length, want := range map[int]int{41_000: http.StatusNotFound, 60_000: http.StatusRequestHeaderFieldsTooLarge} {
		response, err := http.ReadResponse(bufio.NewReader(begin(t, s, fmt.Sprintf("/%0*d", length, 0), 0, nil)), nil)
		require.NoError(t, err)
		assert.Equal(t, want, response.StatusCode)
		require.NoError(t, response.Body.Close())
	}
}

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
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/serve"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/load"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// begin sends a request's headers and the start of its body.
func begin(t *testing.T, s *controlplane.Server, path string, length int, start []byte) net.Conn {
	connection, err := tls.Dial("tcp", s.Address, trust(s))
	require.NoError(t, err)
	t.Cleanup(func() { _ = connection.Close() })
	_, err = fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: guardbee\r\nContent-Length: %d\r\n\r\n%s", path, length, start)
	require.NoError(t, err)
	return connection
}

func TestSlowAndIdleClientsHoldUpNobody(t *testing.T) {
	s := start(t, controlplane.ServerOptions{Config: hostPaths})
	large, largePod := bundleUpdate(t, 900<<10, false), newReview(t, "host-paths", offline.Change{Caller: load.Customer, Object: load.Pod(100)}, true)
	underLoad(t, s, nil, func() {
		for range 100 {
			idle, err := net.Dial("tcp", s.Address)
			require.NoError(t, err)
			defer idle.Close()
			begin(t, s, large.Path, 2000, []byte("{"))
		}
		// This one takes all the room for large bodies, and then stalls.
		begin(t, s, large.Path, serve.MaxBody, []byte("{"))
		slow := begin(t, s, large.Path, len(large.Body), large.Body[:1000])

		time.Sleep(3 * time.Second)
		sandbox.Eventually(t, func() error {
			if answer := verdict(t, s, largePod.Path, bytes.NewReader(largePod.Body)); !answer.Allowed {
				return fmt.Errorf("a large review that needs its object is still refused: %s", answer.Result.Message)
			}
			return nil
		})

		_, err := slow.Write(large.Body[1000:])
		require.NoError(t, err)
		response, err := http.ReadResponse(bufio.NewReader(slow), nil)
		require.NoError(t, err)
		defer response.Body.Close()
		text, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		assert.Contains(t, string(text), "regular-user-validation refuses", "a slow client still gets its verdict")
	}, large, bundleUpdate(t, 900<<10, true))
}

func TestOverloadIsNoWayPastAGuardrail(t *testing.T) {
	s := start(t, controlplane.ServerOptions{Config: hostPaths})
	pod := load.Pod(300)
	pod.Object["spec"].(map[string]any)["volumes"] = []any{map[string]any{"hostPath": map[string]any{"path": "/etc"}}}
	// Each of these three-byte entries takes a hundred bytes once it is read.
	router := load.Object(`{apiVersion: operator.openshift.io/v1, kind: IngressController, metadata: {name: a},
		spec: {nodePlacement: {tolerations: [` + strings.Repeat("{},", 150_000) + `{operator: Exists}]}}}`)
	reviews := []load.Review{newReview(t, "ingresscontroller-validation", offline.Change{Caller: load.Customer, Object: router}, false),
		bundleUpdate(t, 900<<10, true), bundleUpdate(t, 900<<10, false), bundleUpdate(t, 12<<20, true),
		newReview(t, "host-paths", offline.Change{Caller: load.Customer, Object: pod}, false)}
	underLoad(t, s, nil, func() {
		ctx, cancel := context.WithTimeout(t.Context(), 3*time.Second)
		defer cancel()
		result := load.Send(ctx, load.NewClient(trust(s)), func() string { return s.URL }, 96, reviews...)
		assert.NoError(t, result.FirstProblem)
		assert.GreaterOrEqual(t, result.Answered, 96)
	})
	assert.Less(t, sandbox.Metric(t, s, "process_resident_memory_bytes"), float64(256<<20), "the rendered limit")
}

package engine_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/test/rig/load"
)

// BenchmarkReview is a review less its transport, for profiling. make bench has the whole.
func BenchmarkReview(b *testing.B) {
	fleet, err := config.Load("../../../examples/host-paths/guardbee.yaml")
	require.NoError(b, err)
	for _, g := range fleet.Guardrails {
		scenario, err := offline.NewScenario(g.Program, g.Examples[0])
		require.NoError(b, err)
		if scenario.Change.Caller = load.Customer; scenario.Change.Resource.Resource == "pods" {
			scenario.Change.Object = load.Pod(4)
		}
		body := load.NewReview(g.Name, g.Guardrail, scenario.Change, false).Body
		require.NoError(b, g.Warm())
		b.Run(g.Name, func(b *testing.B) {
			var request review.Request
			var reply []byte
			b.ReportAllocs()
			for b.Loop() {
				if err := request.Parse(body); err != nil {
					b.Fatal(err)
				}
				verdict := g.Judge(b.Context(), &request, scenario.Cluster)
				response := verdict.Response(request.UID)
				reply = response.Append(reply[:0])
			}
		})
	}
}

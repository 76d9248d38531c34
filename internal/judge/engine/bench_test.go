package engine_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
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

// BenchmarkOwnRules is a clean pod under 200 rules, which one call of a webhook judges.
func BenchmarkOwnRules(b *testing.B) {
	fleet, err := config.Parse("f", []byte(load.PodRules(200)))
	require.NoError(b, err)
	own := slices.DeleteFunc(fleet.Active(), func(g *config.Guardrail) bool { return g.BuiltIn })
	change := offline.Change{Caller: load.Customer, Resource: guardrail.Resource{Version: "v1", Resource: "pods"}, Object: load.Pod(3)}
	body := load.NewReview("", own[0].Guardrail, change, false).Body
	for _, g := range own {
		require.NoError(b, g.Warm())
	}
	var request review.Request
	for b.Loop() {
		require.NoError(b, request.Parse(body))
		session := engine.Begin(&request, &offline.Cluster{})
		for _, g := range own {
			if verdict := session.Judge(b.Context(), g.Program); verdict.Reason != engine.Passed {
				b.Fatal(verdict)
			}
		}
		session.End()
	}
}

package webhooks_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/test/rig/cases"
)

func TestEveryCaseGetsItsVerdict(t *testing.T) {
	fleet := builtIn(t)
	all, callers := cases.Load()
	for _, c := range all {
		g, err := fleet.Guardrail(c.Guardrail)
		require.NoError(t, err)
		assert.Equal(t, c.Path, g.Webhook.Path)
		for caller, want := range c.Outcomes() {
			request, err := review.FromAdmission(c.By(callers[caller]))
			require.NoError(t, err)
			verdict := g.Judge(t.Context(), request, &offline.Cluster{})
			assert.NoError(t, verdict.Err)
			assert.Equal(t, want.String(), verdict.Outcome.String(), "%s: %s, by %s", c.Guardrail, c.What, caller)
			for _, message := range verdict.Messages {
				assert.Regexp(t, "^"+g.Name+" (refuses|would refuse) ", message)
				assert.Less(t, len(message), 500)
			}
		}
	}
}

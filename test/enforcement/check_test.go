package enforcement_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/cli"
	"github.com/guardbee/guardbee/internal/judge/engine"
)

// judged is a request that has been compared with an API server, and its verdicts by guardrail.
type judged struct {
	review   []byte
	verdicts map[string]engine.Verdict
}

// testCheckAgrees gives all the requests so far to the command line.
func (r *rig) testCheckAgrees(t *testing.T) {
	var in, out bytes.Buffer
	for _, j := range r.judged {
		in.Write(append(j.review, '\n'))
	}
	var stderr strings.Builder
	require.Equal(t, cli.ExitFinding, cli.Run(t.Context(), []string{"check", "-o", "json", "-"}, &in, &out, &stderr), stderr.String())
	var report struct {
		Results []struct {
			Decisions []struct {
				Guardrail, Outcome string
				Messages           []string
			}
		}
	}
	require.NoError(t, json.Unmarshal(out.Bytes(), &report))
	require.Len(t, report.Results, len(r.judged))
	for i, result := range report.Results {
		want, got := map[string][]string{}, map[string][]string{}
		for name, verdict := range r.judged[i].verdicts {
			if verdict.Refused() {
				want[name] = append([]string{verdict.Outcome.String()}, verdict.Messages...)
			}
		}
		for _, decision := range result.Decisions {
			if len(decision.Messages) > 0 {
				got[decision.Guardrail] = append([]string{decision.Outcome}, decision.Messages...)
			}
		}
		require.Equal(t, want, got, "%.2000s", r.judged[i].review)
	}
}

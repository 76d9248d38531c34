package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/inspect/check"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func TestALongInputKeepsItsOrder(t *testing.T) {
	var all strings.Builder
	name := func(i int) string { return fmt.Sprint([]string{"kube-", "shop-"}[i%2], i) }
	for i := range 1000 {
		fmt.Fprintf(&all, `{"apiVersion":"networking.k8s.io/v1","kind":"NetworkPolicy","metadata":{"name":"a","namespace":%q}}`+"\n", name(i))
	}
	o := options(t, all.String())
	report := run(t, o)
	require.Len(t, report.Results, 1000)
	for i, result := range report.Results {
		require.Equal(t, name(i), result.Namespace)
		require.Equal(t, i%2 == 0, result.Outcome == engine.Denied, name(i))
	}

	o.Stdin, o.Operation = strings.NewReader(all.String()), guardrail.Update
	_, err := check.Run(t.Context(), o)
	assert.ErrorContains(t, err, "document 1: an update needs the stored")
}

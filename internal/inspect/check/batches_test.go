package check_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func TestALongInputKeepsItsOrder(t *testing.T) {
	var all strings.Builder
	name := func(i int) string { return fmt.Sprint([]string{"kube-", "shop-"}[i%2], i) }
	for i := range 3000 {
		fmt.Fprintf(&all, `{"apiVersion":"networking.k8s.io/v1","kind":"NetworkPolicy","metadata":{"name":"a","namespace":%q}}`+"\n", name(i))
	}
	o := options(t, all.String())
	report := run(t, o)
	require.Len(t, report.Results, 3000)
	for i, result := range report.Results {
		require.Equal(t, name(i), result.Namespace)
		require.Equal(t, i%2 == 0, result.Outcome == engine.Denied, name(i))
	}

	o.Stdin, o.Operation = strings.NewReader(all.String()), guardrail.Update
	report, err := collect(t, o, false)
	require.NoError(t, err)
	require.Len(t, report.Problems, 3000)
	assert.Contains(t, report.Problems[0].Message, "document 1: an update needs the stored")
}

func TestANamespaceAtTheEndOfALongInputCountsForItsStart(t *testing.T) {
	report := run(t, options(t, strings.Repeat(mouse, 3000)+object("v1", "Namespace", "name: shop", "")))
	assert.Equal(t, map[engine.Outcome]int{engine.Admitted: 3001}, report.Summary)
}

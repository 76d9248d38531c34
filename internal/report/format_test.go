package report_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/guardbee/guardbee/internal/report"
)

func TestYAMLInPartsIsTheYAMLOfTheCompleteReport(t *testing.T) {
	long := strings.Repeat("several words ", 20)
	for _, value := range []any{nil, []int{1}, map[string]any{},
		map[string]any{"none": []int{}, "null": nil, "results": []any{map[string]any{"a": []string{long, "a\nb\n"}}, long}, "summary": map[string]int{"a": 1}},
	} {
		want, err := yaml.Marshal(value)
		require.NoError(t, err)
		var got strings.Builder
		require.NoError(t, report.Write(&got, "yaml", value, nil))
		assert.Equal(t, string(want), got.String())
	}
}

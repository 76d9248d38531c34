package guardrail_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/pkg/guardrail"
)

// FuzzPath writes the steps of any path that can be read in brackets, and reads them back.
func FuzzPath(f *testing.F) {
	for _, path := range []string{"metadata.labels['a/b']", `a["it's"][*].b-c`, "allContainers[*].image", "a[0]", "a..b", "a['[*]']", ""} {
		f.Add(path)
	}
	f.Fuzz(func(t *testing.T, path string) {
		steps, err := guardrail.Path(path).Steps()
		if err != nil {
			return
		}
		written := steps[0]
		for _, step := range steps[1:] {
			switch {
			case step == guardrail.EachEntry:
				written += step
			case strings.Contains(step, "'"):
				written += `["` + step + `"]`
			default:
				written += "['" + step + "']"
			}
		}
		again, err := guardrail.Path(written).Steps()
		require.NoError(t, err)
		require.Equal(t, steps, again)
	})
}

package cli_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/guardbee/guardbee/internal/cli"
)

func TestOnlyAllMeansEveryCluster(t *testing.T) {
	for clusters, want := range map[string]string{
		"--selector=":  "only --all means every cluster",
		"--cluster=":   "only --all means every cluster",
		"--all=false":  "only --all means every cluster",
		"--selector=(": "--selector: ",
		"--dry-run":    "[cluster selector all] is required",
	} {
		var out strings.Builder
		args := []string{"fleet", "except", "scc-validation", "--off", "--for=1h", "--reason=r", "--kubeconfig", t.TempDir() + "/none", clusters}
		assert.Equal(t, cli.ExitCannotRun, cli.Run(t.Context(), args, nil, &out, &out))
		assert.Contains(t, out.String(), want, clusters)
	}
}

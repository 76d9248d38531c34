package cli_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/guardbee/guardbee/internal/cli"
)

func TestCheckAndReplayApplyThePolicyThatGuardsGuardbee(t *testing.T) {
	const (
		job      = "apiVersion: batch/v1\nkind: Job\nmetadata: {name: impostor, namespace: openshift-validation-webhook}\n"
		labelled = "--labels=api.openshift.com/managed=true,hive.openshift.io/version-major-minor="
		exec     = `{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"Metadata","stage":"ResponseComplete","verb":"create","user":{"username":"alice"},` +
			`"objectRef":{"resource":"pods","subresource":"exec","namespace":"openshift-validation-webhook","name":"server","apiVersion":"v1"},"responseStatus":{"code":101}}` + "\n"
	)
	for flag, want := range map[string]int{"--as=alice": cli.ExitFinding, labelled + "4.19": cli.ExitFinding, labelled + "4.16": 0, "--as=system:admin": 0} {
		got := runWithInput(t, job, "check", flag, "-")
		assert.Equal(t, want, got.status, flag)
		if want == cli.ExitFinding {
			assert.Contains(t, got.stdout, "guardbee-protection refuses to create jobs/impostor")
		}
	}
	got := runWithInput(t, exec, "replay", "-")
	assert.Equal(t, cli.ExitFinding, got.status, got.stderr)
	assert.Contains(t, got.stdout, "guardbee-protection")
}

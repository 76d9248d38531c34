package classic_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

type warnings []string

func (w *warnings) HandleWarningHeaderWithContext(_ context.Context, _ int, _, text string) {
	*w = append(*w, text)
}

func TestBothFormsHonourTheMode(t *testing.T) {
	cluster := startOpenShift(t, controlplane.Options{
		AuditPolicy: `{"apiVersion": "audit.k8s.io/v1", "kind": "Policy", "rules": [{"level": "Metadata", "users": ["system:admin"], "verbs": ["create"]}]}`})
	sandbox.Install(t, cluster, sandbox.Labels(withPolicy), "--config", sandbox.Configuration(t, `
overrides:
  regular-user-validation: {mode: warn}
  ingresscontroller-validation: {mode: audit}
guardrails:
  - name: broken
    mode: warn
    match: {rules: [{apiGroups: [""], resources: [secrets]}], namespaces: [shop]}
    checks: [{offenders: "[object.no.such.field]", message: Never seen.}]
`))
	var got warnings
	connection := cluster.As(customer)
	connection.WarningHandlerWithContext = &got
	c, err := client.New(connection, client.Options{Mapper: cluster.Client.RESTMapper()})
	require.NoError(t, err)
	awaitWarnings := func(manifest string) {
		sandbox.Eventually(t, func() error {
			got = nil
			require.NoError(t, tryCreate(t, c, manifest))
			if len(got) != 2 {
				return errors.New("expected a warning from each form, got: " + strings.Join(got, "; "))
			}
			return nil
		})
	}

	awaitWarnings(trustBundle)
	const message = "regular-user-validation would refuse to create configmaps/user-ca-bundle: SRE manages the cluster's trust bundle. Change it in OpenShift Cluster Manager."
	assert.Equal(t, warnings{"Validation failed for ValidatingAdmissionPolicy 'sre-regular-user-validation' with binding 'sre-regular-user-validation': " + message, message}, got)

	awaitWarnings(`{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: shop}}`)
	assert.Equal(t, "broken could not evaluate this request: no such key: no", got[1])

	got = nil
	sandbox.Eventually(t, func() error {
		require.NoError(t, tryCreate(t, c, masterRouter))
		log, err := os.ReadFile(cluster.AuditLog)
		for _, annotation := range []string{`ingresscontroller-validation.managed.openshift.io/violation":"`, `validation_failure":"[{\"message\":\"`} {
			if !strings.Contains(string(log), annotation+"ingresscontroller-validation would refuse a toleration of") {
				err = errors.Join(err, errors.New("the audit log lacks "+annotation))
			}
		}
		return err
	})
	assert.Empty(t, got)
}

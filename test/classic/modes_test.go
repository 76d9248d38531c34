package classic_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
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
	sets, err := sandbox.Sets("--config", sandbox.Configuration(t, `
overrides:
  regular-user-validation: {mode: warn}
  ingresscontroller-validation: {mode: audit}
guardrails:
  - name: broken
    mode: warn
    match: {rules: [{apiGroups: [""], resources: [secrets]}], namespaces: [shop]}
    checks: [{offenders: "[object.no.such.field]", message: Never seen.}]
`))
	require.NoError(t, err)
	m, err := sandbox.Manage(t.Context(), cluster, sets, sandbox.Labels(beforePolicy))
	require.NoError(t, err)
	defer m.Server.Close()
	var got warnings
	connection := cluster.As(customer)
	connection.WarningHandlerWithContext = &got
	c, err := client.New(connection, client.Options{Mapper: cluster.Client.RESTMapper()})
	require.NoError(t, err)
	awaitOneWarning := func(manifest, pattern string) {
		sandbox.Eventually(t, func() error {
			got = nil
			require.NoError(t, tryCreate(t, c, manifest))
			if len(got) != 1 || !regexp.MustCompile(pattern).MatchString(got[0]) {
				return fmt.Errorf("expected one warning like %q, got %q", pattern, got)
			}
			return nil
		})
	}
	awaitAudited := func(annotation string) {
		got = nil
		sandbox.Eventually(t, func() error {
			require.NoError(t, tryCreate(t, c, masterRouter))
			log, err := os.ReadFile(cluster.AuditLog)
			if !strings.Contains(string(log), annotation+"ingresscontroller-validation would refuse a toleration of") {
				return errors.Join(err, errors.New("the audit log lacks "+annotation))
			}
			return nil
		})
		assert.Empty(t, got)
	}
	const (
		secret  = `{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: shop}}`
		message = "regular-user-validation would refuse to create configmaps/user-ca-bundle: SRE manages the cluster's trust bundle. Change it in OpenShift Cluster Manager.$"
	)

	awaitOneWarning(trustBundle, "^"+message)
	awaitOneWarning(secret, "^broken could not evaluate this request: checks\\[0], line 1 of offenders: no such key: no. If it may be absent, .*$")
	awaitAudited(`ingresscontroller-validation.managed.openshift.io/violation":"`)

	require.NoError(t, m.Hive.Sync(t.Context(), sets, sandbox.Labels(withPolicy)).Err())
	awaitOneWarning(trustBundle, "^Validation failed for ValidatingAdmissionPolicy 'sre-regular-user-validation' with binding 'sre-regular-user-validation': "+message)
	awaitOneWarning(secret, "(?s)^Validation failed for ValidatingAdmissionPolicy 'sre-all.own.some-namespaces.warn'.*no such key: no")
	awaitAudited(`validation_failure":"[{\"message\":\"`)
}

// Package platform_test runs the platform's own work, and the ways round a guardrail, against a real API
// server and controller manager.
package platform_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const account = "system:serviceaccount:"

// The fleet's own guardrails are strict enough to stop housekeeping, if anything can.
const configuration = `
guardrails:
  - name: pods-stay
    match: {operations: [DELETE], rules: [{apiGroups: [""], resources: [pods]}], namespaces: [drained]}
    checks: [{message: leave it running.}]
  - name: owners
    match: {rules: [{apiGroups: [""], resources: [pods, persistentvolumeclaims]}], namespaces: [leaving]}
    checks:
      - offenders: "object.?metadata.?labels.?owner.hasValue() ? [] : ['no owner']"
        refuseExisting: true
        message: label it with its owner.
  - name: live-stays
    match: {operations: [DELETE], rules: [{apiGroups: [""], resources: [namespaces]}], names: [live-*]}
    exempt: [{classes: [platform]}]
    checks: [{message: it is live.}]
  - name: no-claims
    match: {rules: [{apiGroups: [""], resources: [persistentvolumeclaims]}], names: [unwanted-*]}
    exempt: [{classes: [platform]}]
    checks: [{message: do without.}]
  - name: no-scratch
    match: {rules: [{apiGroups: [project.openshift.io], resources: [projectrequests]}], names: [scratch]}
    checks: [{message: choose another name.}]
`

type world struct {
	*controlplane.Cluster
	// admin is a customer whom RBAC allows everything.
	admin, sre client.Client
}

func TestThePlatform(t *testing.T) {
	cluster := sandbox.StartCluster(t, controlplane.Options{OpenShift: true, ControllerManager: true})
	require.NoError(t, cluster.AllowEveryone(t.Context()))
	sandbox.Install(t, cluster, sandbox.Labels("4.19"), "--config", sandbox.Configuration(t, configuration))
	w := world{cluster, sandbox.As(t, cluster, "alice", "cluster-admins"), sandbox.As(t, cluster, sandbox.SRE)}

	for name, test := range map[string]func(*testing.T){
		"foreground and orphan deletes finish":              w.testCascadingDeletes,
		"the migrator rewrites an object unchanged":         w.testMigration,
		"an evicted pod goes under a rule on DELETE":        w.testEviction,
		"a namespace goes under refuseExisting":             w.testNamespaceDeletion,
		"what a gone namespace left can be deleted":         w.testGoneNamespace,
		"a customer cannot ask a controller to run a pod":   w.testDeputies,
		"a customer cannot reach the server's pod or keys":  w.testAccess,
		"a large request is refused too":                    w.testLargeRequests,
		"the server's namespace is maintained":              w.testMaintenance,
		"a deputy is refused what its customer is":          w.testDeputiesOfTheTable,
		"a real controller claims no volume for a customer": w.testRealDeputy,
		"a fleet's own rules hold for projects":             w.testOwnRulesOnProjects,
		"a requested project stays its owner's":             w.testRequestedProject,
		"a granted SCC can be revoked":                      w.testRevocation,
		"a project's deletion stops at a managed one":       w.testProjectDeletion,
	} {
		t.Run(name, test)
	}
}

func create(t *testing.T, as client.Client, manifest string) *unstructured.Unstructured {
	t.Helper()
	object := sandbox.Object(t, manifest)
	require.NoError(t, as.Create(t.Context(), object))
	return object
}

// refused waits until a guardrail's policy refuses an attempt, which must be a dry run or harmless.
func refused(t *testing.T, guardrail string, attempt func() error) {
	t.Helper()
	sandbox.Eventually(t, func() error { return sandbox.ByPolicy.Check(guardrail, attempt()) })
}

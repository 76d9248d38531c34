package olm_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/inspect/verify"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/cases"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/hivesim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const ownGuardrails = `
overrides:
  service-mutation: {placement: {clusters: [classic]}}
guardrails:` + sandbox.AwkwardGuardrail + `
- name: frozen
  match:
    rules: [{apiGroups: [""], resources: [secrets]}]
    namespaceSelector: {matchLabels: {frozen: "true"}}
  exempt: [{clusterRoles: [release-manager]}]
  checks: [{message: this namespace is frozen.}]
`

func TestWebhooksAsOLMBuildsThemGiveTheSameVerdicts(t *testing.T) {
	cluster := sandbox.StartCluster(t, controlplane.Options{OpenShift: true, CRDs: olmCRDs()})
	path := sandbox.Configuration(t, ownGuardrails)
	bundle := renderBundle(t, "--config", path)
	assert.Contains(t, bundle.notes, "applies the selector for frozen")
	require.NoError(t, cluster.ApplyYAML(t.Context(), []byte(`---
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {frozen: "true"}}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: releasers},
 roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: release-manager}, subjects: [{kind: User, name: releaser}]}`)))
	fleet, err := config.Load(path)
	require.NoError(t, err)
	attempts := exampleAttempts(t, cluster, fleet)
	install(t, cluster, bundle, rollOut(t, cluster, bundle))

	t.Run("text arrives unchanged", func(t *testing.T) {
		sandbox.AssertAwkwardArrived(t, cluster, `admission webhook "awkward.managed.openshift.io" denied`)
	})
	t.Run("the server applies selectors and roles with the bundle's own access", func(t *testing.T) {
		secret := func(namespace string) client.Object {
			return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "token"}}
		}
		sandbox.AssertRefused(t, sandbox.DryRun(t, cluster, "customer", secret("shop")), `"frozen.managed.openshift.io" denied`, "this namespace is frozen.")
		assert.NoError(t, sandbox.DryRun(t, cluster, "customer", secret("default"))())
		release := sandbox.DryRun(t, cluster, "releaser", secret("shop"))
		sandbox.EventuallyAssert(t, func(t *assert.CollectT) { assert.NoError(t, release()) })
	})
	t.Run("a mutation is carried", func(t *testing.T) {
		sandbox.EventuallyAssert(t, func(c *assert.CollectT) {
			balancer := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "front"},
				Spec: corev1.ServiceSpec{Type: corev1.ServiceTypeLoadBalancer, Ports: []corev1.ServicePort{{Port: 443}}}}
			assert.NoError(c, cluster.Client.Create(t.Context(), balancer, client.DryRunAll))
			assert.NotEmpty(c, balancer.Annotations)
		})
	})
	t.Run("every example, by every kind of caller", func(t *testing.T) {
		require.NoError(t, cluster.AllowEveryone(t.Context()))
		refusals := 0
		for _, a := range attempts {
			// Webhooks fail open, so a busy machine can admit once.
			sandbox.EventuallyAssert(t, a.check)
			if len(a.refusals) > 0 {
				refusals++
			}
		}
		t.Logf("%d requests, %d of them refused", len(attempts), refusals)
		assert.Greater(t, refusals, 100)
		assert.Greater(t, len(attempts)-refusals, 100)
	})
	t.Run("verify recognises the installation, and what it has lost", func(t *testing.T) {
		findings := func() string {
			report, err := verify.Run(t.Context(), cluster.Config, fleet, nil, verify.Options{})
			require.NoError(t, err)
			assert.Contains(t, report.Notes, "guardbee was installed by OLM.")
			return fmt.Sprint(report.Findings())
		}
		sandbox.EventuallyAssert(t, func(t *assert.CollectT) { assert.Equal(t, "[]", findings()) })
		require.NoError(t, cluster.Client.DeleteAllOf(t.Context(), &registration.ValidatingWebhookConfiguration{},
			client.MatchingLabels{"olm.webhook-description-generate-name": "scc-validation.managed.openshift.io"}))
		assert.Contains(t, findings(), "scc-validation.managed.openshift.io-* is missing")
	})
	t.Run("the Template's policies come with the version, and go with the configuration", func(t *testing.T) {
		hive, secret := hivesim.New(cluster.Client), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: controlplane.WebhookNamespace, Name: "validation-webhook-service-cert"}}
		require.NoError(t, cluster.Client.Patch(t.Context(), secret, sandbox.Merge(
			`{"metadata": {"ownerReferences": [{"apiVersion": "operators.coreos.com/v1alpha1", "kind": "ClusterServiceVersion", "name": "old", "uid": "1"}]}}`)))
		require.NoError(t, hive.Sync(t.Context(), bundle.sets(t), sandbox.Labels("4.19")).Err())
		sandbox.AssertAwkwardArrived(t, cluster, "ValidatingAdmissionPolicy 'sre-")
		kept := &corev1.Secret{}
		require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKeyFromObject(secret), kept))
		assert.Empty(t, kept.OwnerReferences)
		assert.Equal(t, secret.Data, kept.Data)

		off := renderBundle(t, "--config", sandbox.Configuration(t, "native: {enabled: false}"))
		require.NoError(t, hive.Sync(t.Context(), off.sets(t), sandbox.Labels("4.19")).Err())
		var policies registration.ValidatingAdmissionPolicyList
		require.NoError(t, cluster.Client.List(t.Context(), &policies))
		assert.Empty(t, policies.Items)
	})
}

// attempt is a request, with the refusals that the guardrails give it offline.
type attempt struct {
	name     string
	send     func() error
	refusals []string
}

func (a *attempt) check(t *assert.CollectT) {
	if err := a.send(); len(a.refusals) == 0 {
		assert.NoError(t, err, a.name)
	} else {
		assert.Contains(t, a.refusals, fmt.Sprint(err), a.name)
	}
}

// exampleAttempts stores what the ungated guardrails' examples change, and pairs each with each caller.
func exampleAttempts(t *testing.T, cluster *controlplane.Cluster, fleet *config.Fleet) (attempts []*attempt) {
	_, callers := cases.Load()
	var ungated []*config.Guardrail
	for _, g := range fleet.On(guardrail.Classic) {
		if g.Placement.Gate() == nil && g.Kind == guardrail.Validating && g.BuiltIn {
			ungated = append(ungated, g)
		}
	}
	scenarios := map[string]*offline.Scenario{}
	for _, g := range ungated {
		for _, example := range g.Examples {
			scenario, err := offline.NewScenario(g.Program, example)
			require.NoError(t, err)
			store(t, cluster, scenario.Change)
			scenarios[g.Name+": "+example.Name] = scenario
		}
	}
	for example, scenario := range scenarios {
		change := asStored(t, cluster, scenario.Change)
		for name, user := range callers {
			change.Caller = offline.Caller(user.Username, user.Groups...)
			a := &attempt{name: example + ", by " + name, send: sender(t, cluster, change)}
			request, err := change.Request()
			require.NoError(t, err)
			for _, judge := range ungated {
				if verdict := judge.Judge(t.Context(), request, scenario.Cluster); verdict.Outcome == engine.Denied {
					a.refusals = append(a.refusals, fmt.Sprintf(`admission webhook "%s.managed.openshift.io" denied the request: %s`, judge.Name, verdict.Messages[0]))
				}
			}
			attempts = append(attempts, a)
		}
	}
	return attempts
}

// asStored is the same change to the object that the API server holds, with its defaults and labels.
func asStored(t *testing.T, cluster *controlplane.Cluster, change offline.Change) offline.Change {
	if change.OldObject == nil {
		return change
	}
	stored := change.OldObject.DeepCopy()
	require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKeyFromObject(stored), stored))
	if change.Object != nil {
		patch := mergePatch(t, change)
		change.Object = stored.DeepCopy()
		require.NoError(t, cluster.Client.Patch(t.Context(), change.Object, patch, client.DryRunAll))
	}
	change.OldObject = stored
	return change
}

func mergePatch(t *testing.T, change offline.Change) client.Patch {
	patch, err := client.MergeFrom(change.OldObject).Data(change.Object)
	require.NoError(t, err)
	return client.RawPatch(types.MergePatchType, patch)
}

func store(t *testing.T, cluster *controlplane.Cluster, change offline.Change) {
	if namespace := change.Subject().GetNamespace(); namespace != "" {
		require.NoError(t, cluster.EnsureNamespaces(t.Context(), namespace))
	}
	if change.OldObject == nil {
		return
	}
	old := change.OldObject.DeepCopy()
	if old.GetKind() == "SecurityContextConstraints" {
		// The CRD requires these, and OpenShift fills them in.
		for _, field := range []string{"allowedCapabilities", "defaultAddCapabilities", "priority", "requiredDropCapabilities", "volumes"} {
			old.Object[field] = nil
		}
	}
	require.NoError(t, cluster.Apply(t.Context(), old))
}

func sender(t *testing.T, cluster *controlplane.Cluster, change offline.Change) func() error {
	caller, err := cluster.ClientAs(change.Caller.Username, change.Caller.Groups...)
	require.NoError(t, err)
	caller = client.NewDryRunClient(caller)
	return func() error {
		object := change.Subject().DeepCopy()
		switch change.Operation() {
		case guardrail.Create:
			// Admission comes before the check for a name that another example has taken.
			return client.IgnoreAlreadyExists(caller.Create(t.Context(), object))
		case guardrail.Delete:
			return caller.Delete(t.Context(), object)
		}
		return caller.Patch(t.Context(), object, mergePatch(t, change))
	}
}

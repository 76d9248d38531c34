// Package mutations_test runs a fleet's own mutations on a real API server: in the webhook server, in a policy, and in both.
package mutations_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/inspect/audit"
	"github.com/guardbee/guardbee/internal/inspect/verify"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const configuration = "testdata/guardbee.yaml"

type world struct {
	*controlplane.Cluster
	t        *testing.T
	warnings []string
}

func (w *world) HandleWarningHeaderWithContext(_ context.Context, _ int, _, text string) {
	w.warnings = append(w.warnings, text)
}

// send makes a change as a dry run, and gives what a mutation can change of the result.
func (w *world) send(change offline.Change) ([]any, error) {
	connection := w.As(change.Caller.Username, change.Caller.Groups...)
	connection.WarningHandlerWithContext, w.warnings = w, nil
	caller, err := client.New(connection, client.Options{Mapper: w.Client.RESTMapper(), DryRun: new(true)})
	require.NoError(w.t, err)
	ctx, object := w.t.Context(), change.Object.DeepCopy()
	var text []byte
	if change.OldObject != nil {
		text, err = client.MergeFrom(change.OldObject).Data(object)
		require.NoError(w.t, err)
	}
	switch {
	case change.OldObject == nil:
		err = caller.Create(ctx, object)
	case change.Resource.Subresource != "":
		err = caller.SubResource(change.Resource.Subresource).Patch(ctx, object, sandbox.Merge(string(text)))
	default:
		err = caller.Patch(ctx, object, sandbox.Merge(string(text)))
	}
	// The API server adds its own tolerations before any mutation does.
	found, _, _ := unstructured.NestedFieldNoCopy(object.Object, "spec", "tolerations")
	tolerations, _ := found.([]any)
	slices.SortFunc(tolerations, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	return []any{object.GetLabels(), object.GetAnnotations(), object.Object["spec"], object.Object["data"]}, err
}

func (w *world) store(object *unstructured.Unstructured) {
	stored := object.DeepCopy()
	unstructured.RemoveNestedField(stored.Object, "spec", "ephemeralContainers")
	written := stored.DeepCopy()
	require.NoError(w.t, w.Client.Create(w.t.Context(), stored))
	if !reflect.DeepEqual(written, object) {
		text, _ := client.MergeFrom(written).Data(object)
		require.NoError(w.t, w.Client.SubResource("ephemeralcontainers").Patch(w.t.Context(), stored, sandbox.Merge(string(text))))
	}
}

func (w *world) apply(objects []manifests.Object) {
	text, err := manifests.YAML(objects)
	require.NoError(w.t, err)
	decoded, err := controlplane.Decode(text)
	require.NoError(w.t, err)
	require.NoError(w.t, w.Apply(w.t.Context(), controlplane.AsBeta(decoded)...))
}

func (w *world) await(name string, change offline.Change, want []any) {
	sandbox.Eventually(w.t, func() error {
		if got, err := w.send(change); err != nil || !assert.ObjectsAreEqual(want, got) {
			return fmt.Errorf("%s: wanted\n%v, but got\n%v, with %v and %q", name, want, got, fmt.Sprint(err), w.warnings)
		}
		return nil
	})
}

func TestEveryFormGivesTheExamplesResults(t *testing.T) {
	fleet, err := config.Load(configuration)
	require.NoError(t, err)
	own := slices.DeleteFunc(fleet.Active(), func(g *config.Guardrail) bool { return g.BuiltIn })
	w := &world{Cluster: sandbox.StartCluster(t, controlplane.Options{APIServerFlags: controlplane.MutatingPolicyFlags}), t: t}
	ctx := t.Context()
	require.NoError(t, errors.Join(w.AllowEveryone(ctx), w.CreateWebhookService(ctx), w.EnsureNamespaces(ctx, "parents", "mirror", "lists", "nested", "claims", "shared")))

	// An example should end as its result does while the cluster has no mutations.
	var examples []func(inServer bool)
	for _, g := range own {
		for _, example := range g.Examples {
			require.Empty(t, offline.Try(ctx, g.Program, example).Failure, example.Name)
			scenario, err := offline.NewScenario(g.Program, example)
			require.NoError(t, err)
			if scenario.Change.OldObject != nil {
				w.store(scenario.Change.OldObject)
			}
			expected := scenario.Change
			expected.Object = scenario.Result
			want, err := w.send(expected)
			require.NoError(t, err, example.Name)
			examples = append(examples, func(inServer bool) {
				if inServer || !g.Webhook.Only {
					w.await(example.Name, scenario.Change, want)
				}
			})
		}
	}
	configMap := func(fields string) offline.Change {
		return offline.Change{Caller: offline.Caller(""), Object: sandbox.Object(t, `{apiVersion: v1, kind: ConfigMap, metadata: {name: m, namespace: shared}, `+fields+`}`)}
	}
	labelled := func(data any) []any {
		return []any{map[string]string{"first": "1", "second": "2"}, map[string]string(nil), nil, data}
	}
	untouched := func(data any) []any { return []any{map[string]string(nil), map[string]string(nil), nil, data} }
	doubled := map[string]any{"doubled": "a"}
	all := func(inServer bool) {
		for _, example := range examples {
			example(inServer)
		}
		w.await("two guardrails make one parent", configMap(""), labelled(nil))
		if !inServer {
			w.await("a prefix that would double", configMap("data: {doubled: a}"), untouched(doubled))
			w.await("a value of the wrong type", configMap("immutable: true"), untouched(nil))
			return
		}
		assert.Equal(t, []string{"warns would default metadata.labels.third"}, w.warnings)
		w.await("a prefix that would double", configMap("data: {doubled: a}"), labelled(doubled))
		assert.Regexp(t, "doubles left this object unchanged: mutations.*: running it again would change its own result", fmt.Sprint(w.warnings))
		w.await("a value of the wrong type", configMap("immutable: true"), labelled(nil))
		assert.Regexp(t, "mistyped left this object unchanged: mutations.*: the value must be of the type string", fmt.Sprint(w.warnings))
	}

	policies := manifests.MutatingPolicies(fleet, own)
	w.apply(policies)
	all(false)

	delivered, err := fleet.Delivered()
	require.NoError(t, err)
	options := controlplane.ServerOptions{Config: filepath.Join(t.TempDir(), "guardbee.yaml")}
	options.Kubeconfig, err = w.KubeconfigFile(controlplane.AdminUser, controlplane.AdminGroup)
	require.NoError(t, errors.Join(err, os.WriteFile(options.Config, delivered, 0o600)))
	server, err := controlplane.StartServer(options)
	require.NoError(t, err)
	defer server.Close()
	w.apply(manifests.Admission(fleet, own, manifests.ServiceEndpoint(fleet), config.WebhookAndNative))
	require.NoError(t, errors.Join(w.Route(server.Address), w.InjectCA(ctx, server.CA)))
	sandbox.Eventually(t, func() error {
		if _, err := w.send(configMap("")); err != nil || len(w.warnings) == 0 {
			return fmt.Errorf("the server has not warned: %w", err)
		}
		return nil
	})
	all(true)

	assert.Empty(t, w.verify(fleet).Findings())
	w.audit(fleet, own)

	// An exception reaches the policy, which leaves its caller to the server.
	exception := config.Exception{Guardrail: "first", Exemption: guardrail.Exemption{Callers: guardrail.Callers{Users: []string{"bob"}}, Until: "2099-01-01", Reason: "a test"}}
	w.apply(manifests.Exception(fleet, exception.ID(), exception))
	asBob := configMap("")
	asBob.Caller = offline.Caller("bob")
	w.await("an excepted caller", asBob, []any{map[string]string{"second": "2"}, map[string]string(nil), nil, nil})

	for i, policy := range policies {
		policies[i] = manifests.Inert(policy)
	}
	w.apply(policies)
	assert.Contains(t, fmt.Sprint(w.verify(fleet).Findings()), "the MutatingAdmissionPolicy sre-mutate.all.own is an inert stub")
	w.apply(manifests.Admission(fleet, own, manifests.ServiceEndpoint(fleet), config.WebhookOnly))
	all(true)
}

// verify asks about a guardrail with only mutations, and one that has a check too.
func (w *world) verify(fleet *config.Fleet) verify.Report {
	report, err := verify.Run(w.t.Context(), w.Config, fleet, sandbox.Labels("4.23"), verify.Options{Only: []string{"lists", "claims"}})
	require.NoError(w.t, err)
	for _, name := range []string{"lists", "claims"} {
		assert.True(w.t, slices.ContainsFunc(report.Results, func(r verify.Result) bool { return r.Guardrail == name && r.Detail == "patched" }), report.Results)
	}
	return report
}

// audit finds the objects that were stored before there were mutations.
func (w *world) audit(fleet *config.Fleet, own []*config.Guardrail) {
	var messages []string
	_, err := audit.Run(w.t.Context(), w.Config, fleet.Vocabulary, own, func(finding audit.Finding) error {
		messages = append(messages, finding.Message)
		return nil
	})
	require.NoError(w.t, err)
	assert.Subset(w.t, messages, []string{"mirror would set allContainers[*].image", "claims would default metadata.labels.tier, set spec.storageClassName"})
}

// Package enforcement_test sends the same requests to the engine, and to real API servers that have
// only the webhooks or only the policies.
package enforcement_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/compiler"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// rig is a cluster with every validating guardrail in one form.
type rig struct {
	*controlplane.Cluster
	fleet      *config.Fleet
	guardrails []*config.Guardrail
	form       sandbox.Denial
	sre        client.Client
	namespaces map[string]bool
	judged     []judged
}

func newRig(t *testing.T, version string, form sandbox.Denial) *rig {
	fleet, err := config.Load("")
	require.NoError(t, err)
	cluster := sandbox.StartCluster(t, controlplane.Options{Version: version, OpenShift: true, ControllerManager: version == controlplane.DefaultVersion})
	require.NoError(t, cluster.AllowEveryone(t.Context()))
	require.NoError(t, cluster.CreateWebhookService(t.Context()))
	r := &rig{Cluster: cluster, fleet: fleet, guardrails: fleet.On(guardrail.Classic), form: form,
		sre: sandbox.As(t, cluster, sandbox.SRE), namespaces: map[string]bool{"": true}}

	var objects []manifests.Object
	for _, bundle := range manifests.Bundles(fleet, r.guardrails) {
		if form == sandbox.ByPolicy {
			objects = append(objects, bundle.Policies(manifests.ServiceEndpoint(fleet))...)
		} else {
			objects = append(objects, bundle.Webhooks(manifests.ServiceEndpoint(fleet), config.WebhookOnly)...)
		}
	}
	text, err := manifests.YAML(objects)
	require.NoError(t, err)
	require.NoError(t, cluster.ApplyYAML(t.Context(), text))
	if form == sandbox.ByWebhook {
		server, err := controlplane.StartServer(controlplane.ServerOptions{})
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, server.Close()) })
		require.NoError(t, errors.Join(cluster.Route(server.Address), cluster.InjectCA(t.Context(), server.CA)))
	}

	for _, g := range r.guardrails {
		scenario, err := offline.NewScenario(g.Program, g.Examples[0])
		require.NoError(t, err)
		change := r.prepare(t, scenario.Change)
		sandbox.Eventually(t, func() error { return r.disagreement(r.judge(t, change), r.send(t, change, false)) })
	}
	return r
}

// prepare makes the cluster hold the change's stored object, and returns the change as it then is.
func (r *rig) prepare(t *testing.T, change offline.Change) offline.Change {
	t.Helper()
	prepared, err := r.tryPrepare(t.Context(), change)
	require.NoError(t, err)
	return prepared
}

func (r *rig) tryPrepare(ctx context.Context, change offline.Change) (offline.Change, error) {
	if namespace := change.Subject().GetNamespace(); !r.namespaces[namespace] {
		created := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "Namespace", "metadata": map[string]any{"name": namespace}}}
		if err := client.IgnoreAlreadyExists(r.sre.Create(ctx, created)); err != nil {
			return change, err
		}
		r.namespaces[namespace] = true
	}
	change.Object, change.OldObject = completed(change.Object), completed(change.OldObject)
	if change.OldObject == nil {
		return change, nil
	}
	stored := change.OldObject.DeepCopy()
	err := retry.OnError(retry.DefaultBackoff, func(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }, func() error {
		current := change.OldObject.DeepCopy()
		if err := r.sre.Get(ctx, client.ObjectKeyFromObject(current), current); apierrors.IsNotFound(err) {
			stored.SetResourceVersion("")
			return r.sre.Create(ctx, stored)
		} else if err != nil {
			return err
		}
		if isShipped(current) {
			stored = current
			return nil
		}
		stored.SetResourceVersion(current.GetResourceVersion())
		if err := r.sre.Update(ctx, stored); !apierrors.IsInvalid(err) {
			return err
		}
		// A field that cannot change differs, so start again from nothing.
		_ = r.sre.Patch(ctx, current, sandbox.Merge(`{"metadata":{"finalizers":null}}`))
		if err := r.sre.Delete(ctx, current, client.GracePeriodSeconds(0)); err != nil {
			return err
		}
		stored.SetResourceVersion("")
		return r.sre.Create(ctx, stored)
	})
	if err != nil {
		return change, err
	}
	if change.Object != nil {
		change.Object, err = rebased(change.Object, change.OldObject, stored)
	}
	change.OldObject = stored
	return change, err
}

// isShipped is true of what the cluster itself needs, which is used as it is found.
func isShipped(object *unstructured.Unstructured) bool {
	name := object.GetName()
	return object.GetKind() == "CustomResourceDefinition" && strings.HasSuffix(name, ".coreos.com") ||
		object.GetKind() == "ClusterRole" && object.GetLabels()["kubernetes.io/bootstrapping"] != "" || strings.HasPrefix(name, "system:controller:")
}

type answer struct {
	err      error
	warnings []string
}

func (a *answer) HandleWarningHeaderWithContext(_ context.Context, _ int, _, text string) {
	a.warnings = append(a.warnings, text)
}

// send makes a prepared change as a dry run. A delete can be that of a collection of one.
func (r *rig) send(t *testing.T, change offline.Change, collection bool) answer {
	t.Helper()
	var got answer
	connection := r.As(change.Caller.Username, change.Caller.Groups...)
	connection.WarningHandlerWithContext = &got
	c, err := client.New(connection, client.Options{Mapper: r.Client.RESTMapper(), DryRun: new(true)})
	require.NoError(t, err)
	ctx, object := t.Context(), change.Subject().DeepCopy()
	got.err = retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		switch change.Operation() {
		case guardrail.Create:
			// Admission comes before the write that finds the name taken.
			return client.IgnoreAlreadyExists(c.Create(ctx, object))
		case guardrail.Delete:
			if collection {
				return c.DeleteAllOf(ctx, object, client.InNamespace(object.GetNamespace()), client.MatchingFields{"metadata.name": object.GetName()})
			}
			return c.Delete(ctx, object)
		}
		current := object.DeepCopy()
		if err := r.sre.Get(ctx, client.ObjectKeyFromObject(object), current); err != nil {
			return err
		}
		object.SetResourceVersion(current.GetResourceVersion())
		switch subresource := change.Resource.Subresource; subresource {
		case "":
			return c.Update(ctx, object)
		case "scale":
			return c.SubResource(subresource).Patch(ctx, object, sandbox.Merge(`{"spec":{"replicas":3}}`),
				client.WithSubResourceBody(&unstructured.Unstructured{Object: map[string]any{"apiVersion": "autoscaling/v1", "kind": "Scale"}}))
		default:
			return c.SubResource(subresource).Update(ctx, object)
		}
	})
	return got
}

// judge gives the engine's verdicts by guardrail, for those that this rig's form can enforce.
func (r *rig) judge(t *testing.T, change offline.Change) map[string]engine.Verdict {
	t.Helper()
	request, err := change.Request()
	require.NoError(t, err)
	verdicts := map[string]engine.Verdict{}
	for _, g := range r.guardrails {
		if r.enforces(g, change.Resource) {
			verdicts[g.Name] = g.Judge(t.Context(), request, &offline.Cluster{})
			require.NoError(t, verdicts[g.Name].Err)
		}
	}
	r.judged = append(r.judged, judged{must(review.Marshal(change.Admission())), verdicts})
	return verdicts
}

func (r *rig) enforces(g *config.Guardrail, resource guardrail.Resource) bool {
	_, aggregated := compiler.SplitAggregated(g.Match.Rules)
	return r.form == sandbox.ByWebhook || g.Mode == guardrail.Deny ||
		!slices.ContainsFunc(aggregated, func(rule guardrail.Rule) bool { return rule.Covers(resource) })
}

// disagreement says how the API server's answer differs from the engine's in verdict, message or code.
func (r *rig) disagreement(verdicts map[string]engine.Verdict, got answer) error {
	var denials, warnings []string
	for name, verdict := range verdicts {
		switch verdict.Outcome {
		case engine.Denied:
			// Of several guardrails that deny a request, the API server reports any one.
			if message, denied := r.form.Message(name, got.err); denied && message == verdict.Messages[0] {
				return r.form.Check(name, got.err)
			}
			denials = append(denials, verdict.Messages[0])
		case engine.Warned:
			warnings = append(warnings, verdict.Messages...)
		}
	}
	if len(denials) > 0 || got.err != nil {
		return fmt.Errorf("the engine's denials are %q, and the API server's answer is: %v", denials, fmt.Sprint(got.err))
	}
	var ours []string
	for _, warning := range got.warnings {
		if _, message, native := strings.Cut(warning, "': "); native && strings.HasPrefix(warning, "Validation failed") {
			ours = append(ours, message)
		} else if strings.Contains(warning, " would refuse ") || strings.Contains(warning, " could not evaluate ") {
			ours = append(ours, warning)
		}
	}
	if !slices.Equal(warnings, ours) {
		return fmt.Errorf("the engine's warnings are %q, and the API server's are %q", warnings, ours)
	}
	return nil
}

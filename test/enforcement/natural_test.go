package enforcement_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// naturalRules are written the obvious way, with no thought for subresources, workloads or controllers.
const naturalRules = `guardrails:
- {name: no-privileged, match: &pods {rules: [{apiGroups: [""], resources: [pods]}], exceptNamespaces: [$managed]}, exempt: [{classes: [platform]}],
   checks: [{offenders: "object.spec.containers.filter(c, c.?securityContext.?privileged.orValue(false)).map(c, c.name)", message: m}]}
- {name: few-cpus, match: *pods, podTemplates: deny,
   checks: [{expression: "variables.allContainers.all(c, quantity(c.resources.limits.cpu).isLessThan(quantity('5')))", message: m}]}
- {name: no-shell, match: {operations: [CREATE], rules: [{apiGroups: [""], resources: [pods]}], objectSelector: {matchLabels: {strict: "true"}}},
   checks: [{offenders: "object.spec.containers.map(c, c.image).filter(image, image == 'shell')", message: m}]}
- {name: few-replicas, match: {rules: [{apiGroups: [apps], resources: [deployments]}]},
   checks: [{offenders: "object.spec.replicas > 5 ? ['too many'] : []", message: m}]}
`

func TestARuleWrittenTheObviousWayHolds(t *testing.T) {
	path := sandbox.Configuration(t, naturalRules)
	fleet, err := config.Load(path)
	require.NoError(t, err)
	assert.Empty(t, fleet.Notes())
	ctx, cluster := t.Context(), sandbox.StartCluster(t, controlplane.Options{})
	server, err := controlplane.StartServer(controlplane.ServerOptions{Config: path})
	require.NoError(t, err)
	defer server.Close()
	require.NoError(t, cluster.AllowEveryone(ctx))
	require.NoError(t, cluster.CreateWebhookService(ctx))
	require.NoError(t, cluster.Route(server.Address))
	r := &rig{Cluster: cluster, fleet: fleet, guardrails: own(fleet), sre: sandbox.As(t, cluster, sandbox.SRE), namespaces: map[string]bool{"": true}}

	const container = "{name: app, image: app, resources: {limits: {cpu: '1'}}}"
	privileged, large := strings.Replace(container, "image", "securityContext: {privileged: true}, image", 1), strings.Replace(container, "'1'", "'64'", 1)
	pod := func(namespace, container string) *unstructured.Unstructured {
		return sandbox.Object(t, fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: app, namespace: %s, labels: {strict: 'true'}}, spec: {containers: [%s]}}", namespace, container))
	}
	template := func(container string) string {
		return "template: {metadata: {labels: {strict: 'true'}}, spec: {restartPolicy: RESTART, containers: [" + container + "]}}"
	}
	deployment := func(container string) *unstructured.Unstructured {
		return sandbox.Object(t, "{apiVersion: apps/v1, kind: Deployment, metadata: {name: app, namespace: shop}, spec: {replicas: 1, selector: {matchLabels: {strict: 'true'}}, "+
			strings.Replace(template(container), "RESTART", "Always", 1)+"}}")
	}
	cronJob := sandbox.Object(t, "{apiVersion: batch/v1, kind: CronJob, metadata: {name: app, namespace: shop}, spec: {schedule: '@daily', jobTemplate: {spec: {"+
		strings.Replace(template(strings.Replace(container, "image: app", "image: shell", 1)), "RESTART", "Never", 1)+"}}}}")
	create := func(user string, object *unstructured.Unstructured) answer {
		change := r.prepare(t, offline.Change{Caller: offline.Caller(user), Object: object, Resource: offline.ResourceOf(object.GroupVersionKind(), nil)})
		got := r.send(t, change, false)
		assert.NoError(t, r.disagreement(r.judge(t, change), got))
		return got
	}
	require.NoError(t, cluster.EnsureNamespaces(ctx, "shop"))
	require.NoError(t, cluster.Apply(ctx, pod("shop", container), deployment(container)))
	customer := client.NewDryRunClient(sandbox.As(t, cluster, "customer"))
	patch := func(subresource, patch string) error {
		return customer.SubResource(subresource).Patch(ctx, pod("shop", container), client.RawPatch(types.StrategicMergePatchType, []byte(patch)))
	}
	scale := func(replicas int) error {
		return customer.SubResource("scale").Patch(ctx, deployment(container), sandbox.Merge(fmt.Sprintf(`{"spec":{"replicas":%d}}`, replicas)),
			client.WithSubResourceBody(sandbox.Object(t, "{apiVersion: autoscaling/v1, kind: Scale}")))
	}
	const controller = guardrail.ServiceAccountPrefix + "kube-system:replicaset-controller"

	for _, enforcement := range []config.Enforcement{config.WebhookOnly, config.WebhookAndNative} {
		require.NoError(t, cluster.ApplyYAML(ctx, must(manifests.YAML(manifests.Admission(fleet, r.guardrails, manifests.ServiceEndpoint(fleet), enforcement)))))
		require.NoError(t, cluster.InjectCA(ctx, server.CA))
		if r.form = sandbox.ByWebhook; enforcement == config.WebhookAndNative {
			r.form = sandbox.ByPolicy
			server.Kill()
		}
		sandbox.Eventually(t, func() error {
			warned := r.send(t, offline.Change{Caller: offline.Caller(""), Object: cronJob}, false)
			if len(warned.warnings) != 1 {
				return fmt.Errorf("the CronJob got the warnings %q", warned.warnings)
			}
			return errors.Join(r.form.Check("few-replicas", scale(60)), r.form.Check("few-cpus", customer.Create(ctx, deployment(large))))
		})
		assert.NoError(t, scale(0))
		assert.NoError(t, r.form.Check("no-privileged", patch("ephemeralcontainers", `{"spec":{"ephemeralContainers":[{"name":"debug","image":"a","securityContext":{"privileged":true}}]}}`)))
		assert.NoError(t, r.form.Check("no-shell", patch("ephemeralcontainers", `{"spec":{"ephemeralContainers":[{"name":"debug","image":"shell"}]}}`)))
		assert.NoError(t, patch("ephemeralcontainers", `{"spec":{"ephemeralContainers":[{"name":"debug","image":"a"}]}}`), "it cannot have the limits that a rule demands")
		assert.NoError(t, r.form.Check("few-cpus", patch("resize", `{"spec":{"containers":[{"name":"app","resources":{"requests":{"cpu":"64"},"limits":{"cpu":"64"}}}]}}`)))

		assert.Contains(t, fmt.Sprint(create("customer", deployment(privileged)).warnings), "no-privileged would refuse app: m")
		assert.Contains(t, fmt.Sprint(create("customer", cronJob).warnings), "no-shell would refuse shell: m")
		assert.Equal(t, answer{}, create("customer", deployment(container)))
		assert.NoError(t, r.form.Check("no-privileged", create(controller, pod("shop", privileged)).err))
		assert.NoError(t, create(controller, pod("openshift-later", privileged)).err)
		assert.NoError(t, create("system:admin", pod("shop", privileged)).err)
	}
}

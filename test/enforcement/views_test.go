package enforcement_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const (
	poolCRD = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: pools.example.com},
		spec: {group: example.com, scope: Namespaced, names: {plural: pools, kind: Pool}, versions: [{name: v1, served: true, storage: true,
			subresources: {scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}},
			schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}, replicas: {type: integer}, ratio: {type: number}}}}}}}]}}`
	viewRules = `schemas: {crdFiles: [%s]}
guardrails:
- {name: size, match: &pools {rules: [{apiGroups: [example.com], resources: [pools]}]}, checks: [{expression: "object.kind != 'Pool' || object.spec.size <= 5", message: m}]}
- {name: replicas, match: *pools, checks: [{expression: "object.spec.?replicas.orValue(0) <= 2", message: m}]}
- {name: ratio, match: *pools, checks: [{expression: "!has(object.spec.ratio) || object.spec.ratio * 100.0 <= 150.0", message: m}]}
- {name: no-shell, match: {rules: [{apiGroups: [""], resources: [pods/exec]}]}, checks: [{offenders: "object.command.filter(word, word == 'sh')", message: m}]}
- {name: host-ports, match: &pods {rules: [{apiGroups: [""], resources: [pods]}]}, podTemplates: deny, exempt: [{users: [deployer]}, {classes: [platform]}],
   checks: [{expression: "object.spec.containers.all(c, c.?ports.orValue([]).all(p, !has(p.hostPort)))", message: m}]}
- {name: requests, match: *pods, exempt: [{users: [deployer]}],
   checks: [{offenders: "variables.allContainers.filter(c, !('memory' in c.resources.?requests.orValue({})) || c.image == '').map(c, c.name)", message: m}]}
- {name: whole, match: *pods, podTemplates: deny,
   checks: [{expression: "object.spec.all(field, field != 'hostPID') && object.spec.containers.all(c, c.all(field, field != 'tty'))", message: m}]}
`
)

func TestARuleIsGivenTheObjectThatItExpects(t *testing.T) {
	path := sandbox.Configuration(t, fmt.Sprintf(viewRules, sandbox.File(t, []byte(poolCRD))))
	fleet, err := config.Load(path)
	require.NoError(t, err)
	assert.Empty(t, fleet.Notes())
	// The server has no CRD files, so it gets what it needs of them in its configuration.
	delivered := sandbox.File(t, must(fleet.Delivered()))

	for enforcement, form := range map[config.Enforcement]sandbox.Denial{config.WebhookOnly: sandbox.ByWebhook, config.NativeOnly: sandbox.ByPolicy} {
		ctx, cluster := t.Context(), installOwn(t, controlplane.OldestPolicyVersion, delivered, fleet, enforcement, sandbox.Object(t, poolCRD))
		r := &rig{Cluster: cluster, fleet: fleet, guardrails: own(fleet), form: form, sre: cluster.Client, namespaces: map[string]bool{"": true}}
		customer := client.NewDryRunClient(sandbox.As(t, cluster, "customer"))
		raw := discovery.NewDiscoveryClientForConfigOrDie(cluster.As("customer")).RESTClient()

		const pool = "{apiVersion: example.com/v1, kind: Pool, metadata: {name: p, namespace: shop}, spec: {size: 1}}"
		sandbox.Eventually(t, func() error { return cluster.Apply(ctx, sandbox.Object(t, pool)) })
		scale := func(size int) error {
			return customer.SubResource("scale").Patch(ctx, sandbox.Object(t, pool), sandbox.Merge(fmt.Sprintf(`{"spec":{"replicas":%d}}`, size)),
				client.WithSubResourceBody(sandbox.Object(t, "{apiVersion: autoscaling/v1, kind: Scale}")))
		}
		sandbox.Eventually(t, func() error { return form.Check("size", scale(50)) })
		assert.NoError(t, scale(4), "a Scale's replicas are not the Pool's")

		withRatio := func(ratio string) error {
			body := `{"apiVersion": "example.com/v1", "kind": "Pool", "metadata": {"name": "new"}, "spec": {"size": 1, "ratio": ` + ratio + `}}`
			return raw.Post().AbsPath("/apis/example.com/v1/namespaces/shop/pools").Param("dryRun", "All").Body([]byte(body)).Do(ctx).Error()
		}
		assert.NoError(t, withRatio("1.0"))
		assert.NoError(t, withRatio("1"))
		assert.NoError(t, form.Check("ratio", withRatio("2.0")))

		const limited = "resources: {limits: {memory: 1Gi}}"
		pod := sandbox.Object(t, "{apiVersion: v1, kind: Pod, metadata: {name: app, namespace: shop}, spec: {containers: [{name: app, image: app, "+limited+"}]}}")
		require.NoError(t, cluster.Apply(ctx, pod))
		exec := func(command string) error {
			return raw.Post().AbsPath("/api/v1/namespaces/shop/pods/app/exec").Param("command", command).Param("stdout", "true").Do(ctx).Error()
		}
		assert.NoError(t, form.Check("no-shell", exec("sh")))
		assert.ErrorContains(t, exec("ls"), "does not have a host assigned")
		debug := func(more string) error {
			return customer.SubResource("ephemeralcontainers").Patch(ctx, pod.DeepCopy(), sandbox.Merge(`{"spec":{"ephemeralContainers":[{"name":"debug","image":"a"`+more+`}]}}`))
		}
		assert.NoError(t, debug(""))
		assert.NoError(t, form.Check("whole", debug(`,"tty":true`)))

		for _, c := range []struct{ user, spec, container, denier, warner string }{
			{"customer", "", limited, "", ""},
			{"customer", "", "resources: {limits: {memory: 1Gi}, requests: {cpu: 1}}", "", ""},
			{"customer", "", "resources: {limits: {cpu: 1}}", "", "requests"},
			{"deployer", "", "resources: {}", "", "requests"},
			{"customer", "", limited + ", ports: [{containerPort: 80}]", "", ""},
			{"customer", "hostNetwork: true,", limited + ", ports: [{containerPort: 80}]", "host-ports", ""},
			{"deployer", "hostNetwork: true,", limited + ", ports: [{containerPort: 80}]", "", "host-ports"},
			{sandbox.SRE, "hostNetwork: true,", limited + ", ports: [{containerPort: 80}]", "", "host-ports"},
			{"customer", "hostPID: true,", limited, "whole", ""},
			{"customer", "", limited + ", tty: true", "whole", ""},
		} {
			deployment := sandbox.Object(t, fmt.Sprintf(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: app, namespace: shop}, spec: {selector: {matchLabels: {a: b}},
				template: {metadata: {labels: {a: b}}, spec: {%s containers: [{name: app, image: app, %s}]}}}}`, c.spec, c.container))
			change := offline.Change{Caller: offline.Caller(c.user), Object: deployment, Resource: offline.ResourceOf(deployment.GroupVersionKind(), nil)}
			got := r.send(t, change, false)
			assert.NoError(t, r.disagreement(r.judge(t, change), got), c)
			if c.denier != "" {
				got.err = form.Check(c.denier, got.err)
			}
			assert.NoError(t, got.err, c)
			warnings := strings.Join(got.warnings, "\n")
			assert.Equal(t, c.warner != "", strings.Contains(warnings, c.warner+" would refuse"), "%v: %s", c, warnings)
		}
	}
}

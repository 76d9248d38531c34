package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func classic(kind, body string, spec ...string) files {
	return files{"k.yaml": clusterPolicy(strings.Join(append(spec, enforce), "\n  "), "{name: r, match: {resources: {kinds: ["+kind+"]}}, "+body+"}")}
}

// pod has one container, unless the spec gives its own.
func pod(spec string, metadata ...string) guardrail.Manifest {
	if !strings.Contains(spec, "containers:") {
		spec = "containers: [{name: a, image: a}], " + spec
	}
	return guardrail.Manifest(fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: p, namespace: shop, %s}, spec: {%s}}", strings.Join(metadata, ", "), spec))
}

func container(fields string) guardrail.Manifest {
	return pod("containers: [{name: a, " + fields + "}]")
}
func labelledPod(labels string) guardrail.Manifest { return pod("", "labels: {"+labels+"}") }

type manifests = []guardrail.Manifest

func deny(key, operator, value string) string {
	return fmt.Sprintf("deny: {conditions: {all: [{key: %q, operator: %s, value: %s}]}}", key, operator, value)
}

// The verdicts are those of Kyverno's own command, 1.17.
var podRules = []struct {
	validate          string
	admitted, refused manifests
}{
	{`pattern: {metadata: {labels: {team: "?*"}}}`, manifests{labelledPod("team: a")}, manifests{pod(""), labelledPod("team: ''")}},
	{`pattern: {metadata: {labels: {tier: "web | db-? | !*-*"}}}`, manifests{labelledPod("tier: db-1"), labelledPod("tier: x")}, manifests{labelledPod("tier: db-10"), labelledPod("a: b")}},
	{`pattern: {metadata: {=(labels): {X(*.example.com/*): "null"}}}`, manifests{pod(""), labelledPod("a: b")}, manifests{labelledPod("a.example.com/b: c")}},
	{`pattern: {metadata: {labels: {ttl: "<=2h"}}}`, manifests{labelledPod("ttl: 90m"), labelledPod("a: b")}, manifests{labelledPod("ttl: 3h"), labelledPod("ttl: soon")}},
	{`pattern: {spec: {=(hostPID): "false", X(nodeName): "null"}}`, manifests{pod("")}, manifests{pod("hostPID: true"), pod("nodeName: a")}},
	{`pattern: {spec: {activeDeadlineSeconds: "10-20 | >=100 & !150"}}`, manifests{pod("activeDeadlineSeconds: 20"), pod("activeDeadlineSeconds: 100")},
		manifests{pod("activeDeadlineSeconds: 21"), pod("activeDeadlineSeconds: 150"), pod("")}},
	{`pattern: {spec: {containers: [{resources: {limits: {memory: "<=1Gi"}}}]}}`, manifests{container("resources: {limits: {memory: 1024Mi}}"), container("resources: {limits: {cpu: '1'}}")},
		manifests{container("resources: {limits: {memory: 1100M}}"), container("image: a")}},
	{`pattern: {spec: {containers: [{(image): "db*", tty: true}]}}`, manifests{container("image: web"), container("image: db, tty: true")},
		manifests{pod("containers: [{name: a, image: web}, {name: b, image: db}]")}},
	{`pattern: {spec: {containers: [{<(image): "db*"}], hostname: db}}`, manifests{container("image: web"), pod("hostname: db, containers: [{name: a, image: db}]")},
		manifests{pod("containers: [{name: a, image: web}, {name: b, image: db}]")}},
	{`pattern: {(spec): {(hostname): db}, metadata: {labels: {backup: "*"}}}`, manifests{pod(""), pod("hostname: db", "labels: {backup: ''}")}, manifests{pod("hostname: db")}},
	{`pattern: {spec: {^(containers): [{image: "proxy:*"}]}}`, manifests{pod("containers: [{name: a, image: a}, {name: b, image: 'proxy:1'}]")}, manifests{pod("")}},
	{`pattern: {spec: {containers: [{args: ["!--debug"]}]}}`, manifests{container("args: [a]")}, manifests{container("args: [a, --debug]"), container("image: a")}},
	{`anyPattern: [{spec: {hostname: a}}, {spec: {(subdomain): b, hostname: c}}]`, manifests{pod("hostname: a"), pod("subdomain: b, hostname: c")}, manifests{pod("hostname: c")}},
	{deny("{{ request.object.spec.hostname }}", "Equals", "db*"), manifests{pod("hostname: web")}, manifests{pod("hostname: db1"), pod("")}},
	{deny("{{ request.object.metadata.labels.a || 'none' }}", "NotEquals", "1Ki"), manifests{labelledPod("a: '1024'")}, manifests{labelledPod("a: 1k"), pod("")}},
	{deny("{{ request.object.spec.containers[].ports[] | length(@) }}", "GreaterThan", "1"), manifests{pod(""), container("ports: [{containerPort: 1}]")},
		manifests{pod("containers: [{name: a, ports: [{containerPort: 1}]}, {name: b, ports: [{containerPort: 2}]}]")}},
	{deny("{{ request.object.spec.containers[].args[] }}", "AnyIn", "[rm, 'kill*']"), manifests{pod(""), container("args: [ls, 'l*']")},
		manifests{container("args: [ls, killall]"), container("args: ['r?']")}},
	{deny("{{ request.object.spec.containers[].ports[].containerPort }}", "AllNotIn", "80-90"), manifests{container("ports: [{containerPort: 1}, {containerPort: 85}]")},
		manifests{container("ports: [{containerPort: 91}]"), pod("")}},
	{deny("{{ request.object.spec.containers[?starts_with(image, 'db') && !tty].name }}", "AllIn", "[a]"), manifests{pod("containers: [{name: b, image: db}]")},
		manifests{container("image: db"), pod("containers: [{name: b, image: db, tty: true}]")}},
	{deny("{{ regex_match('^v\\d+$', '{{ request.object.metadata.labels.v || '' }}') }}", "Equals", "false"), manifests{labelledPod("v: v1")}, manifests{labelledPod("v: v"), pod("")}},
	{`foreach: [{list: "request.object.spec.[initContainers, containers][]", preconditions: {any: [{key: "{{ element.name }}", operator: NotEquals, value: spared}]},
      foreach: [{list: element.env, ` + deny("{{ element.name }}", "Equals", `"{{ element0.name }}"`) + `}]}]`,
		manifests{pod(""), pod("containers: [{name: spared, env: [{name: spared}]}]")}, manifests{pod("initContainers: [{name: b, env: [{name: b}]}]")}},
}

func TestPatternsAndConditions(t *testing.T) {
	for _, rule := range podRules {
		got := importing(t, classic("Pod", "validate: {"+rule.validate+"}")).complete()
		for _, object := range rule.admitted {
			got.expect("", create(object))
		}
		for _, object := range rule.refused {
			got.expect("k denied", create(object))
		}
	}
}

func TestAPatternNamesItsOffendersAndForgivesOldOnes(t *testing.T) {
	const unprivileged = `[{=(securityContext): {=(privileged): "false"}}]`
	got := importing(t, classic("Pod", "validate: {message: drop it., pattern: {spec: {containers: "+unprivileged+
		", =(initContainers): "+unprivileged+", =(ephemeralContainers): "+unprivileged+"}}}")).complete()
	require.Len(t, got.guardrails[0].Checks, 1)
	assert.Contains(t, got.text, "variables.allContainers.filter(")
	privileged := pod("initContainers: [{name: setup, securityContext: {privileged: true}}]")
	assert.Empty(t, offline.Try(t.Context(), got.guardrails[0].Program,
		guardrail.Example{Object: privileged, Expect: guardrail.Refused, Offenders: []string{"setup"}, Message: "drop it."}).Failure)
	got.expect("", relabel(privileged))
	got.expect("", remove(privileged))
	got.expect("k denied", deployment("web", "containers: [{name: a, securityContext: {privileged: true}}]"))
}

func TestEachOperationIsTranslatedApart(t *testing.T) {
	locked := configMap("shop/a", "", "labels: {locked: 'yes'}")
	got := importing(t, classic("ConfigMap", "validate: {"+deny("{{ request.object.metadata.labels.locked || '' }}", "Equals", "'yes'")+"}")).complete()
	got.expect("k denied", create(locked))
	got.expect("k denied", remove(locked))
	assert.Contains(t, got.report(), "it refuses to delete")

	got = importing(t, classic("ConfigMap", `preconditions: [{key: "{{ request.operation || 'BACKGROUND' }}", operator: AnyIn, value: [UPDATE]}],
    validate: {message: "{{ request.object.metadata.name }} is locked", `+deny("{{ request.object.metadata.labels.locked || '' }}", "Equals", "'yes'")+"}")).complete()
	assert.Equal(t, guardrail.On(guardrail.Update), got.guardrails[0].Match.Operations)
	update := relabel(locked)
	update.Expect, update.Message = guardrail.Refused, "a is locked"
	assert.Empty(t, offline.Try(t.Context(), got.guardrails[0].Program, update).Failure)
}

func TestAnErrorFollowsTheFailurePolicy(t *testing.T) {
	rule := "validate: {" + deny("{{ request.object.data.a }}", "Equals", "b") + "}"
	importing(t, classic("ConfigMap", rule)).expect("k denied", create(configMap("shop/a", "c: d")))
	importing(t, classic("ConfigMap", rule, "failurePolicy: Ignore")).expect("", create(configMap("shop/a", "c: d")))
}

func TestANullListIsNoList(t *testing.T) {
	got := importing(t, classic("ClusterRole", "validate: {"+deny("{{ request.object.rules[].verbs[] }}", "AnyIn", "[bind]")+"}")).complete()
	const role = "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a}, rules: %s}"
	got.expect("", create(guardrail.Manifest(fmt.Sprintf(role, "null"))))
	got.expect("k denied", create(guardrail.Manifest(fmt.Sprintf(role, "[{verbs: ['*']}]"))))
}

func TestLookUpsBecomeReads(t *testing.T) {
	got := importing(t, classic("Pod", `context: [{name: limits, configMap: {namespace: ops, name: limits}},
      {name: tier, apiCall: {urlPath: "/api/v1/namespaces/{{ request.namespace }}", jmesPath: "metadata.labels.tier || ''"}},
      {name: account, apiCall: {urlPath: "/api/v1/namespaces/{{ request.namespace }}/serviceaccounts/{{ request.object.spec.serviceAccountName }}"}}],
    validate: {deny: {conditions: {any: [{key: "{{ tier }}", operator: NotEquals, value: "{{ limits.data.tier }}"},
      {key: "{{ account.metadata.labels.banned || '' }}", operator: Equals, value: 'yes'}]}}}`)).complete()
	request := func(tier, accountLabels string) guardrail.Example {
		return guardrail.Example{Object: pod("serviceAccountName: app"), NamespaceLabels: map[string]string{"tier": tier}, Cluster: manifests{configMap("ops/limits", "tier: gold"),
			guardrail.Manifest("{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: shop, name: app, labels: {" + accountLabels + "}}}")}}
	}
	got.expect("", request("gold", ""))
	got.expect("k denied", request("lead", ""))
	got.expect("k denied", request("gold", "banned: 'yes'"))

	got = importing(t, bound(onConfigMaps, `validations: [{expression: "'open' in namespaceObject.metadata.labels || has(object.data.a)"}]`)).complete()
	got.expect("", labelledIn(create(configMap("shop/a", "")), "open"))
	got.expect("p denied", labelledIn(create(configMap("shop/a", "b: c")), "shut"))
}

func TestWhatHasNoExactEquivalentIsLeftOut(t *testing.T) {
	for want, body := range map[string]string{
		"calls time_now_utc":           "validate: {" + deny("{{ time_now_utc() }}", "Equals", "a") + "}",
		"Kyverno's variable images":    "validate: {" + deny("{{ images.containers.*.tag }}", "AnyIn", "[a]") + "}",
		"cannot read the JMESPath":     "validate: {" + deny("{{ request.object.[ }}", "Equals", "a") + "}",
		"orders versions":              "validate: {" + deny("{{ request.object.spec.hostname }}", "GreaterThan", "1.2.3") + "}",
		"would read as a pattern too":  `validate: {pattern: {spec: {hostname: "{{ request.object.spec.subdomain }}"}}}`,
		"which import does not transl": `validate: {pattern: {spec: {hostname: "$(./../subdomain)"}}}`,
		"does not simply get one":      `context: [{name: pods, apiCall: {urlPath: /api/v1/pods}}], validate: {` + deny("{{ length(pods.items) }}", "GreaterThan", "1") + "}",
		"use OpenShift's ClusterImage": "verifyImages: [{imageReferences: ['*']}]",
		"use a SyncSet":                "generate: {kind: ConfigMap}",
	} {
		got := importing(t, classic("Pod", body))
		assert.Empty(t, got.guardrails, want)
		assert.Contains(t, got.report(), want)
	}
}

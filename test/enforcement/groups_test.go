package enforcement_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/webhooks"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/load"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// ownRules share policies and webhooks. Their CRD is of the kind on which a type check crashes the controller manager.
const (
	widgetCRD = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: widgets.example.com},
		spec: {group: example.com, scope: Namespaced, names: {plural: widgets, kind: Widget}, versions: [
			{name: v1, served: true, storage: true, schema: {openAPIV3Schema: &open {type: object, properties: {spec: {type: object, additionalProperties: true}}}}},
			{name: v2, served: true, storage: false, schema: {openAPIV3Schema: *open}}]}}`
	ownRules = `guardrails:
- {name: a-listed, match: &maps {rules: [{apiGroups: [""], resources: [configmaps]}], namespaces: [shop*]},
   checks: [{offenders: "object.?data.?bad.orValue('').split(',', 4).filter(b, b != '')", message: m}]}
- {name: b-large, match: *maps, exempt: [{users: [builder]}], checks: [{offenders: "int(object.?data.?size.orValue('0')) > 5 ? ['too large'] : []", message: m}]}
- {name: c-plain, match: *maps, checks: [{expression: "object.?data.?colour.orValue('') != 'red'", message: m, messageExpression: "'not ' + object.data.colour"}]}
- {name: d-secret, match: *maps, checks: [{offenders: "object.?data.orValue({}).filter(k, object.data[k].contains('password='))", message: m}]}
- {name: e-warns, mode: warn, match: *maps, checks: [{offenders: "has(object.data) && has(object.data.old) ? [object.data.old] : []", message: m}]}
- {name: f-warns, mode: warn, match: *maps, checks: [{offenders: "int(object.?data.?age.orValue('0')) > 5 ? ['old'] : []", message: m}]}
- {name: g-audits, mode: audit, match: *maps, checks: [{expression: "!object.?data.?old.hasValue()", message: m}]}
- {name: h-kept, match: {operations: [DELETE], rules: [{apiGroups: [""], resources: [configmaps, secrets]}], namespaces: [shop], names: [kept]},
   exempt: [{users: [ended], until: 2020-01-01}, {users: [current], until: 2999-01-01}], checks: [{message: m}]}
- {name: i-selected, match: {rules: [{apiGroups: [""], resources: [secrets]}], objectSelector: {matchLabels: {guarded: "true"}}}, checks: [{expression: "!has(object.data)", message: m}]}
- {name: j-version, match: {rules: [{apiGroups: [example.com], apiVersions: [v2], resources: [widgets]}]},
   checks: [{offenders: "has(object.spec) ? [object.apiVersion] : []", message: m}]}
`
)

func TestGuardrailsThatShareAPolicyOrACallKeepTheirOwnVerdicts(t *testing.T) {
	for _, version := range []string{controlplane.DefaultVersion, controlplane.OldestPolicyVersion} {
		t.Run(version, func(t *testing.T) { testGroups(t, version) })
	}
}

func own(fleet *config.Fleet) []*config.Guardrail {
	return slices.DeleteFunc(fleet.Active(), func(g *config.Guardrail) bool { return g.BuiltIn })
}

func testGroups(t *testing.T, version string) {
	path := sandbox.Configuration(t, ownRules)
	fleet, err := config.Load(path)
	require.NoError(t, err)
	cluster := sandbox.StartCluster(t, controlplane.Options{Version: version, ControllerManager: version == controlplane.DefaultVersion})
	server, err := controlplane.StartServer(controlplane.ServerOptions{Config: path})
	require.NoError(t, err)
	defer server.Close()
	ctx := t.Context()
	require.NoError(t, cluster.AllowEveryone(ctx))
	require.NoError(t, cluster.CreateWebhookService(ctx))
	require.NoError(t, cluster.Route(server.Address))
	require.NoError(t, cluster.Apply(ctx, sandbox.Object(t, widgetCRD)))
	r := &rig{Cluster: cluster, fleet: fleet, guardrails: own(fleet), sre: sandbox.As(t, cluster, sandbox.SRE), namespaces: map[string]bool{"": true}}

	configMap := func(name, data string) *unstructured.Unstructured {
		return sandbox.Object(t, fmt.Sprintf("{apiVersion: v1, kind: ConfigMap, metadata: {name: %s, namespace: shop}, data: {%s}}", name, data))
	}
	write := func(user string, stored, submitted *unstructured.Unstructured) offline.Change {
		change := offline.Change{Caller: offline.Caller(user), OldObject: stored, Object: submitted}
		change.Resource = offline.ResourceOf(change.Subject().GroupVersionKind(), nil)
		return r.prepare(t, change)
	}
	install := func(enforcement config.Enforcement, form sandbox.Denial) {
		require.NoError(t, cluster.ApplyYAML(ctx, must(manifests.YAML(manifests.Admission(fleet, r.guardrails, manifests.ServiceEndpoint(fleet), enforcement)))))
		require.NoError(t, cluster.InjectCA(ctx, server.CA))
		r.form = form
		widget := sandbox.Object(t, "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: shop}, spec: {}}")
		require.NoError(t, cluster.EnsureNamespaces(ctx, "shop"))
		sandbox.Eventually(t, func() error {
			if message, _ := form.Message("j-version", sandbox.As(t, cluster, "customer").Create(ctx, widget.DeepCopy(), client.DryRunAll)); message != "j-version refuses example.com/v2: m" {
				return fmt.Errorf("a rule that names a version gave %q", message)
			}
			return nil
		})
	}
	agree := func(change offline.Change, collection bool) {
		t.Helper()
		assert.NoError(t, r.disagreement(r.judge(t, change), r.send(t, change, collection)), "%v to %v", change.OldObject, change.Object)
	}
	randomRequests := func() {
		random := rand.New(rand.NewPCG(14, 1))
		data := func() string {
			var fields []string
			for _, choices := range [][]string{{"bad: a", "bad: 'a,a'", "bad: 'a,b'"}, {"size: '6'", "size: '600'"}, {"colour: red"}, {"note: 'password=12345678'"}, {"old: x", "old: z"}, {"age: '9'"}} {
				if random.IntN(4) == 0 {
					fields = append(fields, choices[random.IntN(len(choices))])
				}
			}
			return strings.Join(fields, ", ")
		}
		for i := range 80 {
			user, stored := []string{"customer", "customer", "builder", sandbox.SRE}[random.IntN(4)], data()
			switch i % 3 {
			case 0:
				agree(write(user, nil, configMap("new", stored)), false)
			case 1:
				agree(write(user, configMap("stored", stored), configMap("stored", data())), false)
			default:
				agree(write(user, configMap("stored", stored), configMap("stored", strings.TrimPrefix(stored+", more: x", ", "))), false)
			}
		}
		agree(write("customer", nil, configMap("large", "text: "+strings.Repeat("x", 800<<10))), false)
		agree(write("customer", nil, configMap("large", "text: "+strings.Repeat("x", 800<<10)+"password=12345678")), false)
		for _, labels := range []string{"", "guarded: 'true'"} {
			agree(write("customer", nil, sandbox.Object(t, "{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: shop, labels: {"+labels+"}}, data: {a: YQ==}}")), false)
		}
		for _, collection := range []bool{false, true} {
			agree(write("customer", configMap("kept", ""), nil), collection)
		}
	}
	leftToTheServer := func() {
		r.form = sandbox.ByWebhook
		defer func() { r.form = sandbox.ByPolicy }()
		agree(write("current", configMap("kept", ""), nil), false)
		agree(write("ended", configMap("kept", ""), nil), false)
	}
	calls := func() float64 { return sandbox.Metric(t, server, "guardbee_reviews_total") }

	install(config.WebhookOnly, sandbox.ByWebhook)
	randomRequests()

	install(config.WebhookAndNative, sandbox.ByPolicy)
	randomRequests()
	leftToTheServer()
	before := calls()
	agree(write("customer", nil, configMap("clean", "size: '1'")), false)
	agree(write("customer", configMap("stored", "bad: a"), configMap("stored", "bad: a, more: x")), false)
	assert.Equal(t, before, calls(), "an admitted request makes no call")

	const warned = `guardbee_reviews_total\{dry_run="true",guardrail="e-warns",verdict="warned"`
	before = sandbox.Metric(t, server, warned)
	agree(write("someone", nil, configMap("warned", "old: x")), false)
	assert.Equal(t, before+1, sandbox.Metric(t, server, warned))
	sandbox.Eventually(t, func() error {
		if !strings.Contains(server.Logs(), `"guardrail":"g-audits","user":"someone"`) {
			return errors.New("the caller of an audited request is not logged")
		}
		return nil
	})

	// One rule's error leaves the others' verdicts alone, and outside deny mode it refuses nothing.
	failing := r.send(t, write("customer", nil, configMap("failing", "age: x, old: z")), false)
	assert.NoError(t, failing.err)
	assert.Len(t, failing.warnings, 2)
	assert.Contains(t, strings.Join(failing.warnings, "\n"), "e-warns would refuse z: m")
	assert.NoError(t, sandbox.ByPolicy.Check("a-listed", r.send(t, write("customer", nil, configMap("failing", "size: x, bad: a")), false).err))
	assert.ErrorContains(t, r.send(t, write("customer", nil, configMap("failing", "size: x")), false).err, "type conversion error")
	// The alerts and recording rules read these series, on the oldest API server with policies too.
	metrics := string(must(discovery.NewDiscoveryClientForConfigOrDie(r.Config).RESTClient().Get().AbsPath("/metrics").DoRaw(ctx)))
	assert.Contains(t, metrics, `apiserver_admission_match_condition_evaluation_errors_total{kind="policy",name="sre-all.own.deny"`)
	assert.Regexp(t, `apiserver_validating_admission_policy_check_total\{enforcement_action="audit".*policy="sre-all.own.warn"`, metrics)
	agree(write("customer", configMap("stored", "colour: blue"), configMap("stored", "colour: green")), false)

	install(config.NativeOnly, sandbox.ByPolicy)
	leftToTheServer()
	server.Kill()
	randomRequests()
	if version != controlplane.DefaultVersion {
		return
	}
	r.testControllerManagerTypeChecks(t)
	// A controller manager that had crashed would not finish this.
	require.NoError(t, cluster.EnsureNamespaces(ctx, "passing"))
	passing := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "passing"}}
	require.NoError(t, cluster.Client.Delete(ctx, passing))
	sandbox.AwaitGone(t, cluster, passing)
}

func TestTheMostGuardrailsThatAFleetMayHaveWork(t *testing.T) {
	own := config.MaxGuardrails - len(webhooks.All())
	fleet, err := config.Parse("f", []byte(load.PodRules(own)))
	require.NoError(t, err)
	objects := manifests.Admission(fleet, fleet.On(guardrail.Classic), manifests.ServiceEndpoint(fleet), config.WebhookAndNative)
	objects = slices.DeleteFunc(objects, func(o manifests.Object) bool { return !strings.Contains(o.GetName(), manifests.OwnBundle) })
	assert.Less(t, len(objects), 32, "a policy holds 200 KB, and about 70 of these rules")
	for _, object := range objects {
		assert.Less(t, len(must(json.Marshal(object))), 250<<10, "client-side apply cannot manage %s", object.GetName())
	}
	cluster := sandbox.StartCluster(t, controlplane.Options{Version: controlplane.OldestPolicyVersion})
	require.NoError(t, cluster.AllowEveryone(t.Context()))
	require.NoError(t, cluster.ApplyYAML(t.Context(), must(manifests.YAML(objects))))
	pod := load.Pod(3)
	require.NoError(t, cluster.EnsureNamespaces(t.Context(), pod.GetNamespace()))
	// A restart compiles all the policies before any runs. Doing both at once can crash it: kubernetes/kubernetes#135757.
	require.NoError(t, cluster.RestartAPIServer())
	customer := sandbox.As(t, cluster, "customer")
	for _, n := range []int{1, 101, 261, 461} {
		breaking := pod.DeepCopy()
		breaking.SetLabels(map[string]string{fmt.Sprint("owner-", n): "x"})
		sandbox.Eventually(t, func() error {
			return sandbox.ByPolicy.Check(fmt.Sprint("rule-", n), customer.Create(t.Context(), breaking.DeepCopy(), client.DryRunAll))
		})
	}
	assert.NoError(t, customer.Create(t.Context(), pod, client.DryRunAll))
}

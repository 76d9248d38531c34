package enforcement_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// All forms share the compiler, so comparing them cannot find its faults. Here one rule is spelt in many ways, and each
// spelling is held to an oracle that has never seen CEL.

// container is what the rules look at. It offends by an image that begins with "bad", or by more than 4 CPUs.
type container struct {
	name, image string
	cpus        int
	// limitOnly leaves the request to be defaulted from the limit.
	limitOnly bool
}

// A spelling has X for the test that the container c offends.
var containerSpellings = []struct {
	key, text string
	// opaque is true if guardbee cannot tell the items apart, so that it forgives only while all are as they were.
	opaque bool
}{
	{"offenders", "object.spec.containers.filter(c, X).map(c, c.name)", false},
	{"offenders", "object.spec['containers'].filter(c, X).map(c, 'too much')", false},
	{"offenders", "object.?spec.orValue({}).?containers.orValue([]).map(c, X, c.name)", false},
	{"offenders", "variables.either.filter(c, X).map(object, object.name)", false},
	{"offenders", "variables.allContainers.filter(c, X).map(c, c.name).map(item, 'container ' + item)", false},
	{"offenders", "object.spec.containers.map(c, X ? c.name : '').filter(text, text != '')", false},
	{"offenders", "object[params.part].containers.exists(c, X) ? ['some'] : []", true},
	{"offenders", "object.spec.containers.map(c, c.name).filter(name, name in variables.costly)", true},
	{"expression", "object.spec.containers.all(c, !(X))", false},
	{"expression", "request.operation == 'DELETE' || !object.spec.containers.exists(c, X)", false},
	{"expression", "request.kind.kind != 'Pod' || size(variables.allContainers.filter(c, X)) == 0", false},
	{"expression", "object.kind == 'Pod' && has(object.spec) ? variables.either.all(c, !(X)) : true", false},
	{"expression", "['containers', 'initContainers'].all(list, object.spec[?list].orValue([]).all(c, !(X)))", true},
	{"expression", "object.?spec[?'containers'].optMap(all, all.all(c, !(X))).orValue(true)", true},
	{"expression", "size(object.spec.containers) <= 2 && object.spec.containers.all(c, !(X))", false},
	{"expression", "object.spec.containers.all(c, !(X)) && size(object.spec.?ephemeralContainers.orValue([])) <= 2", false},
	{"expression", "'containers' in object.spec && size(object.spec.containers.filter(c, X).map(c, c.name)) == 0", false},
	{"expression", "[object.spec].all(spec, !spec.containers.exists(c, X))", true},
}

var offences = map[string]string{
	"image": "c.image.startsWith('bad')",
	"cpus":  "quantity(c['resources'].requests.cpu).isGreaterThan(quantity('4'))",
}

var replicaSpellings = []string{
	"expression: object.spec.replicas <= 5",
	`expression: "object['spec']['replicas'] <= 5"`,
	`expression: "request.kind.kind != 'Deployment' || object.spec.replicas <= 5"`,
	`expression: "object.kind != 'Deployment' || object.apiVersion != 'apps/v1' || object.?spec.orValue({}).?replicas.orValue(9) <= 5"`,
	`offenders: "[object.spec].filter(s, s.replicas > 5).map(s, 'too many')"`,
	`offenders: "[object.spec.replicas > 5 ? variables.name : ''].filter(s, s != '')"`,
}

// spellingsFleet has a guardrail for each spelling, all in one group. Each judges only the user of its own name.
func spellingsFleet() string {
	text := "guardrails:\n"
	add := func(name, rule, test, check string) {
		text += fmt.Sprintf(`- {name: %s, match: {rules: [%s]}, podTemplates: deny, exempt: [{users: ["*"], exceptUsers: [%[1]s]}], params: {part: spec},
   variables: [{name: either, expression: "has(object.spec.template) ? object.spec.template.spec.containers : object.spec.containers"},
     {name: costly, expression: "object.spec.containers.filter(c, c.?ports.orValue([]).all(p, c.ports.exists(q, q == p)) && %[3]s).map(c, c.name)"}],
   checks: [{%[4]s, message: m}]}
`, name, rule, test, check)
	}
	for offence, test := range offences {
		for i, s := range containerSpellings {
			add(fmt.Sprint(offence, "-", i), `{apiGroups: [""], resources: [pods]}`, test, fmt.Sprintf("%s: %q", s.key, strings.ReplaceAll(s.text, "X", test)))
		}
	}
	for i, check := range replicaSpellings {
		add(fmt.Sprint("replicas-", i), "{apiGroups: [apps], resources: [deployments]}", "true", check)
	}
	return text
}

// refuses is the oracle. A debug container has no CPUs.
func refuses(offence string, opaque bool, stored, submitted []container) bool {
	read := func(all []container) (values, offending []string) {
		for _, c := range all {
			value, offends := c.name+c.image, strings.HasPrefix(c.image, "bad")
			if offence == "cpus" {
				value, offends = fmt.Sprint(c.name, c.cpus), c.cpus > 4
			}
			if offence != "cpus" || c.cpus > 0 {
				values = append(values, value)
			}
			if offends {
				offending = append(offending, value)
			}
		}
		return values, offending
	}
	before, old := read(stored)
	after, found := read(submitted)
	return slices.ContainsFunc(found, func(value string) bool { return !slices.Contains(old, value) || opaque && !slices.Equal(before, after) })
}

func asJSON(all []container) string {
	var texts []string
	for _, c := range all {
		resources := fmt.Sprintf(`{"limits": {"cpu": "%d"}, "requests": {"cpu": "%[1]d"}}`, c.cpus)
		if c.cpus == 0 {
			resources = "{}"
		} else if c.limitOnly {
			resources = fmt.Sprintf(`{"limits": {"cpu": "%d"}}`, c.cpus)
		}
		texts = append(texts, fmt.Sprintf(`{"name": %q, "image": %q, "resources": %s}`, c.name, c.image, resources))
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

func TestEverySpellingOfARuleGetsTheOraclesVerdict(t *testing.T) {
	path := sandbox.Configuration(t, spellingsFleet())
	fleet, err := config.Load(path)
	require.NoError(t, err)
	assert.Empty(t, fleet.Notes())
	assert.True(t, must(fleet.Guardrail("image-7")).Logic().Costly())
	for _, form := range []struct {
		version     string
		enforcement config.Enforcement
		denial      sandbox.Denial
	}{
		{controlplane.DefaultVersion, config.WebhookOnly, sandbox.ByWebhook},
		{controlplane.DefaultVersion, config.NativeOnly, sandbox.ByPolicy},
		{controlplane.OldestPolicyVersion, config.NativeOnly, sandbox.ByPolicy},
	} {
		t.Run(fmt.Sprint(form.version, "-", form.enforcement), func(t *testing.T) {
			cluster := installOwn(t, form.version, path, fleet, form.enforcement)
			s := spellings{t, cluster, form.denial, rand.New(rand.NewPCG(22, 1)), map[bool]int{}, map[string]client.Client{}}
			for _, object := range []string{podWith("first", []container{{"a", "bad", 1, false}}), deploymentWith("first", 1, []container{{"a", "bad", 1, false}})} {
				sandbox.Eventually(t, func() error {
					return form.denial.Check("image-0", sandbox.As(t, cluster, "image-0").Create(t.Context(), sandbox.Object(t, object), client.DryRunAll))
				})
			}
			for round := range 8 {
				s.tryContainers(fmt.Sprint("pods-", round), form.version == controlplane.DefaultVersion)
				s.tryReplicas(fmt.Sprint("replicas-", round))
			}
			assert.Greater(t, s.verdicts[true], 200)
			assert.Greater(t, s.verdicts[false], 200)
		})
	}
}

// installOwn starts a cluster with a fleet's own guardrails and the namespace shop. A native-only one has no server.
func installOwn(t *testing.T, version, path string, fleet *config.Fleet, enforcement config.Enforcement, crds ...*unstructured.Unstructured) *controlplane.Cluster {
	ctx, cluster := t.Context(), sandbox.StartCluster(t, controlplane.Options{Version: version})
	require.NoError(t, cluster.AllowEveryone(ctx))
	require.NoError(t, cluster.EnsureNamespaces(ctx, "shop"))
	require.NoError(t, cluster.Apply(ctx, crds...))
	require.NoError(t, cluster.ApplyYAML(ctx, must(manifests.YAML(manifests.Admission(fleet, own(fleet), manifests.ServiceEndpoint(fleet), enforcement)))))
	if enforcement == config.NativeOnly {
		// A restart compiles all the policies before any runs. Doing both at once can crash it: kubernetes/kubernetes#135757.
		require.NoError(t, cluster.RestartAPIServer())
		return cluster
	}
	server, err := controlplane.StartServer(controlplane.ServerOptions{Config: path})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, server.Close()) })
	require.NoError(t, cluster.CreateWebhookService(ctx))
	require.NoError(t, cluster.Route(server.Address))
	require.NoError(t, cluster.InjectCA(ctx, server.CA))
	return cluster
}

func podWith(name string, all []container) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Pod, metadata: {name: %s, namespace: shop}, spec: {containers: %s}}", name, asJSON(all))
}

func deploymentWith(name string, replicas int, all []container) string {
	return fmt.Sprintf(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: %s, namespace: shop}, spec: {replicas: %d, selector: {matchLabels: {a: b}},
		template: {metadata: {labels: {a: b}}, spec: {containers: %s}}}}`, name, replicas, asJSON(all))
}

type spellings struct {
	t       *testing.T
	cluster *controlplane.Cluster
	denial  sandbox.Denial
	*rand.Rand
	verdicts map[bool]int
	callers  map[string]client.Client
}

func (s spellings) expect(guardrail, what string, refused bool, send func(client.Client) error) {
	if s.callers[guardrail] == nil {
		s.callers[guardrail] = client.NewDryRunClient(sandbox.As(s.t, s.cluster, guardrail))
	}
	err := send(s.callers[guardrail])
	if s.verdicts[refused]++; refused {
		err = s.denial.Check(guardrail, err)
	}
	assert.NoError(s.t, err, "%s: %s", guardrail, what)
}

func (s spellings) patch(object, subresource, patch string) func(client.Client) error {
	return func(c client.Client) error {
		raw := client.RawPatch(types.StrategicMergePatchType, []byte(patch))
		switch subresource {
		case "":
			return c.Patch(s.t.Context(), sandbox.Object(s.t, object), raw)
		case "scale":
			return c.SubResource(subresource).Patch(s.t.Context(), sandbox.Object(s.t, object), raw, client.WithSubResourceBody(sandbox.Object(s.t, "{apiVersion: autoscaling/v1, kind: Scale}")))
		}
		return c.SubResource(subresource).Patch(s.t.Context(), sandbox.Object(s.t, object), raw)
	}
}

func (s spellings) image() string { return []string{"good", "fine", "bad", "bad-too"}[s.IntN(4)] }
func (s spellings) cpus() int     { return []int{1, 2, 8, 800}[s.IntN(4)] }

func (s spellings) tryContainers(name string, canResize bool) {
	ctx := s.t.Context()
	stored := []container{{"a", s.image(), s.cpus(), s.IntN(2) == 0}, {"b", s.image(), s.cpus(), false}}
	pod, deployment := podWith(name, stored), deploymentWith(name, 1, stored)
	require.NoError(s.t, s.cluster.Apply(ctx, sandbox.Object(s.t, pod), sandbox.Object(s.t, deployment)))
	all := slices.Clone(stored)
	if s.IntN(2) == 0 {
		all = append(all, container{name: "earlier", image: "good"})
		require.NoError(s.t, s.patch(pod, "ephemeralcontainers", `{"spec": {"ephemeralContainers": `+asJSON(all[2:])+`}}`)(s.cluster.Client))
	}
	retagged, resized, debugged := slices.Clone(all), slices.Clone(all), append(slices.Clone(all), container{name: "debug", image: s.image()})
	retagged[1].image, resized[1].cpus = s.image(), s.cpus()

	create := func(object string) func(client.Client) error {
		return func(c client.Client) error { return c.Create(ctx, sandbox.Object(s.t, object)) }
	}
	const label, restart = `{"metadata": {"labels": {"new": "label"}}}`, `{"spec": {"template": {"metadata": {"annotations": {"restarted": "now"}}}}}`
	for _, request := range []struct {
		what              string
		stored, submitted []container
		send              func(client.Client) error
	}{
		{"creating a pod", nil, stored, create(podWith("new", stored))},
		{"labelling a pod", all, all, s.patch(pod, "", label)},
		{"changing an image", all, retagged, s.patch(pod, "", `{"spec": {"containers": `+asJSON(retagged[1:2])+`}}`)},
		{"debugging", all, debugged, s.patch(pod, "ephemeralcontainers", `{"spec": {"ephemeralContainers": `+asJSON(debugged[len(all):])+`}}`)},
		{"resizing", all, resized, s.patch(pod, "resize", `{"spec": {"containers": `+asJSON(resized[1:2])+`}}`)},
		{"creating a Deployment", nil, stored, create(deploymentWith("new", 1, stored))},
		{"labelling a Deployment", stored, stored, s.patch(deployment, "", label)},
		{"restarting a Deployment", nil, stored, s.patch(deployment, "", restart)},
	} {
		for offence := range offences {
			for i, spelling := range containerSpellings {
				if request.what != "resizing" || canResize {
					what := fmt.Sprintf("%s, from %v to %v", request.what, request.stored, request.submitted)
					s.expect(fmt.Sprint(offence, "-", i), what, refuses(offence, spelling.opaque, request.stored, request.submitted), request.send)
				}
			}
		}
	}
}

func (s spellings) tryReplicas(name string) {
	counts := []int{0, 3, 6, 600}
	stored, submitted := counts[s.IntN(4)], counts[s.IntN(4)]
	deployment := deploymentWith(name, stored, []container{{"a", "good", 1, false}})
	require.NoError(s.t, s.cluster.Apply(s.t.Context(), sandbox.Object(s.t, deployment)))
	for i := range replicaSpellings {
		for _, subresource := range []string{"", "scale"} {
			s.expect(fmt.Sprint("replicas-", i), fmt.Sprintf("from %d to %d, through %q", stored, submitted, subresource), submitted > 5 && submitted != stored,
				s.patch(deployment, subresource, fmt.Sprintf(`{"spec": {"replicas": %d}}`, submitted)))
		}
	}
}

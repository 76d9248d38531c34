package check_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/inspect/check"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/review"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const fleetText = `apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
guardrails:
  - name: no-cacti
    match:
      rules: [{apiGroups: [example.com], resources: [prickles, mice]}]
      namespaceSelector: {matchLabels: {tier: production}}
    exempt: [{clusterRoles: [gardener]}]
    checks: [{message: they sting.}]
  - name: tagged
    match: {rules: [{apiGroups: [""], resources: [services]}]}
    checks: [{offenders: "has(object.metadata.annotations) ? [] : ['no annotations']", message: add one.}]
`

func options(t testing.TB, stdin string) check.Options {
	t.Helper()
	fleet, err := config.Parse("guardbee.yaml", []byte(fleetText))
	require.NoError(t, err)
	return check.Options{Paths: []string{"-"}, Stdin: strings.NewReader(stdin), Fleet: fleet, Guardrails: fleet.Active()}
}

// collected is a Writer that keeps everything, the table included.
type collected struct {
	*check.Report
	Results []check.Result
	table   check.Writer
	text    strings.Builder
}

func (c *collected) Add(result *check.Result) error {
	c.Results = append(c.Results, *result)
	return c.table.Add(result)
}

func (c *collected) Close(report *check.Report) error {
	c.Report = report
	return c.table.Close(report)
}

func collect(t *testing.T, o check.Options, verbose bool) (*collected, error) {
	c := &collected{}
	c.table = check.Output{Verbose: verbose}.To(&c.text)
	_, err := check.Run(t.Context(), o, c)
	return c, err
}

func run(t *testing.T, o check.Options) *collected {
	t.Helper()
	report, err := collect(t, o, false)
	require.NoError(t, err)
	require.NoError(t, report.Err())
	return report
}

// gist is the first result's operation, namespace, outcome and the guardrails that acted.
func gist(report *collected) string {
	first := report.Results[0]
	words := []string{string(first.Operation), first.Namespace, first.Outcome.String()}
	for _, decision := range first.Decisions {
		if decision.Outcome != engine.Admitted {
			words = append(words, decision.Guardrail)
		}
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func write(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644))
	}
	return folder
}

func object(apiVersion, kind, metadata, more string) string {
	return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {%s}\n%s\n---\n", apiVersion, kind, metadata, more)
}

func cactusDefinition(scope string) string {
	return object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "name: prickles.example.com",
		"spec: {group: example.com, scope: "+scope+", names: {kind: Cactus, plural: prickles}}")
}

func binding(kind, metadata string) string {
	return object("rbac.authorization.k8s.io/v1", kind, metadata, "roleRef: {kind: ClusterRole, name: gardener}\nsubjects: [{kind: User, name: customer}]")
}

var (
	mouse    = object("example.com/v1", "Mouse", "name: m, namespace: shop", "")
	cactus   = object("example.com/v1", "Cactus", "name: c", "")
	tolerant = object("v1", "Pod", "name: p, namespace: shop", "spec: {tolerations: [{operator: Exists}]}")
	topLevel = object("v1", "Namespace", "name: com", "")
)

func TestManifests(t *testing.T) {
	for _, c := range []struct{ name, text, want, note string }{
		{"a namespaced kind gets the default namespace", object("networking.k8s.io/v1", "NetworkPolicy", "name: open", "spec: {}"), "CREATE default denied networkpolicies-validation", "name no namespace"},
		{"a cluster-scoped kind loses its namespace", object("config.openshift.io/v1", "Proxy", "name: cluster, namespace: shop", ""), "UPDATE denied regular-user-validation", "every cluster has one"},
		{"nulls are dropped", object("v1", "Pod", "generateName: p-, namespace: shop, labels: null", "spec: {tolerations: [null, {key: null, operator: Exists, effect: null}]}"), "CREATE shop warned pod-validation", ""},
		{"a label with no value is kept", object("v1", "Node", "name: n1, labels: {node-role.kubernetes.io/infra: null}", ""), "CREATE denied node-validation-osd", ""},
		{"validations see the patch", object("v1", "Service", "name: s, annotations: null", "spec: {type: LoadBalancer}"), "CREATE default patched service-mutation", ""},
		{"with no patch", object("v1", "Service", "name: s", "spec: {}"), "CREATE default denied tagged", "name no namespace"},
		{"an irregular plural", mouse, "CREATE shop denied no-cacti", "every namespaceSelector selects the namespace shop"},
		{"an unknown plural", cactus, "CREATE default admitted", "Assumed that the plural of Cactus.example.com is cactuses"},
		{"an unknown scope", object("example.com/v1", "Mouse", "name: m", ""), "CREATE default denied no-cacti", "Assumed that Mouse.example.com is namespaced"},
		{"a later CRD gives plural and scope", cactus + cactusDefinition("Cluster"), "CREATE denied no-cacti", "no bindings but the 0 in the input"},
		{"a namespace that is not selected", mouse + object("v1", "Namespace", "name: shop", ""), "CREATE shop admitted", ""},
		{"a namespace that is", mouse + object("v1", "Namespace", "name: shop, labels: {tier: production}", ""), "CREATE shop denied no-cacti", "no bindings"},
		{"a ClusterRoleBinding", mouse + binding("ClusterRoleBinding", "name: b, namespace: other"), "CREATE shop admitted", "but the 1 in the input"},
		{"a RoleBinding", mouse + binding("RoleBinding", "name: b, namespace: shop"), "CREATE shop admitted", "but the 1 in the input"},
		{"a RoleBinding elsewhere", mouse + binding("RoleBinding", "name: b"), "CREATE shop denied no-cacti", "but the 1 in the input"},
	} {
		t.Run(c.name, func(t *testing.T) {
			report := run(t, options(t, c.text))
			assert.Equal(t, c.want, gist(report))
			assert.Contains(t, strings.Join(report.Notes, "\n"), c.note)
			assert.Equal(t, c.note == "", len(report.Notes) == 0, report.Notes)
		})
	}
}

func TestOperations(t *testing.T) {
	old := write(t, map[string]string{"old.yaml": tolerant})
	for operation, want := range map[guardrail.Operation]string{
		"": "UPDATE shop admitted", guardrail.Update: "UPDATE shop admitted",
		guardrail.Create: "CREATE shop warned pod-validation", guardrail.Delete: "DELETE shop admitted",
	} {
		o := options(t, tolerant)
		o.OldPaths, o.Operation = []string{old}, operation
		assert.Equal(t, want, gist(run(t, o)))
	}
	o := options(t, topLevel)
	o.OldPaths, o.Operation = []string{old}, guardrail.Update
	report, err := collect(t, o, false)
	require.NoError(t, err)
	assert.ErrorContains(t, report.Err(), `standard input:1: document 1: an update needs the stored Namespace "com"`)
}

func TestEveryExampleGetsItsVerdictAsAReviewAndAsManifests(t *testing.T) {
	base := options(t, "")
	for _, g := range base.Guardrails {
		for _, example := range g.Examples {
			scenario, err := offline.NewScenario(g.Program, example)
			require.NoError(t, err)
			want, err := scenario.Run(t.Context(), g.Program)
			require.NoError(t, err)
			o, change, stored := base, scenario.Change, map[string]string{}
			o.Guardrails = []*config.Guardrail{g}
			for i, known := range append(scenario.Cluster.Objects, change.OldObject) {
				if known != nil {
					text, _ := known.MarshalJSON()
					stored[fmt.Sprint(i, ".json")] = string(text)
					o.OldPaths = []string{write(t, stored)}
				}
			}
			asReview, _ := review.Marshal(change.Admission())
			o.Stdin = strings.NewReader(string(asReview))
			reports := []*collected{run(t, o)}
			if example.Resource == "" {
				asManifest, _ := change.Subject().MarshalJSON()
				o.Stdin, o.Operation, o.User, o.Groups = strings.NewReader(string(asManifest)), change.Operation(), example.User, example.Groups
				reports = append(reports, run(t, o))
			}
			for _, report := range reports {
				report.Results[0].Decisions[0].Finding = check.Nothing
				assert.Equal(t, []check.Decision{{Guardrail: g.Name, Outcome: want.Outcome, Reason: want.Reason, Messages: want.Messages, Patch: want.Patch(),
					Diff: offline.Diff(scenario.Change.Subject(), want.Changes)}},
					report.Results[0].Decisions, example.Name)
			}
		}
	}
}

func reviewOf(request string) string {
	return "apiVersion: admission.k8s.io/v1\nkind: AdmissionReview\nrequest: {" + request + "}"
}

const deleteView = "operation: DELETE, name: view, resource: {group: rbac.authorization.k8s.io, version: v1, resource: clusterroles}"

func TestAReviewKeepsItsCallerUnlessTold(t *testing.T) {
	text := reviewOf(deleteView + ", userInfo: {username: someone, groups: ['system:serviceaccounts:kube-system']}")
	assert.Equal(t, "DELETE admitted", gist(run(t, options(t, text))))
	o := options(t, text)
	o.User = "another"
	assert.Equal(t, "DELETE denied clusterroles-validation", gist(run(t, o)))
}

func TestFolders(t *testing.T) {
	folder := write(t, map[string]string{
		"a/ns.YML": topLevel, "README.md": "x", ".github/ci.yaml": "on: push", "guardbee.yaml": fleetText + "guardrailFiles: [own.yaml]",
		"own.yaml":           "name: own\nchecks: [{rules: [{apiGroups: [example.com], resources: [things]}], message: stop.}]",
		"kustomization.yaml": "resources: [a]", "a/kustomization.yaml": "resources: [ns.YML]",
		"chart/Chart.yaml": "apiVersion: v2\nname: c", "chart/values.yaml": "a: 1", "chart/crds/c.yaml": cactusDefinition("Cluster"),
	})
	link := filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(folder, link))
	o := options(t, "")
	var err error
	o.Fleet, err = config.Load(filepath.Join(folder, "guardbee.yaml"))
	require.NoError(t, err)
	o.Paths, o.ConfigFile = []string{link}, filepath.Join(folder, "guardbee.yaml")
	report := run(t, o)
	assert.Equal(t, map[engine.Outcome]int{engine.Denied: 1, engine.Admitted: 1}, report.Summary)
	assert.Len(t, report.Skipped, 6)
	assert.Len(t, report.Notes, 3, "one for each kind of skipped file: %q", report.Notes)

	o.Paths = []string{write(t, map[string]string{"Chart.yaml": "name: c", "templates/a.yaml": "{{ if .Values.a }}\nkind: Pod", "templates/b.yaml": "- a"})}
	report, err = collect(t, o, false)
	require.NoError(t, err)
	assert.Regexp(t, `^\S+a.yaml:\d: document 1: .*helm template .*$`, report.Err().Error())
}

func TestARepositoryIsJudgedAsFarAsItCanBe(t *testing.T) {
	o := options(t, "")
	o.Paths = []string{write(t, map[string]string{
		"renovate.json": `{"extends": ["a"]}`, "tsconfig.json": "// a: b: c\n{", "patches.yaml": "- {op: add, path: /kind}", "kind.yaml": "apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster",
		"deploy/all.yaml": "kind: Pod\nmetadata: {name: a}\n---\n" + topLevel + "kind: Pod\nspec: [", "deploy/a.bad.yaml": topLevel, "test/data/a.yaml": topLevel,
	})}
	o.Ignore = []string{"*.bad.yaml", "test/**"}
	report, err := collect(t, o, false)
	require.NoError(t, err)
	assert.Regexp(t, `^denied +create Namespace com \(\S+all.yaml:4\)\n.*\n\n1 denied, 2 unreadable, 4 files skipped, 2 ignored\n$`, report.text.String())
	assert.Regexp(t, `^\S+all.yaml:1: document 1: .*\n\S+all.yaml:10: document 3: not valid YAML`, report.Err().Error())
}

func TestNothingUnreadablePasses(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                     "standard input: no Kubernetes objects",
		topLevel + object("v1", "Pod", "", ""): "document 2: the \"Pod\" has no metadata.name",
		object("v1", "Pod", "name: 7", ""):     "metadata.name must be text",
		object("v1", "Pod", "name: a, labels: {b: true}", ""):                           `metadata.labels["b"] must be text`,
		object("v1", "Pod", "name: a, labels: [b]", ""):                                 "metadata.labels must be a mapping",
		object("v1", "Pod.", "name: a", ""):                                             "is not the name of a kind",
		object("a/b/c", "Pod", "name: a", ""):                                           "apiVersion: ",
		object("apps", "Deployment", "name: a", ""):                                     "apiVersion: ",
		object("rbac.authorization.k8s.io/v1", "RoleBinding", "name: a", "subjects: a"): "cannot read the binding's",
		object("apps/v1", "Pod", "name: a", ""):                                         "apps/v1 has no kind Pod; it is in v1",
		object("v1", "Pod", "name: a", "spec: {containers: [{env: [{value: 1}]}]}"):     "spec.containers[0].env[0].value must be text",
		object("v1", "ResourceQuota", "name: a", "spec: {hard: {cpu: '1e999999999'}}"):  "spec.hard.cpu must be a quantity",
		"apiVersion: v1\nkind: PodList\nitems: [null]":                                  "item 1: the item is empty",
		"apiVersion: admission.k8s.io/v1\nkind: AdmissionReview\nresponse: {}":          "has no request",
		reviewOf("operation: delete"):                                                   `request.operation is "delete"`,
		reviewOf("operation: DELETE"):                                                   "names no resource",
		reviewOf(strings.Replace(deleteView, "DELETE", "CREATE", 1)):                    "needs request.object",
	} {
		report, err := collect(t, options(t, text), false)
		require.NoError(t, err)
		assert.ErrorContains(t, report.Err(), cause, text)
	}
}

func FuzzRun(f *testing.F) {
	for _, seed := range []string{tolerant + mouse, cactus + cactusDefinition("Cluster"), binding("RoleBinding", "name: b"), reviewOf(deleteView)} {
		f.Add(seed)
	}
	o := options(f, "")
	f.Fuzz(func(t *testing.T, text string) {
		o.Stdin = strings.NewReader(text)
		report, err := collect(t, o, true)
		if err != nil {
			require.Contains(t, err.Error(), "standard input")
			return
		}
		require.NotContains(t, report.text.String(), "\x1b")
		require.NotContains(t, report.text.String(), "internal error")
	})
}

// BenchmarkCheck compares checking manifests, all of which some guardrail judges, with decoding them.
func BenchmarkCheck(b *testing.B) {
	forms := []string{
		`{"apiVersion":"v1","kind":"Pod","metadata":{"name":"p%d","namespace":"shop","labels":{"app":"shop"}},"spec":{"containers":[{"name":"main","image":"registry.example.com/shop:1","ports":[{"containerPort":8080}],"env":[{"name":"MODE","value":"live"}]}],"tolerations":[{"key":"example.com/gpu","operator":"Exists"}]}}`,
		`{"apiVersion":"v1","kind":"Service","metadata":{"name":"s%d","namespace":"shop"},"spec":{"type":"LoadBalancer","selector":{"app":"shop"},"ports":[{"port":443,"targetPort":8080}]}}`,
		`{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"c%d","namespace":"shop"},"data":{"mode":"live","greeting":"hello"}}`,
		`{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"redhat-%d"}}`,
	}
	for _, format := range []struct{ name, separator string }{{"yaml", "\n---\n"}, {"json", "\n"}} {
		for _, count := range []int{10_000, 50_000} {
			var all strings.Builder
			for i := range count {
				fmt.Fprintf(&all, format.separator+forms[i%len(forms)], i)
			}
			b.Run(fmt.Sprintf("%s/%d/decode", format.name, count), func(b *testing.B) {
				for b.Loop() {
					decoder := yaml.NewYAMLOrJSONDecoder(strings.NewReader(all.String()), 4096)
					for range count {
						require.NoError(b, decoder.Decode(new(map[string]any)))
					}
				}
			})
			b.Run(fmt.Sprintf("%s/%d/check", format.name, count), func(b *testing.B) {
				for b.Loop() {
					_, err := check.Run(b.Context(), options(b, all.String()), check.Output{}.To(io.Discard))
					require.NoError(b, err)
				}
			})
		}
	}
}

func TestAManifestsRequestHasOptions(t *testing.T) {
	o := options(t, mouse)
	fleet, err := config.Parse("guardbee.yaml", []byte(fleetText+`  - name: options
    match: {operations: [CREATE, DELETE], rules: [{apiGroups: [example.com], resources: [mice]}]}
    checks: [{changes: "[string(request.options.kind)]", message: stop.}]`))
	require.NoError(t, err)
	g, err := fleet.Guardrail("options")
	require.NoError(t, err)
	for operation, kind := range map[guardrail.Operation]string{guardrail.Create: "CreateOptions", guardrail.Delete: "DeleteOptions"} {
		o.Stdin, o.Operation, o.Guardrails = strings.NewReader(mouse), operation, []*config.Guardrail{g}
		assert.Equal(t, []string{"options refuses " + kind + ": stop."}, run(t, o).Results[0].Decisions[0].Messages)
	}
}

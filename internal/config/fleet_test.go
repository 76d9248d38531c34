package config_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

const frozenV1 = "testdata/v1/guardbee.yaml"

func judge(t *testing.T, fleet *config.Fleet, name string, example guardrail.Example) engine.Verdict {
	t.Helper()
	g, err := fleet.Guardrail(name)
	require.NoError(t, err)
	scenario, err := offline.NewScenario(g.Program, example)
	require.NoError(t, err)
	request, err := scenario.Change.Request()
	require.NoError(t, err)
	return g.Judge(t.Context(), request, scenario.Cluster)
}

func modes(guardrails []*config.Guardrail) map[string]guardrail.Mode {
	found := map[string]guardrail.Mode{}
	for _, g := range guardrails {
		found[g.Name] = g.Mode
	}
	return found
}

func TestTheFrozenConfigurationHasEveryKey(t *testing.T) {
	text, err := os.ReadFile(frozenV1)
	require.NoError(t, err)
	var visit func(reflect.Type)
	visit = func(of reflect.Type) {
		switch of.Kind() {
		case reflect.Pointer, reflect.Slice, reflect.Map:
			visit(of.Elem())
		case reflect.Struct:
			for _, field := range reflect.VisibleFields(of) {
				if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "" && key != "-" {
					assert.Regexp(t, `\b`+key+":", string(text))
					visit(field.Type)
				}
			}
		}
	}
	visit(reflect.TypeFor[config.File]())
}

func TestTheFrozenConfigurationKeepsItsMeaning(t *testing.T) {
	fleet, err := config.Load(frozenV1)
	require.NoError(t, err)
	assert.Equal(t, config.Names{Namespace: "acme-guardrails", Server: "guard", Secret: "guard-tls", Prefix: "acme-", Domain: "guard.example.com", Sets: "acme"}, fleet.Names)
	for _, name := range []string{"widget-defaults", "widget-users", "widgets", "gadgets"} {
		g, err := fleet.Guardrail(name)
		require.NoError(t, err)
		for _, example := range g.Examples {
			assert.Equal(t, example.Expect == guardrail.Refused || example.Result != "", judge(t, fleet, name, example).Outcome != engine.Admitted, example.Name)
		}
	}

	const view = `{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: view}}`
	const large = `{apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: shop}, spec: {size: 11}}`
	namespace := func(name string) guardrail.Manifest {
		return guardrail.Manifest("{apiVersion: v1, kind: Namespace, metadata: {name: " + name + "}}")
	}
	for _, c := range []struct {
		guardrail string
		request   guardrail.Example
		want      engine.Outcome
	}{
		{"clusterroles-validation", guardrail.Example{OldObject: view, User: "current"}, engine.Admitted},
		{"clusterroles-validation", guardrail.Example{OldObject: view, User: "ended"}, engine.Denied},
		{"clusterroles-validation", guardrail.Example{OldObject: view, Groups: []string{"acme-oncall"}}, engine.Admitted},
		{"clusterroles-validation", guardrail.Example{OldObject: view, User: "backplane-cluster-admin"}, engine.Admitted},
		{"namespace-validation", guardrail.Example{Object: namespace("acme-billing")}, engine.Denied},
		{"namespace-validation", guardrail.Example{Object: namespace("keycloak")}, engine.Admitted},
		{"namespace-validation", guardrail.Example{Object: namespace("acme-billing"), User: "acme-hive"}, engine.Admitted},
		{"namespace-validation", guardrail.Example{Object: namespace("acme-billing"), User: "system:admin"}, engine.Denied},
		{"widgets", guardrail.Example{Object: large, User: "robot-1"}, engine.Admitted},
		{"widgets", guardrail.Example{Object: large, User: "robot-guest"}, engine.Warned},
		{"widgets", guardrail.Example{Object: large, User: "backplane-cluster-admin"}, engine.Warned},
		{"widgets", guardrail.Example{Object: large, NamespaceLabels: map[string]string{"tier": "test"}}, engine.Admitted},
	} {
		assert.Equal(t, c.want, judge(t, fleet, c.guardrail, c.request).Outcome, "%+v", c)
	}

	cluster := labels.Set{"example.com/ring": "canary", "example.com/strict": "true", guardrail.VersionLabel: "4.20"}
	canary := modes(fleet.InRing(fleet.RingOf(cluster)).Placed(guardrail.Classic, cluster))
	assert.Subset(t, canary, map[string]guardrail.Mode{"widgets": guardrail.Deny, "scc-validation": guardrail.Deny, "pod-validation": guardrail.Deny})
	assert.NotContains(t, canary, "gadgets")
	rest := modes(fleet.InRing(fleet.RingOf(nil)).Placed(guardrail.Classic, nil))
	assert.Subset(t, rest, map[string]guardrail.Mode{"widgets": guardrail.Warn, "gadgets": guardrail.Deny})
	assert.NotContains(t, rest, "scc-validation")
	assert.NotContains(t, rest, "pod-validation")

	assert.Equal(t, config.WebhookOnly, fleet.EnforcementOn(labels.Set{guardrail.VersionLabel: "4.17"}))
	assert.Equal(t, config.WebhookAndNative, fleet.EnforcementOn(cluster))
	assert.Equal(t, config.NativeOnly, fleet.EnforcementOn(labels.Merge(cluster, labels.Set{"example.com/native-only": "true"})))
}

func TestOneFleetsChangesDoNotReachTheNext(t *testing.T) {
	want := parse(t, "").Vocabulary
	_, err := config.Load(frozenV1)
	require.NoError(t, err)
	assert.Equal(t, want, parse(t, "names:\noverrides:\n").Vocabulary)
}

// awkward is text that YAML or CEL could take for something else.
var awkward = []string{"plain", "yes", "null", "1e3", "2030-01-01", " lead", "trail ", "a: b", "#c", "it's", `"q"`, `back\slash`,
	"\n  first\nsecond\n", "  indented\nless", "\ttab\n\tagain", "é\u2028日本", "${X}", "{{ .X }}", "- x", "~", "<<"}

func randomConfiguration(random *rand.Rand) string {
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	text := func() string { return strconv.Quote(pick(awkward...)) }
	exemption := func() string {
		return "{" + pick("users: [customer]", "users: ["+text()+"]", "classes: [team]", "clusterRoles: [boss]", "groups: [crew]") +
			pick("", ", until: 2020-01-01", ", until: 2999-01-01", ", when: \"request.operation == 'CREATE'\"", ", namespaces: [$managed]") + ", reason: " + text() + "}"
	}
	change := func() string {
		return pick("", "enabled: false", "enabled: true", "mode: warn", "mode: audit", "mode: deny")
	}
	offenders := pick("", "\n", "  ", "\t", "\n  ", "// why\n") + "[" + text() + ",\n\t'''a\n b''']" + pick("", "\n", " \n\n")
	return strings.Join([]string{
		"names: {" + pick("", "namespace: shop", "prefix: x-, server: guard") + "}",
		"classes: {team: {replace: [" + pick("", "{users: ["+text()+"]}", "{classes: [team, sre], groups: [crew]}") + "]}" + pick("", ", sre: {replace: []}", ", platform: {extend: [{groups: [crew]}]}") + "}",
		"managedNamespaces: {" + pick("", "replace: []", "extend: [shop]", "replace: ['guardbee-*']") + "}",
		"guardrails: [{name: mine, placement: {minVersion: '4.18'}, match: {namespaces: [shop], rules: [{" + pods + "}]}, exempt: [" + exemption() + "], checks: [{offenders: " + strconv.Quote(offenders) + ", message: " + text() + "}],",
		"  examples: [{name: a, expect: refused, object: {apiVersion: v1, kind: Pod, metadata: {name: a, namespace: shop}}}]}]",
		"native: {maintainers: [{classes: [team]}]}",
		"overrides:",
		"  mine: {exempt: [" + exemption() + "], " + change() + "}",
		"  namespace-validation: {placement: {clusters: [hosted]}, exempt: [" + exemption() + "], " + change() + "}",
		"  service-mutation: {exempt: [" + exemption() + "]}",
		"rings: [{name: only, overrides: {mine: {" + change() + "}, namespace-validation: {" + change() + "}}}]",
	}, "\n")
}

func TestWhatIsDeliveredLoadsAndGivesTheSameVerdicts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	outcomes := map[engine.Outcome]bool{}
	for range 60 {
		body := randomConfiguration(random)
		fleet := parse(t, body)
		fleet = fleet.InRing(fleet.Rings[0])
		text, err := fleet.Delivered()
		require.NoError(t, err, body)
		delivered, err := config.Parse("delivered.yaml", text)
		require.NoError(t, err, string(text))
		require.Equal(t, modes(fleet.Active()), modes(delivered.Active()), body)
		for _, g := range fleet.Active() {
			if g.BuiltIn && g.Name != "namespace-validation" && g.Name != "service-mutation" {
				continue
			}
			for _, example := range g.Examples {
				for _, user := range []string{"", "system:admin", "backplane-cluster-admin", awkward[random.IntN(len(awkward))]} {
					example.User, example.Groups = user, []string{"crew"}[:random.IntN(2)]
					want := judge(t, fleet, g.Name, example)
					require.Equal(t, want, judge(t, delivered, g.Name, example), body)
					outcomes[want.Outcome] = true
				}
			}
		}
	}
	assert.Len(t, outcomes, len(engine.Outcomes))
}

func BenchmarkLoad(b *testing.B) {
	var unique int
	for _, count := range []int{10, 100, 400} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				body := "guardrails:\n"
				for range count {
					unique++ // Compiled expressions are shared, so none may repeat.
					body += fmt.Sprintf("- {name: g%[1]d, match: {rules: [{%[2]s}]}, checks: [{message: stop., offenders: \"object.spec.containers.map(c, c.name == 'n%[1]d', c.name)\"}]}\n", unique, pods)
				}
				parse(b, body)
			}
		})
	}
}

package config_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/engine"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/internal/judge/platform"
)

func parseKeys(keys string) (*config.Fleet, error) {
	return config.Parse("fleet.yaml", []byte("apiVersion: "+config.APIVersion+"\nkind: "+config.Kind+"\n"+keys))
}

// freeze is a guardrail whose check is on line 6.
func freeze(group, resource, match, check, rest string) string {
	return fmt.Sprintf("guardrails:\n- name: freeze\n  match: {rules: [{apiGroups: [%q], resources: [%s]}], %s}\n  checks: [{message: wait., %s}]\n  %s\n",
		group, resource, match, check, rest)
}

func TestNoBuiltInGuardrailRefusesThePlatformsWork(t *testing.T) {
	for _, keys := range []string{"", "names: {namespace: guardrails, server: guard, secret: tls}"} {
		fleet, err := parseKeys(keys)
		require.NoError(t, err)
		guardrails := fleet.WithProtection(fleet.Active())
		for _, r := range platform.Requests(fleet.Names.Namespace) {
			assert.Regexp(t, `^[-\w]+/[-\w]+ \S+\.\w+$`, r.Source, r.What)
			request, err := r.Request()
			require.NoError(t, err)
			for _, g := range guardrails {
				// A warning counts too: a fleet may promote the guardrail.
				verdict := g.Judge(t.Context(), request, &offline.Cluster{})
				want := map[bool]engine.Outcome{true: engine.Denied, false: engine.Admitted}[g.Name == r.RefusedBy]
				assert.Equal(t, want, verdict.Outcome, "%s, under %s: %s", r, g.Name, verdict.Messages)
			}
		}
	}
}

func TestRefusingEverythingIsALockoutWhereThePlatformWorks(t *testing.T) {
	for _, c := range []struct {
		group, resource, match string
		locksOut               bool
	}{
		{"", "pods", "namespaces: [$managed]", true},
		{"", "pods", "namespaces: [shop, kube-system]", true},
		{"", "pods", "namespaces: ['openshift-*']", true},
		{"", "pods", "exceptNamespaces: ['kube-*']", true},
		{"", "pods", "namespaces: ['*', openshift-dns], exceptNamespaces: [$managed]", true},
		{"", "pods", "objectSelector: {matchExpressions: [{key: team, operator: DoesNotExist}]}", true},
		{"", "pods", "namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: openshift-etcd}}", true},
		{"", "pods/binding", "", true},
		{"", "serviceaccounts/token", "", true},
		{"", "endpoints", "namespaces: [default]", true},
		{"", "services", "names: [kubernetes]", true},
		{"", "nodes", "exceptNamespaces: [$managed]", true},
		{"", "nodes", "namespaceSelector: {matchLabels: {a: b}}", true},
		{"", "namespaces", "names: [$managed]", true},
		{"apps", "daemonsets", "operations: [UPDATE]", true},
		{"oauth.openshift.io", "oauthaccesstokens", "", true},
		{"machineconfiguration.openshift.io", "machineconfigs", "", true},
		{"", "pods", "namespaces: [default]", false},
		{"", "pods", "namespaces: ['shop-*']", false},
		{"", "pods", "namespaces: ['*', default], exceptNamespaces: [$managed]", false},
		{"", "pods", "objectSelector: {matchLabels: {frozen: 'true'}}", false},
		{"", "pods", "namespaceSelector: {matchLabels: {frozen: 'true'}}", false},
		{"", "pods", "operations: [DELETE]", false},
		{"", "configmaps", "names: [debug]", false},
		{"", "namespaces", "exceptNames: [$managed]", false},
	} {
		_, err := parseKeys(freeze(c.group, c.resource, c.match, "", ""))
		if c.locksOut {
			assert.ErrorContains(t, err, "fleet.yaml:6: guardrails[0].checks[0]: Forbidden: freeze would lock the cluster out", c)
		} else {
			assert.NoError(t, err, c)
		}
		_, err = parseKeys(freeze(c.group, c.resource, c.match, "", "exempt: [{classes: [platform]}]"))
		assert.NoError(t, err, c)
	}
}

func TestALockoutNamesItsLineGuardrailRequestAndRemedy(t *testing.T) {
	const rings = "rings:\n- name: canary\n  selector: {matchLabels: {a: b}}\n  overrides: {%s}\n- name: rest\n"
	for keys, want := range map[string]string{
		"classes:\n  sre: {replace: []}\n  platform:\n    replace: [{groups: [my-sre]}]": "fleet.yaml:6: classes[platform].replace: Forbidden: node-validation-osd would lock " +
			"the cluster out: it would refuse a kubelet registering its node (CREATE nodes, as system:node:master-0). Use extend in place of replace",
		"classes: {operators: {replace: [{groups: ['system:serviceaccounts:kube-system']}]}}": "fleet.yaml:3: classes[operators].replace: Forbidden: namespace-validation",
		"classes: {system-users: {replace: []}}":                                              "classes[system-users].replace",
		"classes: {hive: {replace: []}}":                                                      "it would refuse Hive applying guardbee",
		"classes: {anonymous: {extend: [{groups: ['system:nodes']}]}}":                        "Take that caller out of this class",
		"managedNamespaces: {replace: [shop]}\noverrides: {pod-validation: {mode: deny}}":     "fleet.yaml:3: managedNamespaces.replace: Forbidden: pod-validation",

		freeze("", "nodes", "", `offenders: "['a node']"`, ""):                                                                    "fleet.yaml:6: guardrails[0].checks[0]",
		freeze("", "nodes", "", `changes: "request.userInfo.username == 'a' ? [] : ['a node']"`, ""):                              "fleet.yaml:6: guardrails[0].checks[0]",
		freeze("", "nodes", "", "", "exempt: [{classes: [operators]}]"):                                                           "a kubelet",
		freeze("", "nodes", "", "exempt: [{classes: [platform], until: 2999-01-01}]", ""):                                         "a kubelet",
		freeze("", "nodes", "", "", "mode: warn") + "overrides: {freeze: {mode: deny}}":                                           "fleet.yaml:6: guardrails[0].checks[0]",
		freeze("", "nodes", "", "", "mode: warn") + fmt.Sprintf(rings, "freeze: {mode: deny}"):                                    "fleet.yaml:11: rings[0].overrides[freeze]: Forbidden: freeze would lock",
		freeze("", "nodes", "", "", "") + fmt.Sprintf(rings, "freeze: {enabled: true}") + "overrides: {freeze: {enabled: false}}": "rings[0].overrides[freeze]",
	} {
		_, err := parseKeys(keys)
		assert.ErrorContains(t, err, want, keys)
	}
}

func TestWhatCannotBeShownToLockOutLoads(t *testing.T) {
	for _, keys := range []string{
		freeze("", "pods", "", `offenders: "has(object.metadata.labels) ? [] : ['no labels']"`, ""),
		freeze("", "nodes", "", "", "mode: warn"),
		freeze("", "secrets", "", "", "exempt: [{classes: [operators]}]"),
		"classes: {hive: {replace: [{users: [my-hive]}]}, sre: {replace: [{groups: [my-sre]}]}, kubeadmin: {replace: []}}",
		"classes: {platform: {replace: [{classes: [sre, hive, operators, system-users]}]}}",
		"managedNamespaces: {replace: ['kube-*']}\noverrides: {pod-validation: {mode: deny}}",
	} {
		_, err := parseKeys(keys)
		assert.NoError(t, err, keys)
	}
}

func TestTrustedNamespacesFollowTheConfigurationAndReachTheServer(t *testing.T) {
	fleet, err := parseKeys(`
classes:
  platform: {extend: [{serviceAccounts: ["osde2e-*:*", "*:anywhere"], users: ["system:serviceaccount:agent:a", "robot:a"]}]}
  robots: {replace: [{groups: ["system:serviceaccounts:robots", "robots"]}]}
  retired: {replace: [{serviceAccounts: ["retired:*"]}]}
native: {maintainers: [{serviceAccounts: ["installer:a"]}]}
overrides:
  scc-validation: {exempt: [{serviceAccounts: ["backup:a", "osde2e-h:a"]}, {serviceAccounts: ["migration:a"], until: 2999-01-01}]}
  clusterroles-validation: {enabled: false, exempt: [{classes: [retired]}]}
` + freeze("example.com", "widgets", "", "", "exempt: [{classes: [robots], serviceAccounts: ['shop:a']}]"))
	require.NoError(t, err)
	standard, err := config.Load("")
	require.NoError(t, err)
	assert.ElementsMatch(t, append([]string{"agent", "backup", "installer", "osde2e-*", "robots"}, standard.Vocabulary.TrustedNamespaces...),
		fleet.Vocabulary.TrustedNamespaces)

	text, err := fleet.Delivered()
	require.NoError(t, err)
	served, err := config.Parse("delivered.yaml", text)
	require.NoError(t, err)
	assert.Equal(t, fleet.Vocabulary.TrustedNamespaces, served.Vocabulary.TrustedNamespaces)
}

package cli_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/cli"
)

const (
	teamRegistry = "../../examples/team-registry/guardbee.yaml"
	uniqueHost   = "../../examples/unique-route-host/guardbee.yaml"
)

func TestCheckSaysWhatItLacks(t *testing.T) {
	const pod = "{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}, spec: {containers: [{name: a, image: registry.example.com/shop/a}]}}\n"
	const namespace = "---\n{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {example.com/team: %s}}}\n"
	const route = "---\n{apiVersion: route.openshift.io/v1, kind: Route, metadata: {name: web, namespace: %s}, spec: {host: a.example.com, to: {name: a}}}\n"
	named := fleetWith(t, `guardrails: [{name: accounts, match: {rules: [{apiGroups: [""], resources: [pods]}], exceptNamespaces: [$managed]},
  reads: {account: {resource: serviceaccounts, namespaceExpression: request.namespace, name: web}}, checks: [{expression: reads.account != null, message: Make it.}]}]`)
	for _, c := range []struct {
		config, input, old, flag string
		passes                   bool
		says                     string
	}{
		{teamRegistry, pod, "", "-v", false, "cannot read namespaces/shop: it is not in the input; give it with --old"},
		{teamRegistry, pod, "", "--assume-absent", false, "cannot read namespaces/shop"},
		{teamRegistry, pod + fmt.Sprintf(namespace, "shop"), "", "-v", true, "no check refuses it"},
		{teamRegistry, pod, fmt.Sprintf(namespace, "bank"), "-v", false, "Use an image from registry.example.com/bank/."},
		{uniqueHost, fmt.Sprintf(route, "shop"), "", "-v", true, "Assumed that the cluster has no routes.route.openshift.io but those in the input"},
		{uniqueHost, fmt.Sprintf(route, "shop"), fmt.Sprintf(route, "bank"), "--trace", false, `"namespace":"bank"`},
		{named, pod, "", "-v", false, "cannot read serviceaccounts/web in shop: it is not in the input"},
		{named, pod, "", "--assume-absent", false, "accounts refuses"},
		{named, pod, "{apiVersion: v1, kind: ServiceAccount, metadata: {name: web, namespace: shop}}", "-v", true, "no check refuses it"},
	} {
		args := []string{"check", "-", "--own", "--config", c.config, c.flag}
		if c.old != "" {
			args = append(args, "--old", writeTemp(t, "old.yaml", c.old))
		}
		got := runWithInput(t, "---\n"+strings.TrimPrefix(c.input, "---\n"), args...)
		assert.Equal(t, c.passes, got.status == cli.ExitFine, "%v: %v", c, got)
		assert.Contains(t, got.stdout+got.stderr, c.says, c)
	}
}

func TestListAndExplainSayWhatAGuardrailReads(t *testing.T) {
	assert.Regexp(t, `unique-route-host +it reads other objects`, run(t, "list", "--config", uniqueHost).stdout)
	assert.Contains(t, run(t, "explain", "unique-route-host", "--config", uniqueHost).stdout, "Reads\n- A list of routes.route.openshift.io.")
}

func TestReplayLeavesALookupUndecided(t *testing.T) {
	const event = `{"kind":"Event","apiVersion":"audit.k8s.io/v1","level":"RequestResponse","auditID":"1","stage":"ResponseComplete","verb":"create",` +
		`"requestURI":"/api/v1/namespaces/shop/pods","user":{"username":"customer"},"objectRef":{"resource":"pods","namespace":"shop","name":"web","apiVersion":"v1"},` +
		`"responseStatus":{"code":201},"requestObject":%s,"responseObject":%[1]s}` + "\n"
	const pod = `{"apiVersion":"v1","kind":"Pod","metadata":{"name":"web","namespace":"shop"},"spec":{"containers":[{"name":"a","image":"a"}]}}`
	got := runWithInput(t, fmt.Sprintf(event, pod), "replay", "-", "--config", teamRegistry, "-o", "json")
	assert.Contains(t, got.stdout, "a log does not show the namespace or the other objects", got)
}

func TestEveryTargetLetsTheServerReadWhatItNeedsAndNoMore(t *testing.T) {
	rendered := func(command string, flags ...string) string {
		if command != renderOLM && command != renderPackage {
			got := run(t, append(strings.Fields(command), flags...)...)
			require.Zero(t, got.status, got.stderr)
			return got.stdout
		}
		folder := t.TempDir()
		require.Zero(t, renderInto(t, folder, command, flags...).status)
		return strings.Join(slices.Collect(maps.Values(folderContents(t, folder))), "\n")
	}
	const mayList = `- routes\s+verbs:\s+- list\s+- watch`
	const anyReading = `validation-webhook-reader|clusterPermissions:\s+- rules:\n`
	none := fleetWith(t, `overrides: {"*": {enabled: false}}`)
	for _, command := range []string{"render syncset", renderOLM, "render manifests --image a", "render manifests --image a --target kubernetes"} {
		assert.Regexp(t, mayList, rendered(command, "--config", uniqueHost), command)
		assert.NotRegexp(t, anyReading, rendered(command), command)
		assert.NotRegexp(t, anyReading, rendered(command, "--config", none), command)
	}
	// A hosted server reads with the control plane's own kubeconfig.
	hosted := rendered(renderPackage, "--config", uniqueHost)
	assert.Contains(t, hosted, "--kubeconfig=")
	assert.Contains(t, hosted, "unique-route-host")
}

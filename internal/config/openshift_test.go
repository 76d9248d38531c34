package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLoadingSaysWhatARuleCannotSeeOnOpenShift(t *testing.T) {
	const (
		deletes, all = "operations: [DELETE]", "operations: [CREATE, UPDATE, DELETE]"
		shop         = "namespaces: [shop]"
		labelled     = `expression: "has(object.metadata.labels)"`
		tags         = `expression: "size(object.spec.tags) < 9"`
	)
	for _, c := range []struct{ keys, mistake, note string }{
		{freeze("project.openshift.io", "projects", deletes, "", ""), `fleet.yaml:5: guardrails[0].match.rules: Forbidden: OpenShift calls no guardrail for DELETE of projects.project.openshift.io. Use the resource namespaces, in the API group ""`, ""},
		{freeze("project.openshift.io", "projects", all, "", ""), "Use the resource namespaces", ""},
		{freeze("authorization.openshift.io", "rolebindings", "", "", ""), `CREATE/UPDATE of rolebindings.authorization.openshift.io. Use the resource rolebindings, in the API group "rbac.authorization.k8s.io"`, ""},
		{freeze("image.openshift.io", "imagestreamtags", deletes, "", ""), "No resource shows it", ""},
		{freeze("image.openshift.io", "imagestreamtags", all, "", ""), "", "never sees DELETE of imagestreamtags"},
		{freeze("project.openshift.io", "'*'", deletes, "", ""), "", "never sees DELETE of projects"},
		{freeze("authorization.openshift.io", "rolebindingrestrictions", all, "", ""), "", ""},
		{freeze("project.openshift.io", "projectrequests", "", "", ""), "", ""},
		{"guardrails: [{name: freeze, checks: [{message: wait.}], match: {" + deletes + `, names: [live-*],
			rules: [{apiGroups: [""], resources: [namespaces]}, {apiGroups: [project.openshift.io], resources: [projects]}]}}]` + "\n", "", "cannot see who runs oc delete project,"},
		{freeze("", "namespaces", "operations: [CREATE]", labelled, ""), "", "cannot see who runs oc new-project, and judges that as a customer's request: " +
			"SRE and other exempt callers must write the namespace instead. A new project has only the labels"},
		{freeze("", "namespaces", deletes, "", "exempt: [{classes: [platform], clusterRoles: [cluster-admin]}]"), "", "cannot see who runs oc delete project"},
		{freeze("", "namespaces", deletes, "", "exempt: [{classes: [platform]}]"), "", "On a hosted cluster it lets anyone through"},
		{freeze("", "namespaces", deletes, "", "exempt: [{groups: ['system:serviceaccounts:openshift-*']}]"), "", "lets anyone through by oc delete project"},
		{freeze("image.openshift.io", "imagestreams", "", tags, ""), "", "through imagestreamtags, imagetags, imagestreamimports:"},
		{freeze("image.openshift.io", "imagestreams", "", labelled, ""), "", ""},
		{freeze("", "pods", shop, `expression: "variables.allContainers.all(c, !has(c.securityContext.runAsUser))"`, ""), "", "reads runAsUser, which an SCC fills in"},
		{freeze("", "pods", shop, `expression: "variables.allContainers.all(c, !has(c.securityContext.privileged))"`, ""), "", ""},
		{freeze("apps", "deployments", shop, `expression: "has(object.spec.template.spec.securityContext.runAsUser)"`, ""), "", ""},
		{freeze("route.openshift.io", "routes", "", `expression: "object.spec.host.endsWith('.example.com')"`, ""), "", "reads host, which OpenShift fills in"},
	} {
		fleet, err := parseKeys(c.keys)
		require.NoError(t, err, "a configuration that is in force still loads")
		if c.mistake != "" {
			assert.ErrorContains(t, fleet.CheckSchemas(), c.mistake)
		} else {
			assert.NoError(t, fleet.CheckSchemas(), c.keys)
			notes := strings.Join(fleet.Notes(), "\n")
			assert.Contains(t, notes, c.note, c.keys)
			assert.Equal(t, c.note == "", notes == "", "%s%s", c.keys, notes)
		}
		allowed, err := parseKeys(c.keys + "schemas: {allow: [freeze]}")
		require.NoError(t, err)
		assert.NoError(t, allowed.CheckSchemas())
		assert.Empty(t, allowed.Notes())
	}
}

func TestARuleOnOpenShiftsOwnResourcesIsAPolicyWhereThatIsSafe(t *testing.T) {
	const newer = `expression: "isSemver(object.metadata.name)"`
	for _, c := range []struct {
		check, rest string
		native      bool
	}{{"", "", true}, {"", "mode: warn", false}, {newer, "", false}, {newer, "placement: {minVersion: '4.21'}", false}} {
		fleet, err := parseKeys(freeze("route.openshift.io", "routes", "", c.check, c.rest))
		require.NoError(t, err)
		g, err := fleet.Guardrail("freeze")
		require.NoError(t, err)
		assert.Equal(t, c.native, g.Logic().NotNative() == "", fmt.Sprint(c))
	}
}

package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/judge/offline"
	"github.com/guardbee/guardbee/pkg/guardrail"
	"github.com/guardbee/guardbee/pkg/webhooks"
)

const (
	autoscalers = `apiGroups: [autoscaling], resources: [horizontalpodautoscalers]`
	workloads   = `apiGroups: ["", apps], resources: [pods, deployments]`
	cacti       = `apiGroups: [example.com], resources: [cacti]`
	withCRD     = "\nschemas: {crdFiles: [crd.yaml]}"
	cactusCRD   = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: cacti.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Cactus, plural: cacti}
  versions:
    - name: v1
      served: true
      schema:
        openAPIV3Schema:
          properties:
            spec:
              type: object
              properties:
                height: {type: integer, default: 3}
                extra: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {colour: {type: string}}}
`
)

func holds(expression string) string { return `expression: "` + expression + `"` }

func saved(t testing.TB, body string) string {
	t.Helper()
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "crd.yaml"), []byte(cactusCRD), 0o644))
	require.NoError(t, os.WriteFile(filepath.Join(folder, "guardbee.yaml"), []byte(head+body), 0o644))
	return filepath.Join(folder, "guardbee.yaml")
}

func TestAMisspellingIsAnErrorThatGivesTheRightName(t *testing.T) {
	const certificate = "examples: [{name: a, expect: admitted, object: {apiVersion: cert-manager.io/v1, kind: Certificate, metadata: {name: a}}}]"
	for _, c := range []struct{ body, want string }{
		{own(pods, holds("object.spec.?hostNetwork.orValue(false) != 'true'"), ""), `:6: .*"hostNetwork": is true or false, so it can never be compared with 'true', which is text; .*without quotes`},
		{own(pods, holds("variables.allContainers.all(c, c.?ports.orValue([]).all(p, !(p.containerPort in ['22', '23'])))"), ""), `:6: .*"containerPort": is a number, so`},
		{own(pods, holds("object.spec.?hostNetwork.orValue('false') != 'true'"), ""), `:6: .*"hostNetwork": is true or false`},
		{own(pods, holds("object.metadata.labels['tier'] == 1"), ""), `:6: .*"tier": is text, .*put that in quotes`},
		{own(pods, holds("object.spec.containers.all(c, c.resources.limits.memory <= '512Mi')"), ""), `:6: .*"memory": is an amount .* write quantity\(A\)`},
		{own(pods, `offenders: "object.spec.containers.filter(c, c.image == 'a')"`, ""), `:6: .*"containers": each of its entries is a mapping, .*\.map\(x, x\.name\)`},
		{own(`apiGroups: [""], resources: [pod]`, nothing, ""), `:5: .*resources\[0\].*write pods\.`},
		{own(`apiGroups: [""], resources: [deployments]`, nothing, ""), `:5: .*in the API group "apps"`},
		{own(`apiGroups: [networking.k8s.oi], resources: [ingresses]`, nothing, ""), `:5: .*in the API group "networking.k8s.io"`},
		{own(`apiGroups: [app], resources: [deployments]`, nothing, ""), `:5: .*in the API group "apps"`},
		{own(`apiGroups: [networking.k8s.io], resources: [networkpolicys]`, nothing, ""), `:5: .*write networkpolicies\.`},
		{own(`apiGroups: [route.openshift.io], resources: [route]`, nothing, ""), `:5: .*write routes\.`},
		{own(`apiGroups: [""], resources: [pods/exce]`, nothing, ""), `:5: .*write pods/exec\.`},
		{own(`apiGroups: [cert-manager.io], resources: [certificate]`, nothing, certificate), `:5: .*the plural of Certificate is certificates`},
		{own(`apiGroups: [example.com], resources: [cactus]`, nothing, withCRD), `:5: .*write cacti\.`},
		{own(pods, holds("!object.spec.?hostNetwrk.orValue(false)"), ""), `:6: .*checks\[0\].expression.*"hostNetwrk".*did you mean hostNetwork\?`},
		{own(pods, holds("!has(oldObject.spec.hostPid)"), ""), `:6: .*did you mean hostPID\?`},
		{own(pods, holds("object.spec.containers[0]['imgae'] != ''"), ""), `:6: .*did you mean image\?`},
		{own(pods, holds("variables.allContainers.map(c, c.?securityContext.orValue({})).all(s, !has(s.priviledged))"), ""), `:6: .*did you mean privileged\?`},
		{own(pods, holds("variables.v == []"), "variables: [{name: v, expression: object.spec.volums}]"), `:7: .*variables\[0\].*did you mean volumes\?`},
		{own(workloads, holds("has((object.kind == 'Pod' ? object.spec : object.spec.template.spec).hostIPc)"), ""), `:6: .*did you mean hostIPC\?`},
		{own(`apiGroups: [route.openshift.io], resources: [routes]`, holds("has(object.spec.tls.terminaton)"), ""), `:6: .*did you mean termination\?`},
		{own(`apiGroups: [""], resources: [routes]`, nothing, ""), `:5: .*in the API group "route.openshift.io"`},
		{own(`apiGroups: [""], resources: [svc]`, nothing, ""), `:5: .*"svc".*the core group has no such resource`},
		{own(`apiGroups: [batch], apiVersions: [v1beta1], resources: [cronjobs]`, nothing, ""), `:5: .*apiVersions.*serve cronjobs as v1\.`},
		{own(pods, holds("!object.spec.?privileged.orValue(false)"), ""), `:6: .*did you mean containers\[\].securityContext.privileged\?`},
		{own(pods, holds("has(object.labels)"), ""), `:6: .*did you mean metadata.labels\?`},
		{own(`apiGroups: [apps], resources: [deployments]`, holds("!has(object.spec.hostPID)"), ""), `:6: .*did you mean template.spec.hostPID\?`},
		{own(cacti, holds("object.spec.heigth < 9"), withCRD), `:6: .*did you mean height\?`},
		{own(autoscalers, holds("size(object.spec.?metrics.orValue([])) < 2"), ""), `:6: .*"metrics".*add apiVersions: \[v2\]`},
		{own(pods, nothing, "\nschemas: {crdFiles: [guardbee.yaml]}"), `:8: .*holds no CustomResourceDefinition`},
	} {
		_, err := config.Load(saved(t, c.body))
		if assert.Error(t, err, c.body) {
			assert.Regexp(t, `^\S+guardbee.yaml`+c.want, err.Error())
			assert.NotContains(t, err.Error(), "\n")
		}
	}
}

func TestWhatMayBeRightLoads(t *testing.T) {
	for name, body := range map[string]string{
		"a field of one of the kinds":        own(workloads, holds("has(object.spec.template) || has(object.spec.hostNetwork)"), ""),
		"a branch for another kind":          own(pods, holds("object.kind != 'CronJob' || has(object.spec.jobTemplate.spec.templat)"), ""),
		"a field of a later release":         own(pods, holds("!has(object.spec.quantumEntanglement)"), ""),
		"a field at two levels":              own(`apiGroups: [apps], resources: [deployments]`, holds("has(object.spec.hostPID) || has(object.spec.template.spec.hostPID)"), ""),
		"a removed version and a served one": own(`apiGroups: [batch], apiVersions: [v1beta1, v1], resources: [cronjobs]`, nothing, ""),
		"a key of a map":                     own(pods, holds("has(object.metadata.labels.nam)"), ""),
		"a loop over a parameter":            own(pods, holds("params.p.all(c, c.imag != '')"), "params: {p: [{imag: a}]}"),
		"a kind with no schema":              own(`apiGroups: ["", example.org], resources: [pods, things]`, holds("has(object.spec.hostNetwrk)"), ""),
		"a preserved field":                  own(cacti, holds("has(object.spec.extra.color)"), withCRD),
		"a subresource's own object":         own(`apiGroups: [apps], resources: [deployments/scale]`, holds("has(object.status.selector)"), ""),
		"an operator's resource":             own(`apiGroups: [operator.openshift.io], resources: [certmanagers]`, nothing, ""),
		"a group beside Kubernetes'":         own(`apiGroups: [networking.x-k8s.io], resources: [ingresses]`, nothing, ""),
		"a second rule with the right group": own(`apiGroups: [extensions], resources: [ingresses]}, {apiGroups: [networking.k8s.io], resources: [ingresses]`, nothing, ""),
		"a named version":                    own(autoscalers+", apiVersions: [v2]", holds("has(object.spec.metrics)"), ""),
		"a field of every version":           own(autoscalers, holds("object.spec.maxReplicas < 9"), ""),
		"the fields of both versions":        own(autoscalers, holds("has(object.spec.metrics) || has(object.spec.targetCPUUtilizationPercentage)"), ""),
		"a test of the version":              own(autoscalers, holds("object.apiVersion != 'autoscaling/v2' || has(object.spec.metrics)"), ""),
		"names that the fleet allows":        own(`apiGroups: [""], resources: [pods, pod]`, holds("has(object.spec.hostNetwrk)"), "\nschemas: {allow: [pod, hostNetwrk]}"),
	} {
		_, err := config.Load(saved(t, body))
		assert.NoError(t, err, name)
	}
}

func TestTheServerIsSparedTheSchemas(t *testing.T) {
	fleet, err := config.Load(saved(t, own(cacti, holds("has(object.spec.heigth)"), "\nschemas: {crdFiles: [crd.yaml], allow: [heigth]}")))
	require.NoError(t, err)
	delivered, err := fleet.Delivered()
	require.NoError(t, err)
	assert.NotContains(t, string(delivered), "schemas")
	_, err = config.LoadAsWritten(saved(t, own(pods, holds("has(object.spec.hostNetwrk)"), "")))
	assert.NoError(t, err)
}

func TestTheBuiltInGuardrailsAreSpeltRight(t *testing.T) {
	var copies []guardrail.Guardrail
	for _, g := range webhooks.All() {
		if g.Coded.Patch == nil {
			g.Name, g.Webhook, g.Mode = strings.TrimSuffix(g.Name, "-validation")+"-copy", guardrail.Webhook{}, guardrail.Warn
			copies = append(copies, g)
		}
	}
	text, err := config.Marshal(config.File{APIVersion: config.APIVersion, Kind: config.Kind, Guardrails: copies})
	require.NoError(t, err)
	_, err = config.Load(saved(t, strings.TrimPrefix(string(text), head)))
	assert.NoError(t, err)
}

func TestExamplesGetDefaultsAndConversion(t *testing.T) {
	example := func(object string) string {
		return "examples: [{name: a, expect: refused, object: {metadata: {name: a}, " + object + "}}]"
	}
	for _, body := range []string{
		own(`apiGroups: [apps], resources: [deployments]`, holds("object.spec.replicas > 1"), example("apiVersion: apps/v1, kind: Deployment")),
		own(cacti, holds("object.spec.height != 3"), example("apiVersion: example.com/v1, kind: Cactus, spec: {}")+withCRD),
		own(autoscalers+", apiVersions: [v2]", holds("object.spec.metrics[0].resource.target.averageUtilization < 90"),
			example("apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, spec: {targetCPUUtilizationPercentage: 95}")),
	} {
		fleet, err := config.Load(saved(t, body))
		require.NoError(t, err)
		g, err := fleet.Guardrail("mine")
		require.NoError(t, err)
		result := offline.Try(t.Context(), g.Program, g.Examples[0])
		assert.Empty(t, result.Failure, body)
		assert.Contains(t, result.Verdict, "mine refuses")
	}
}

// BenchmarkSchemas times what Load adds to LoadAsWritten, for one guardrail on pods.
func BenchmarkSchemas(b *testing.B) {
	fleet, err := config.LoadAsWritten("../../examples/host-paths/guardbee.yaml")
	require.NoError(b, err)
	for b.Loop() {
		require.NoError(b, fleet.CheckSchemas())
	}
}

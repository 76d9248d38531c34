package check_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/guardbee/guardbee/internal/judge/engine"
)

// The verdicts are those of OpenShift's own kube-apiserver and openshift-apiserver.
func TestAManifestIsJudgedAsOpenShiftFillsItIn(t *testing.T) {
	const (
		routes       = "apiGroups: [route.openshift.io], resources: [routes]"
		noUID        = "object.spec.containers.all(c, !c.?securityContext.?runAsUser.hasValue())"
		noEscalation = "object.spec.containers.all(c, !c.?securityContext.?allowPrivilegeEscalation.orValue(true))"
		filled       = "object.spec.securityContext.seccompProfile.type == 'RuntimeDefault' && has(object.spec.securityContext.fsGroup) && " +
			"has(object.spec.securityContext.seLinuxOptions.level) && object.spec.containers.all(c, c.securityContext.runAsNonRoot && c.securityContext.capabilities.drop == ['ALL'])"
		plain, bySCC = "containers: [{name: a, image: a}]", "SCC restricted-v2"
	)
	pod := func(namespace, spec string) string {
		return fmt.Sprintf("---\n{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: %s}, spec: {%s}}", namespace, spec)
	}
	deployment := "---\n{apiVersion: apps/v1, kind: Deployment, metadata: {name: a, namespace: shop}, spec: {template: {spec: {" + plain + "}}}}"
	route := "---\n{apiVersion: route.openshift.io/v1, kind: Route, metadata: {name: a, namespace: shop}, spec: {to: {name: a}}}"
	for _, c := range []struct {
		rule, expression, manifest string
		kubernetes                 bool
		want                       engine.Outcome
		note                       string
	}{
		{pods, noUID, pod("shop", plain), false, engine.Denied, bySCC},
		{pods, noUID, pod("shop", plain), true, engine.Admitted, ""},
		{pods, noUID, pod("shop", "securityContext: {runAsUser: 1000660001}, "+plain), false, engine.Admitted, bySCC},
		{pods, noUID, pod("default", plain), false, engine.Admitted, ""},
		{pods, noUID, deployment, false, engine.Warned, bySCC},
		{pods, noEscalation, pod("shop", plain), false, engine.Admitted, bySCC},
		{pods, noEscalation, pod("shop", plain), true, engine.Denied, ""},
		{pods, noEscalation, pod("shop", "hostPID: true, "+plain), false, engine.Denied, bySCC},
		{pods, noEscalation, pod("shop", "volumes: [{name: a, hostPath: {path: /}}], "+plain), false, engine.Denied, bySCC},
		{pods, noEscalation, deployment, false, engine.Admitted, bySCC},
		{pods, filled, pod("shop", plain), false, engine.Admitted, bySCC},
		{pods, "has(object.metadata.labels)", pod("shop", plain), false, engine.Denied, ""},
		{"apiGroups: [apps], resources: [deployments]", strings.Replace(noEscalation, "spec", "spec.template.spec", 1), deployment, false, engine.Denied, "as they are written"},
		{routes, "object.spec.host == 'a-shop.apps.example.com'", route, false, engine.Admitted, "Cannot tell the host"},
		{`apiGroups: [""], resources: [namespaces]`, "has(object.metadata.annotations)", "---\n{apiVersion: project.openshift.io/v1, kind: ProjectRequest, metadata: {name: shop}}",
			false, engine.Admitted, "as the namespaces that OpenShift writes"},
	} {
		o := under(t, c.rule, c.expression, c.manifest)
		o.Kubernetes = c.kubernetes
		report := run(t, o)
		notes := strings.Join(report.Notes, "\n")
		assert.Equal(t, c.want, report.Results[0].Outcome, c)
		assert.Contains(t, notes, c.note, c)
		assert.Equal(t, c.note == "", notes == "", "%v: %s", c, notes)
	}

	o := under(t, routes, "object.spec.host == 'a-shop.apps.mine.test'", route)
	o.OldPaths = []string{filepath.Join(write(t, map[string]string{"ingress.yaml": "---\n{apiVersion: config.openshift.io/v1, kind: Ingress, metadata: {name: cluster}, spec: {domain: apps.mine.test}}"}), "ingress.yaml")}
	report := run(t, o)
	assert.Equal(t, engine.Admitted, report.Results[0].Outcome)
	assert.Empty(t, report.Notes)
}

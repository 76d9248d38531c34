package manifests_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	registration "k8s.io/api/admissionregistration/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
)

func TestAPolicyTakesRoutesUnlessItWouldWarnTwiceOrNotCompile(t *testing.T) {
	for keys, takes := range map[string]bool{
		"checks: [{message: wait.}]":             true,
		"checks: [{message: wait.}], mode: warn": false,
		`checks: [{message: wait., expression: "isSemver(object.metadata.name)"}], placement: {minVersion: "4.21"}`: false,
	} {
		fleet, err := config.Parse("f", fmt.Appendf(nil, `{apiVersion: %s, kind: %s, guardrails: [{name: mine, %s,
			match: {rules: [{apiGroups: [route.openshift.io], resources: [routes]}, {apiGroups: [networking.k8s.io], resources: [ingresses]}]}}]}`,
			config.APIVersion, config.Kind, keys))
		require.NoError(t, err)
		g, err := fleet.Guardrail("mine")
		require.NoError(t, err)
		var byPolicy, byWebhook string
		for _, object := range manifests.Admission(fleet, []*config.Guardrail{g}, manifests.ServiceEndpoint(fleet), config.NativeOnly) {
			switch o := object.(type) {
			case *registration.ValidatingAdmissionPolicy:
				byPolicy += fmt.Sprint(o.Spec.MatchConstraints.ResourceRules)
			case *registration.ValidatingWebhookConfiguration:
				byWebhook += fmt.Sprint(o.Webhooks[0].Rules)
			}
		}
		assert.Contains(t, byPolicy, "ingresses")
		assert.Equal(t, takes, strings.Contains(byPolicy, "routes"), keys)
		assert.Contains(t, byWebhook, "routes")
	}
}

func TestNoPolicyTakesADeploymentConfigsTemplate(t *testing.T) {
	fleet, err := config.Parse("f", fmt.Appendf(nil, `{apiVersion: %s, kind: %s, guardrails: [{name: mine, podTemplates: deny, placement: {minVersion: "4.21"},
		match: {rules: [{apiGroups: [""], resources: [pods]}]}, checks: [{message: wait., expression: "isSemver(object.metadata.labels.version)"}]}]}`,
		config.APIVersion, config.Kind))
	require.NoError(t, err)
	g, err := fleet.Guardrail("mine")
	require.NoError(t, err)
	var rules string
	for _, object := range manifests.Admission(fleet, []*config.Guardrail{g}, manifests.ServiceEndpoint(fleet), config.NativeOnly) {
		if policy, isPolicy := object.(*registration.ValidatingAdmissionPolicy); isPolicy {
			rules += fmt.Sprint(policy.Spec.MatchConstraints.ResourceRules)
		}
	}
	assert.Contains(t, rules, "statefulsets")
	assert.NotContains(t, rules, "deploymentconfigs")
}

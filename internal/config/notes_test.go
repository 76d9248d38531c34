package config_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/internal/config"
)

func TestARuleReachesWhatCanChangeWhatItReadsOrLoadingSaysWhyNot(t *testing.T) {
	const pods, deployments = `{apiGroups: [""], resources: [pods]}`, "{apiGroups: [apps], resources: [deployments]}"
	for _, c := range []struct {
		rule, expression, reaches, note string
		templates                       bool
	}{
		{pods, "object.spec.containers.all(c, c.image != 'a')", "pods pods/ephemeralcontainers", "", true},
		{pods, "object.spec.containers.all(c, has(c.resources.limits))", "pods pods/resize", "", true},
		{pods, "object.spec.containers.all(c, has(c.readinessProbe))", "pods", "", true},
		{pods, "variables.allContainers.all(c, has(c.resources.limits) && c.image != 'a')", "pods pods/resize pods/ephemeralcontainers", "", true},
		{pods, "has(object.metadata.labels) && has(object.metadata.labels.team)", "pods", "", true},
		{pods, "has(object.metadata.ownerReferences)", "pods", "", false},
		{deployments, "has(object.spec.replicas) && object.spec.replicas < 5", "deployments.apps deployments.apps/scale", "", false},
		{deployments, "object.spec.replicas < 5 || has(object.metadata.labels.large)", "deployments.apps", "does not hold for oc scale", false},
	} {
		fleet, err := config.Parse("f", fmt.Appendf(nil, "{apiVersion: %s, kind: %s, guardrails: [{name: mine, match: {rules: [%s]}, checks: [{expression: %q, message: m}]}]}",
			config.APIVersion, config.Kind, c.rule, c.expression))
		require.NoError(t, err)
		g, err := fleet.Guardrail("mine")
		require.NoError(t, err)
		var reaches []string
		for _, rule := range g.Match.Rules {
			reaches = append(reaches, rule.Each()[0].String())
		}
		assert.Equal(t, c.reaches, strings.Join(reaches, " "), c.expression)
		assert.Equal(t, c.templates, g.Templates() != nil, c.expression)
		assert.Equal(t, c.note == "", len(fleet.Notes()) == 0, c.expression)
		assert.Contains(t, fmt.Sprint(fleet.Notes()), c.note)
		for _, part := range g.Parts() {
			assert.NoError(t, part.Warm(), c.expression)
		}
	}
}

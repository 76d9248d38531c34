package manifests_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/internal/render/manifests"
	"github.com/guardbee/guardbee/pkg/guardrail"
)

func TestTheNetworkPolicyCannotCutTheAPIServerOff(t *testing.T) {
	fleet, err := config.Load("")
	require.NoError(t, err)
	server, err := manifests.NewServer(fleet, guardrail.Classic, "image")
	require.NoError(t, err)
	require.Contains(t, server.Objects(), server.NetworkPolicy)
	policy := server.NetworkPolicy.Spec
	assert.Equal(t, server.Service.Spec.Selector, policy.PodSelector.MatchLabels)
	assert.Equal(t, []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}, policy.PolicyTypes, "the server's own reads are not restricted")
	for _, port := range server.Service.Spec.Ports {
		i := slices.IndexFunc(policy.Ingress, func(rule networkingv1.NetworkPolicyIngressRule) bool { return *rule.Ports[0].Port == port.TargetPort })
		require.NotEqual(t, -1, i, port.Name)
		assert.Equal(t, port.Port == 443, len(policy.Ingress[i].From) == 0, "only the webhook's port is open to every source")
	}
}

func TestTheServerRunsOnTheControlPlaneOfOldAndNewClusters(t *testing.T) {
	fleet, err := config.Load("")
	require.NoError(t, err)
	server, err := manifests.NewServer(fleet, guardrail.Classic, "image")
	require.NoError(t, err)
	terms := server.DaemonSet.Spec.Template.Spec.Affinity.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms
	for roles, want := range map[string]bool{
		"master": true, "control-plane master": true, "control-plane worker": true, "worker": false, "infra": false, "infra worker": false,
	} {
		runs := slices.ContainsFunc(terms, func(term corev1.NodeSelectorTerm) bool {
			return !slices.ContainsFunc(term.MatchExpressions, func(r corev1.NodeSelectorRequirement) bool {
				has := slices.Contains(strings.Fields(roles), strings.TrimPrefix(r.Key, "node-role.kubernetes.io/"))
				return has != (r.Operator == corev1.NodeSelectorOpExists)
			})
		})
		assert.Equal(t, want, runs, roles)
	}
}

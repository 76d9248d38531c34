package manifests_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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

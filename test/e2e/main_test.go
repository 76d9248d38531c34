//go:build e2e

// Package e2e_test runs guardbee's image in real pods, and counts wrong answers through every planned change.
// Each scenario gets a node of its own. With E2E_KUBECONFIG and E2E_IMAGE, those that can take turns on that cluster.
package e2e_test

import (
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/test/rig/node"
)

// Versions of OpenShift, as Hive's label gives them, on either side of the first with policies.
const (
	withoutPolicies = "4.16"
	withPolicies    = "4.19"
)

var scenarios = []struct {
	name  string
	needs node.Options
	// pushes is true if the scenario needs a registry, and so a node.
	pushes bool
	run    func(*cluster)
}{
	{"OLM-webhooks", node.Options{OpenShift: true, OLM: true}, true, olmUpgrades},
	{"OLM-policies", node.Options{OpenShift: true, OLM: true}, true, olmBadRelease},
	{"Hive-webhooks", node.Options{OpenShift: true}, false, func(c *cluster) { classic(c, withoutPolicies) }},
	{"Hive-policies", node.Options{OpenShift: true}, false, func(c *cluster) { classic(c, withPolicies) }},
	{"takeover-webhooks", node.Options{OpenShift: true}, true, func(c *cluster) { takeover(c, withoutPolicies, mirrorNotChecked, wronglyAdmitted) }},
	{"takeover-policies", node.Options{OpenShift: true}, true, func(c *cluster) { takeover(c, withPolicies, mirrorNotChecked) }},
	{"own-certificate", node.Options{}, false, ownCertificate},
	{"cert-manager", node.Options{CertManager: true}, false, certManager},
}

// scratch lasts for the whole run.
var scratch string

func TestMain(m *testing.M) {
	node.RunIfInside()
	var err error
	if scratch, err = os.MkdirTemp("", "guardbee-e2e-"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	// Each node cleans up after itself, however the run ends.
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupted
		_ = os.RemoveAll(scratch)
		os.Exit(1)
	}()
	m.Run()
	fmt.Print(results.table())
}

func TestScenarios(t *testing.T) {
	kubeconfig, image := os.Getenv("E2E_KUBECONFIG"), os.Getenv("E2E_IMAGE")
	if kubeconfig == "" && image == "" {
		require.NoError(t, node.Check())
		for _, s := range scenarios {
			t.Run(s.name, func(t *testing.T) {
				t.Parallel()
				s.run(onNewNode(t, s.needs))
			})
		}
		return
	}
	require.FileExists(t, kubeconfig, "E2E_KUBECONFIG")
	require.Regexp(t, `^[^@]+@sha256:[0-9a-f]{64}$`, image, "E2E_IMAGE must name a digest")
	has := connect(t, kubeconfig, image).features()
	for _, s := range scenarios {
		if s.pushes || s.needs.OpenShift != has.OpenShift || s.needs.CertManager && !has.CertManager {
			fmt.Printf("Left out on this cluster: %s\n", s.name)
			continue
		}
		t.Run(s.name, func(t *testing.T) { s.run(connect(t, kubeconfig, image).borrowed()) })
	}
}

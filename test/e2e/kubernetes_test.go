//go:build e2e

package e2e_test

import (
	"os"
	"path/filepath"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

// apply pipes guardbee render to kubectl apply, and waits for the pods. The version is one with no
// policies, which would hide any call to the server that failed.
func (c *cluster) apply(tag string, flags ...string) {
	c.t.Helper()
	objects, _ := sandbox.Render(c.t, append([]string{"manifests", "--target", "kubernetes", "--kube-version", "1.29", "--image", c.image(tag)}, flags...)...)
	output, err := c.run(objects, "apply", "-f", "-")
	require.NoError(c.t, err)
	assert.NotContains(c.t, output, "Warning")
	c.awaitRollout(deployment)
}

func ownCertificate(c *cluster) {
	// issue gives the flags for a certificate from a new CA.
	issue := func() []string {
		folder := c.t.TempDir()
		certificate, err := controlplane.NewCertificate(folder)
		require.NoError(c.t, err)
		require.NoError(c.t, os.WriteFile(filepath.Join(folder, "ca.crt"), certificate.CA, 0o600))
		return []string{"--tls-cert", certificate.CertFile, "--tls-key", certificate.KeyFile, "--tls-ca", filepath.Join(folder, "ca.crt")}
	}
	apply := func(certificate []string) {
		previous := filepath.Join(c.t.TempDir(), "pods.yaml")
		require.NoError(c.t, os.WriteFile(previous, []byte(c.kubectl("get", "pods", "--selector", "app="+server, "-o", "yaml")), 0o600))
		c.apply("v1", append([]string{"--previous", previous}, certificate...)...)
	}
	first, second := issue(), issue()
	c.install(func() { apply(first) })
	c.change("a certificate from a new CA", func() { apply(second) })
	c.change("dropping the old certificate", func() { apply(second) })
	c.change("a broken configuration, an old pod's loss, and rollout undo", func() {
		old := c.pods()
		c.rollOutBrokenConfiguration(deployment)
		c.kubectl("delete", "pod", old[0].Name)
		c.awaitPod("of the old revision has replaced it", func(pod corev1.Pod) bool { return serving(pod) && pod.Name != old[1].Name })
		c.kubectl("rollout", "undo", deployment)
		c.awaitRollout(deployment)
	})
	c.change("a drain", func() { c.drain(deployment) })
	c.verify()
}

func certManager(c *cluster) {
	c.install(func() { c.apply("v1") })
	c.change("a rolling update", func() { c.apply("v2") })
	c.change("a certificate from a new CA", func() {
		authority := func() string {
			text, _ := c.run("", "get", "secret", "webhook-cert-ca", "--ignore-not-found", "-o", `jsonpath={.data.tls\.crt}`)
			return text
		}
		old := authority()
		c.kubectl("delete", "secret", "webhook-cert-ca")
		sandbox.EventuallyAssert(c.t, func(t *assert.CollectT) { assert.NotContains(t, []string{"", old}, authority()) })
		c.reissue("webhook-cert")
	})
	c.change("adding policies", func() { c.apply("v2", "--kube-version", "1.30") })
	c.verify()
}

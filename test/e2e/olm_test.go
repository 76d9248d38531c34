//go:build e2e

package e2e_test

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/node"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const olmSecret = server + "-service-cert"

var imageBuilder = sync.OnceValues(func() (string, error) {
	program := filepath.Join(scratch, "image")
	_, err := inCheckout("go", "build", "-o", program, "./hack/image")
	return program, err
})

// publish renders a release, has opm validate its catalog, pushes its bundle and catalog, and returns its sets.
func (h *hive) publish(version, image string, flags ...string) []syncset.Set {
	t, folder := h.t, h.t.TempDir()
	t.Helper()
	sandbox.Render(t, append([]string{"olm", "--out", folder, "--version", version, "--image", image}, flags...)...)
	controllers, err := node.Controllers()
	require.NoError(t, err)
	_, err = inCheckout(filepath.Join(controllers, "opm"), "validate", filepath.Join(folder, "catalog"))
	require.NoError(t, err)

	builder, err := imageBuilder()
	require.NoError(t, err)
	var pushed string
	for _, kind := range []string{"bundle", "catalog"} {
		pushed, err = inCheckout(builder, "-image", kind, "-context", folder, "-version", version, "-platforms", "linux/"+runtime.GOARCH,
			"-opm", h.node.PushTo+"/"+node.OPMRepository, "-push", "-tag", h.node.PushTo+"/guardbee-"+kind+":v"+version)
		require.NoError(t, err)
	}
	_, digest, _ := strings.Cut(pushed, "@")
	return h.process(sandbox.Read(t, folder, syncset.TemplateFile), map[string]string{"REGISTRY_IMG": node.Registry + "/guardbee-catalog", "IMAGE_DIGEST": digest})
}

// awaitReleases waits until OLM has exactly these releases, each as VERSION=PHASE.
func (c *cluster) awaitReleases(want ...string) {
	c.t.Helper()
	c.await(func() error {
		list := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "operators.coreos.com/v1alpha1", "kind": "ClusterServiceVersionList"}}
		if err := c.admin.List(c.t.Context(), list, client.InNamespace(namespace)); err != nil {
			return err
		}
		var got, messages []string
		for _, csv := range list.Items {
			phase, _, _ := unstructured.NestedString(csv.Object, "status", "phase")
			message, _, _ := unstructured.NestedString(csv.Object, "status", "message")
			got, messages = append(got, strings.TrimPrefix(csv.GetName(), "guardbee.v")+"="+phase), append(messages, message)
		}
		if !slices.Equal(got, want) {
			return fmt.Errorf("the releases are %v, not %v: %q", got, want, messages)
		}
		return nil
	})
}

// subscribe rolls a release out, and waits until OLM has removed every other.
func (h *hive) subscribe(version string, flags ...string) {
	h.t.Helper()
	h.sync(h.publish(version, h.image("v"+version), flags...))
	h.awaitReleases(version + "=Succeeded")
	h.awaitImage(deployment, h.image("v"+version))
}

// olmCertificate reads the Secret that OLM fills.
func (c *cluster) olmCertificate() string {
	return c.kubectl("get", "secret", olmSecret, "-o", `jsonpath={.data.tls\.crt}`)
}

// renewOLMCertificate has OLM do what it does on a certificate's last day. It replaces the CA at once, and then the pods.
func (c *cluster) renewOLMCertificate() {
	c.t.Helper()
	old, pods := c.olmCertificate(), c.pods()
	c.kubectl("patch", "secret", olmSecret, "--patch", `{"data": {"olmCAKey": null}}`)
	// OLM looks at the Secret when the release changes.
	c.kubectl("annotate", "clusterserviceversions", "--all", "e2e=renew")
	c.awaitPod("is new", func(pod corev1.Pod) bool { return pod.Name != pods[0].Name && pod.Name != pods[1].Name })
	c.awaitRollout(deployment)
	assert.NotEqual(c.t, old, c.olmCertificate())
}

func olmUpgrades(c *cluster) {
	h := c.hive(withoutPolicies)
	// OLM creates the webhooks without waiting for a pod, and gives them no match conditions.
	c.count(firstInstall, func() { h.subscribe("1.0.0") }, excuse{[]string{mirrorNotChecked}, olmPodStart})
	c.verify()

	// Before the upgrades, which show that the new certificate lasts too.
	c.count("a certificate from a new CA", c.renewOLMCertificate, excuse{[]string{mirrorNotChecked, wronglyAdmitted}, olmPodStart})
	first := c.olmCertificate()
	c.change("an upgrade", func() { h.subscribe("1.1.0") })
	c.change("a second upgrade", func() { h.subscribe("1.2.0") })
	assert.Equal(c.t, first, c.olmCertificate(), "an upgrade replaced the certificate")
}

func olmBadRelease(c *cluster) {
	h := c.hive(withPolicies)
	flags := []string{"--labels", h.labels.String()}
	c.install(func() { h.subscribe("1.0.0", flags...) })
	c.change("a release that cannot be pulled", func() {
		h.sync(h.publish("1.1.0", c.repository+":missing", flags...))
		c.awaitReleases("1.0.0=Replacing", "1.1.0=Installing")
		// A release stays failed once its Deployment gives up, which takes ten minutes. The controller starts
		// that clock only if it has recorded the rollout's progress, so the patch waits for that.
		c.kubectl("wait", deployment, "--timeout=1m", `--for=jsonpath={.status.conditions[?(@.type=="Progressing")].reason}=ReplicaSetUpdated`)
		c.kubectl("wait", deployment, "--timeout=1m", "--for=jsonpath={.status.replicas}=3")
		c.kubectl("patch", deployment, "--patch", `{"spec": {"progressDeadlineSeconds": 1}}`)
		c.awaitReleases("1.0.0=Replacing", "1.1.0=Failed")
	})
	c.change("its fix", func() { h.subscribe("1.2.0", flags...) })
	c.change("a certificate from a new CA", c.renewOLMCertificate)
	c.verify()
}

//go:build e2e

package e2e_test

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/go-logr/logr"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/node"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const (
	namespace = controlplane.WebhookNamespace
	server    = controlplane.WebhookService
)

// cluster is where one scenario runs.
type cluster struct {
	t *testing.T
	// node is nil on someone's own cluster.
	node       *node.Node
	kubeconfig string
	// repository and digest are those of the server's image.
	repository, digest string
	// admin is who Hive is. customer is whom no guardrail exempts, and RBAC lets do anything.
	admin, customer client.Client
	streams         []stream
}

var serverImage = sync.OnceValues(func() (v1.Image, error) {
	archive := filepath.Join(scratch, "guardbee.tar")
	// With -trimpath, or for another platform, everything would be compiled again.
	_, err := inCheckout("make", "image-archive", "VERSION=v1.0.0", "ARCHIVE="+archive, "PUSH=", "FIPS=",
		"PLATFORMS=linux/"+runtime.GOARCH, "IMAGE_FLAGS=-trimpath=false")
	if err != nil {
		return nil, err
	}
	return tarball.ImageFromPath(archive, nil)
})

func inCheckout(program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = controlplane.ModuleRoot(), append(cmd.Environ(), "CGO_ENABLED=0")
	return controlplane.Output(cmd)
}

func onNewNode(t *testing.T, options node.Options) *cluster {
	image, err := serverImage()
	require.NoError(t, err)
	n, err := node.Start(options)
	require.NoError(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(n.Logs())
		}
		assert.NoError(t, n.Stop())
	})
	digest, err := n.Push("guardbee", image)
	require.NoError(t, err)
	c := connect(t, n.Kubeconfig, node.Registry+"/guardbee@"+digest)
	c.node = n
	return c
}

func connect(t *testing.T, kubeconfig, image string) *cluster {
	log.SetLogger(logr.Discard())
	access, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	require.NoError(t, err)
	as := func(user string) client.Client {
		access := rest.CopyConfig(access)
		access.QPS, access.Impersonate = -1, rest.ImpersonationConfig{UserName: user, Groups: []string{controlplane.AdminGroup}}
		caller, err := client.New(access, client.Options{Scheme: controlplane.Scheme})
		require.NoError(t, err)
		return caller
	}
	c := &cluster{t: t, kubeconfig: kubeconfig, admin: as(controlplane.AdminUser), customer: as("customer")}
	c.repository, c.digest, _ = strings.Cut(image, "@")
	if colon := strings.LastIndex(c.repository, ":"); colon > strings.LastIndex(c.repository, "/") {
		c.repository = c.repository[:colon]
	}
	c.streams = []stream{forbiddenNamespace, allowedNamespace}
	if c.features().OpenShift {
		c.streams = append(c.streams, allowedMirror)
	}
	return c
}

func (c *cluster) features() node.Options {
	serves := func(group, kind string) bool {
		_, err := c.admin.RESTMapper().RESTMapping(schema.GroupKind{Group: group, Kind: kind})
		return err == nil
	}
	return node.Options{OpenShift: serves("config.openshift.io", "ImageDigestMirrorSet"), CertManager: serves("cert-manager.io", "Certificate")}
}

// borrowed refuses a cluster that has guardbee or MCVW already, and uninstalls guardbee after the scenario.
func (c *cluster) borrowed() *cluster {
	err := c.admin.Get(c.t.Context(), client.ObjectKey{Name: namespace}, &corev1.Namespace{})
	require.True(c.t, apierrors.IsNotFound(err), "the cluster must not have the namespace %s, which each scenario deletes: %v", namespace, err)
	c.t.Cleanup(func() {
		for _, kind := range []string{"validatingadmissionpolicybindings", "validatingadmissionpolicies", "validatingwebhookconfigurations", "mutatingwebhookconfigurations"} {
			_, err := c.run("", "delete", kind, "--selector", config.GuardrailLabel)
			assert.NoError(c.t, err)
		}
		// The API server takes a moment to drop the guardrails that protect the namespace.
		assert.NoError(c.t, sandbox.Await(context.Background(), func() error {
			_, err := c.run("", "delete", "namespace", namespace, "--ignore-not-found")
			return err
		}))
	})
	return c
}

// image names the server's image by a tag as well as its digest. So each tag is a release that rolls the pods.
func (c *cluster) image(tag string) string { return c.repository + ":" + tag + "@" + c.digest }

// run runs kubectl as the administrator, in the server's namespace, and returns all that it prints.
func (c *cluster) run(stdin string, args ...string) (string, error) {
	programs, err := controlplane.AssetsDir(controlplane.DefaultVersion)
	if err != nil {
		return "", err
	}
	cmd := exec.Command(filepath.Join(programs, "kubectl"), append([]string{"--kubeconfig", c.kubeconfig, "--cache-dir", filepath.Join(scratch, "kubectl"),
		"--as", controlplane.AdminUser, "--as-group", controlplane.AdminGroup, "--namespace", namespace}, args...)...)
	cmd.Stdin = strings.NewReader(stdin)
	output, err := cmd.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("kubectl %s: %w: %s", strings.Join(args, " "), err, output)
	}
	return string(output), err
}

func (c *cluster) kubectl(args ...string) string {
	c.t.Helper()
	output, err := c.run("", args...)
	require.NoError(c.t, err)
	return output
}

// await tries twice as long as other tests do, since a real cluster's kubelet can take two minutes to deliver a Secret.
func (c *cluster) await(attempt func() error) {
	c.t.Helper()
	if sandbox.Await(c.t.Context(), attempt) == nil {
		return
	}
	if err := sandbox.Await(c.t.Context(), attempt); err != nil {
		state, _ := c.run("", "get", "pods,events")
		require.NoError(c.t, err, state)
	}
}

// verify runs guardbee verify, until it finds nothing wrong.
func (c *cluster) verify(args ...string) {
	c.t.Helper()
	binary, err := controlplane.Binary()
	require.NoError(c.t, err)
	// Its probes come all at once, so on a busy machine one can time out.
	c.await(func() error {
		if output, err := exec.Command(binary, append([]string{"verify", "--kubeconfig", c.kubeconfig}, args...)...).CombinedOutput(); err != nil {
			return fmt.Errorf("guardbee verify: %w\n%s", err, output)
		}
		return nil
	})
}

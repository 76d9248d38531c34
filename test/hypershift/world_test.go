package hypershift_test

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	hiveinternal "github.com/openshift/hive/apis/hiveinternal/v1alpha1"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/pkg/syncset"
	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/fleettest"
	"github.com/guardbee/guardbee/test/rig/hivesim"
	"github.com/guardbee/guardbee/test/rig/hostedsim"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

const clusterType = "ext-hypershift.openshift.io/cluster-type"

// world is a hub, the management cluster canary, and its guests: shop, and new, which is still being installed.
// The hub's API server is also the service cluster, and the management cluster of the last ring, which has no guest.
type world struct {
	hub        *controlplane.Cluster
	management *hostedsim.Management
	guest      *hostedsim.Guest
	kubeconfig string
	// lastImage is the package that was last published, and unknownImage one that never is.
	lastImage, unknownImage string
	// good is the file of a release, and template that of the set which installs a package through ACM's hub.
	good, template string
	// files outlives each step.
	files *testing.T
}

func hostedFleet() config.File {
	file := fleettest.Small()
	file.Hosted = &config.Hosted{}
	return file
}

func newWorld(t *testing.T) *world {
	ctx := t.Context()
	crds, err := hostedsim.CRDs()
	require.NoError(t, err)
	crds = append(crds, acmCRDs(t)...)
	w := &world{hub: sandbox.StartCluster(t, controlplane.Options{Hive: true, CRDs: crds}), unknownImage: "example.com/package@sha256:unknown", files: t}
	management, guest := sandbox.StartCluster(t, controlplane.Options{CRDs: crds}), sandbox.StartCluster(t, controlplane.Options{OpenShift: true})
	w.management, err = hostedsim.Start(ctx, management, "--evaluation-backoff=1")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, w.management.Close()) })
	w.guest, err = w.management.Host(ctx, "shop", guest)
	require.NoError(t, err)
	_, err = w.management.Host(ctx, "new", nil)
	require.NoError(t, errors.Join(err, w.hub.EnsureNamespaces(ctx, "openshift-acm-policies", syncset.PolicyNamespace),
		guest.ApplyYAML(ctx, []byte("---\n"+restricted))))
	w.kubeconfig, err = w.hub.KubeconfigFile(controlplane.AdminUser, controlplane.AdminGroup)
	require.NoError(t, err)

	passes := []func(context.Context) error{w.management.Operate, w.propagate}
	for name, c := range map[string]struct {
		cluster *controlplane.Cluster
		labels  map[string]string
	}{
		"canary":  {management, fleettest.Labels(clusterType, "management-cluster", fleettest.Ring, "canary")},
		"rest":    {w.hub, fleettest.Labels(clusterType, "management-cluster")},
		"service": {w.hub, map[string]string{clusterType: "service-cluster"}},
	} {
		admin, err := c.cluster.Kubeconfig(controlplane.AdminUser, controlplane.AdminGroup)
		require.NoError(t, errors.Join(err, sandbox.Register(ctx, w.hub, name, c.labels, admin, hiveinternal.ClusterSyncStatus{})))
		hive := hivesim.New(c.cluster.Client)
		passes = append(passes, func(ctx context.Context) error { _, err := sandbox.Pass(ctx, w.hub, name, hive); return err })
	}
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	for _, pass := range passes {
		running.Go(func() {
			wait.UntilWithContext(ctx, func(ctx context.Context) {
				if err := pass(ctx); err != nil && ctx.Err() == nil {
					t.Log("trying again after:", err)
				}
			}, 400*time.Millisecond)
		})
	}
	return w
}

// propagate does the work of ACM's hub: it copies each Policy's ConfigurationPolicies to the management cluster.
func (w *world) propagate(ctx context.Context) error {
	policies := &unstructured.UnstructuredList{Object: hostedsim.Record{"apiVersion": "policy.open-cluster-management.io/v1", "kind": "PolicyList"}}
	err := w.hub.Client.List(ctx, policies)
	for _, policy := range policies.Items {
		entries, _, _ := unstructured.NestedSlice(policy.Object, "spec", "policy-templates")
		for _, entry := range entries {
			inner := &unstructured.Unstructured{Object: entry.(hostedsim.Record)["objectDefinition"].(hostedsim.Record)}
			inner.SetNamespace(hostedsim.ACMNamespace)
			err = errors.Join(err, w.management.Apply(ctx, inner))
		}
	}
	return err
}

func configuration(t *testing.T, file config.File) string {
	text, err := config.Marshal(file)
	require.NoError(t, err)
	return sandbox.File(t, text)
}

func (w *world) publish(_ *testing.T, folder string) (image string) {
	w.lastImage = fmt.Sprintf("example.com/package@sha256:%x", time.Now().UnixNano())
	w.management.Images.Store(w.lastImage, folder)
	return w.lastImage
}

// release publishes a package, unless the configuration names one, and returns the file of the sets.
func (w *world) release(t *testing.T, file config.File, tag string, edits ...func(folder string)) string {
	path := configuration(t, file)
	args := []string{"syncset", "--list", "--config", path}
	if file.Hosted.Package == "" {
		folder := renderPackage(w.files, "--config", path)
		for _, edit := range edits {
			edit(folder)
		}
		args = append(args, "-p", "PACKAGE_IMAGE="+w.publish(t, folder))
	}
	for name, value := range fleettest.Values(tag) {
		args = append(args, "-p", name+"="+value)
	}
	sets, _ := sandbox.Render(t, args...)
	return sandbox.File(w.files, []byte(sets))
}

// fleet runs a fleet command. It returns the report, and with it the messages unless the report is JSON.
func (w *world) fleet(t *testing.T, exit int, args ...string) string {
	t.Helper()
	binary, err := controlplane.Binary()
	require.NoError(t, err)
	var out, messages strings.Builder
	command := exec.CommandContext(t.Context(), binary, slices.Concat([]string{"fleet"}, args, []string{"--kubeconfig", w.kubeconfig})...)
	command.Stdout, command.Stderr = &out, &messages
	err = command.Run()
	require.Equal(t, exit, command.ProcessState.ExitCode(), "%v: %v\n%s\n%s", args, err, &out, &messages)
	if strings.HasPrefix(out.String(), "{") {
		return out.String()
	}
	return out.String() + messages.String()
}

func (w *world) set(t *testing.T, name string) (set syncset.Set) {
	require.NoError(t, w.hub.Client.Get(t.Context(), client.ObjectKey{Name: name}, &set))
	return set
}

// put writes a set as a pipeline does.
func (w *world) put(t *testing.T, set syncset.Set) {
	var stored syncset.Set
	if w.hub.Client.Get(t.Context(), client.ObjectKeyFromObject(&set), &stored) != nil {
		require.NoError(t, w.hub.Client.Create(t.Context(), &set))
		return
	}
	set.ResourceVersion = stored.ResourceVersion
	require.NoError(t, w.hub.Client.Update(t.Context(), &set))
}

func (w *world) installed(t *testing.T) *unstructured.Unstructured {
	pkg := hostedsim.Named("package-operator.run/v1alpha1", "Package", w.guest.ControlPlane, "validation-webhooks")
	require.NoError(t, w.management.Client.Get(t.Context(), client.ObjectKeyFromObject(pkg), pkg))
	return pkg
}

const restricted = `{apiVersion: security.openshift.io/v1, kind: SecurityContextConstraints, metadata: {name: restricted-v2}, allowHostDirVolumePlugin: true,
  allowHostIPC: true, allowHostNetwork: true, allowHostPID: true, allowHostPorts: true, allowPrivilegedContainer: true, readOnlyRootFilesystem: false,
  allowedCapabilities: [], defaultAddCapabilities: [], requiredDropCapabilities: [], priority: 1, volumes: []}`

func (w *world) deleteSCC(t *testing.T, user string) error {
	return sandbox.As(t, w.guest.Cluster, user, controlplane.AdminGroup).Delete(t.Context(), sandbox.Object(t, restricted), client.DryRunAll)
}

func (w *world) assertRefused(t *testing.T, user string) {
	t.Helper()
	sandbox.AssertRefused(t, func() error { return w.deleteSCC(t, user) }, "denied", fleettest.Ungated+" refuses")
}

func (w *world) assertAdmitted(t *testing.T, user string) {
	t.Helper()
	sandbox.Eventually(t, func() error { return w.deleteSCC(t, user) })
}

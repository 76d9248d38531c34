package sandbox

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/guardbee/guardbee/internal/config"
	"github.com/guardbee/guardbee/test/rig/controlplane"
)

// StartCluster starts a cluster that lasts as long as the test.
func StartCluster(t *testing.T, options controlplane.Options) *controlplane.Cluster {
	t.Helper()
	cluster, err := controlplane.Start(options)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, cluster.Stop()) })
	return cluster
}

// Install is Sets and Manage, with a server that lasts as long as the test.
func Install(t *testing.T, cluster *controlplane.Cluster, set labels.Set, renderArgs ...string) *Managed {
	t.Helper()
	sets, err := Sets(renderArgs...)
	require.NoError(t, err)
	managed, err := Manage(t.Context(), cluster, sets, set)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, managed.Server.Close()) })
	return managed
}

// As is a client that impersonates a caller.
func As(t *testing.T, cluster *controlplane.Cluster, user string, groups ...string) client.Client {
	t.Helper()
	c, err := cluster.ClientAs(user, groups...)
	require.NoError(t, err)
	return c
}

// Object decodes one manifest.
func Object(t *testing.T, manifest string) *unstructured.Unstructured {
	t.Helper()
	objects, err := controlplane.Decode([]byte("---\n" + manifest))
	require.NoError(t, err)
	require.Len(t, objects, 1)
	return objects[0]
}

// Eventually is Await for a test.
func Eventually(t *testing.T, attempt func() error) {
	t.Helper()
	require.NoError(t, Await(t.Context(), attempt))
}

// Configuration writes a guardbee.yaml from the keys that follow its version and kind, and returns its path.
func Configuration(t *testing.T, keys string) string {
	t.Helper()
	return File(t, []byte(ConfigurationHeader+keys))
}

// File writes a YAML file that lasts as long as the test, and returns its path.
func File(t *testing.T, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "guardbee.yaml")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

// ConfigurationHeader is how every guardbee.yaml begins.
const ConfigurationHeader = "apiVersion: " + config.APIVersion + "\nkind: " + config.Kind + "\n"

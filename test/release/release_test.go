package release_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/test/rig/controlplane"
	"github.com/guardbee/guardbee/test/rig/sandbox"
)

func run(t *testing.T, folder string, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = folder, &stderr
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0")
	output, err := cmd.Output()
	require.NoError(t, err, "%s: %s", cmd, &stderr)
	return string(output)
}

// assertStandsAlone renders every target and serves, from a folder that has nothing of the checkout.
func assertStandsAlone(t *testing.T, binary string) {
	elsewhere := t.TempDir()
	want, _ := sandbox.Render(t, "syncset")
	assert.True(t, want == run(t, elsewhere, binary, "render", "syncset"), "the sets differ")
	assert.Contains(t, run(t, elsewhere, binary, "render", "manifests", "--target", "kubernetes"), "kind: Deployment")
	run(t, elsewhere, binary, "render", "package", "--out", "package")
	assert.FileExists(t, filepath.Join(elsewhere, "package", "manifest.yaml"))
	run(t, elsewhere, binary, "render", "olm", "--out", "bundle", "--image", "registry.example.com/guardbee:v1", "--version", "1.0.0")
	assert.FileExists(t, filepath.Join(elsewhere, "bundle", "metadata", "annotations.yaml"))

	t.Chdir(elsewhere)
	defer func(original func() (string, error)) { controlplane.Binary = original }(controlplane.Binary)
	controlplane.Binary = func() (string, error) { return binary, nil }
	server, err := controlplane.StartServer(controlplane.ServerOptions{})
	require.NoError(t, err)
	defer server.Close()
	response, err := server.Client.Post(server.URL+"/namespace-validation", "application/json", strings.NewReader(`{
		"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": {"uid": "1", "operation": "CREATE", "name": "com",
		"kind": {"group": "", "version": "v1", "kind": "Namespace"}, "resource": {"group": "", "version": "v1", "resource": "namespaces"},
		"userInfo": {"username": "customer", "groups": ["system:authenticated"]}, "object": {"metadata": {"name": "com"}}}}`))
	require.NoError(t, err)
	defer response.Body.Close()
	var answer strings.Builder
	require.NoError(t, response.Write(&answer))
	assert.Contains(t, answer.String(), "a namespace named after a top-level domain")
}

func TestAnArchiveIsReproducibleAndStandsAlone(t *testing.T) {
	name := "guardbee_1.2.3_" + runtime.GOOS + "_" + runtime.GOARCH + ".tar.gz"
	release := func() (folder, checksums string) {
		folder = t.TempDir()
		run(t, controlplane.ModuleRoot(), "go", "run", "./hack/dist", "-version", "v1.2.3", "-out", folder,
			"-platforms", runtime.GOOS+"/"+runtime.GOARCH, "-trimpath=false")
		return folder, string(sandbox.Read(t, folder, "guardbee_1.2.3_checksums.txt"))
	}
	folder, checksums := release()
	assert.Equal(t, fmt.Sprintf("%x  %s\n", sha256.Sum256(sandbox.Read(t, folder, name)), name), checksums)
	_, again := release()
	assert.Equal(t, checksums, again)

	run(t, folder, "tar", "-xzf", name)
	assert.FileExists(t, filepath.Join(folder, "LICENSE"))
	binary := filepath.Join(folder, "guardbee")
	assert.Regexp(t, `^guardbee v1\.2\.3 `, run(t, folder, binary, "version"))
	assertStandsAlone(t, binary)
}

func TestAnInstallFromGitOutlivesItsClone(t *testing.T) {
	origin, clone, bin := t.TempDir(), t.TempDir(), t.TempDir()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	run(t, origin, "git", "init", "--bare")
	for _, args := range [][]string{{"add", "--all"}, {"-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message", "Snapshot"}} {
		run(t, controlplane.ModuleRoot(), "git", append([]string{"--git-dir", origin, "--work-tree", "."}, args...)...)
	}
	run(t, clone, "git", "clone", "file://"+origin, ".")
	t.Setenv("GOBIN", bin)
	run(t, clone, "go", "install", "./cmd/guardbee")
	require.NoError(t, os.RemoveAll(clone))
	assertStandsAlone(t, filepath.Join(bin, "guardbee"))
}

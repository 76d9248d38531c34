package release_test

import (
	"archive/tar"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/CycloneDX/cyclonedx-go"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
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
	stem := "guardbee_1.2.3_" + runtime.GOOS + "_" + runtime.GOARCH
	name, sbom := stem+".tar.gz", stem+".cdx.json"
	release := func() (folder, checksums string) {
		folder = t.TempDir()
		run(t, controlplane.ModuleRoot(), "go", "run", "./hack/dist", "-version", "v1.2.3", "-out", folder,
			"-platforms", runtime.GOOS+"/"+runtime.GOARCH, "-trimpath=false")
		return folder, string(sandbox.Read(t, folder, "guardbee_1.2.3_checksums.txt"))
	}
	folder, checksums := release()
	line := func(file string) string {
		return fmt.Sprintf("%x  %s\n", sha256.Sum256(sandbox.Read(t, folder, file)), file)
	}
	assert.Equal(t, line(name)+line(sbom), checksums)
	_, again := release()
	assert.Equal(t, checksums, again)

	run(t, folder, "tar", "-xzf", name)
	assert.FileExists(t, filepath.Join(folder, "LICENSE"))
	binary := filepath.Join(folder, "guardbee")
	assert.Regexp(t, `^guardbee v1\.2\.3 `, run(t, folder, binary, "version"))
	assertDescribes(t, sandbox.Read(t, folder, sbom), binary)
	assertStandsAlone(t, binary)
}

// assertDescribes holds an SBOM to the go command's account of the binary.
func assertDescribes(t *testing.T, sbom []byte, binary string) {
	var bill cyclonedx.BOM
	require.NoError(t, cyclonedx.NewBOMDecoder(bytes.NewReader(sbom), cyclonedx.BOMFileFormatJSON).Decode(&bill))
	assert.Equal(t, fmt.Sprintf("%x", sha256.Sum256(sandbox.Read(t, binary))), (*bill.Metadata.Component.Hashes)[0].Value)
	// GitHub's attestation takes a file for CycloneDX only if it has these three.
	assert.Equal(t, []string{"CycloneDX", "1.6"}, []string{bill.BOMFormat, bill.SpecVersion.String()})
	assert.Regexp(t, `^urn:uuid:[0-9a-f]{8}-[0-9a-f]{4}-5[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$`, bill.SerialNumber)
	want := []string{"stdlib " + strings.TrimPrefix(runtime.Version(), "go")}
	for line := range strings.Lines(run(t, ".", "go", "version", "-m", binary)) {
		if words := strings.Fields(line); words[0] == "dep" {
			want = append(want, words[1]+" "+words[2])
		}
	}
	var got []string
	for _, component := range *bill.Components {
		got = append(got, component.Name+" "+component.Version)
	}
	assert.Equal(t, want, got)
}

func TestTheServersImageHoldsTheBinaryAndLittleElse(t *testing.T) {
	archive := filepath.Join(t.TempDir(), "image.tar")
	run(t, controlplane.ModuleRoot(), "make", "image-archive", "VERSION=v1.2.3", "ARCHIVE="+archive, "PUSH=", "FIPS=",
		"PLATFORMS=linux/"+runtime.GOARCH, "IMAGE_FLAGS=-trimpath=false")
	image, err := tarball.ImageFromPath(archive, nil)
	require.NoError(t, err)
	config, err := image.ConfigFile()
	require.NoError(t, err)
	assert.Equal(t, "65532:65532", config.Config.User)
	assert.Equal(t, "v1.2.3", config.Config.Labels["org.opencontainers.image.version"])

	files := map[string]string{}
	for reader := tar.NewReader(mutate.Extract(image)); ; {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		require.NoError(t, err)
		if header.Typeflag != tar.TypeDir {
			files[header.Name] = header.FileInfo().Mode().String()
		}
	}
	assert.Equal(t, map[string]string{
		"etc/ssl/certs/ca-certificates.crt": "-rw-r--r--", "licenses/LICENSE": "-rw-r--r--", "usr/local/bin/guardbee": "-rwxr-xr-x",
	}, files)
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

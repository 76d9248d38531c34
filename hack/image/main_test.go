package main

import (
	"crypto/x509"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/random"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"github.com/google/go-containerregistry/pkg/v1/validate"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/guardbee/guardbee/hack/internal/release"
)

// forImage gives the options for a rendered folder and a registry of the test's own.
func forImage(t *testing.T, image string, files ...string) *options {
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	t.Cleanup(server.Close)
	context := fstest.MapFS{}
	for _, file := range files {
		context[file] = &fstest.MapFile{Data: []byte(file)}
	}
	o := &options{
		build: release.Build{Version: "v1.2.3"}, image: image, context: t.TempDir(), revision: "abc", platforms: "linux/amd64,linux/arm64",
		tag: server.Listener.Addr().String() + "/guardbee:v1.2.3", archive: filepath.Join(t.TempDir(), "new", "image.tar"), push: true,
	}
	require.NoError(t, os.CopyFS(o.context, context))
	return o
}

func TestAnImageIsTheSameInAnArchiveInARegistryAndWhenBuiltAgain(t *testing.T) {
	o := forImage(t, "package", "manifest.yaml", "server.yaml.gotmpl", "selectorsyncset.yaml.tmpl")
	pushed, err := run(o)
	require.NoError(t, err)
	first, err := os.ReadFile(o.archive)
	require.NoError(t, err)

	reference, err := name.NewDigest(pushed)
	require.NoError(t, err)
	index, err := remote.Index(reference)
	require.NoError(t, err)
	require.NoError(t, validate.Index(index))
	for _, architecture := range []string{"amd64", "arm64"} {
		image, err := remote.Image(reference, remote.WithPlatform(v1.Platform{OS: "linux", Architecture: architecture}))
		require.NoError(t, err)
		config, err := image.ConfigFile()
		require.NoError(t, err)
		assert.Equal(t, architecture, config.Architecture)
		assert.Equal(t, "v1.2.3", config.Config.Labels["org.opencontainers.image.version"])
		assert.Equal(t, "abc", config.Config.Labels["org.opencontainers.image.revision"])
	}
	saved, err := tarball.ImageFromPath(o.archive, nil)
	require.NoError(t, err)
	content, err := io.ReadAll(mutate.Extract(saved))
	require.NoError(t, err)
	assert.Contains(t, string(content), "package/server.yaml.gotmpl")
	assert.NotContains(t, string(content), "selectorsyncset")

	touched := filepath.Join(o.context, "manifest.yaml")
	require.NoError(t, os.Chmod(touched, 0o600))
	require.NoError(t, os.Chtimes(touched, time.Time{}, time.Unix(1, 0)))
	again, err := run(o)
	require.NoError(t, err)
	assert.Equal(t, pushed, again)
	second, err := os.ReadFile(o.archive)
	require.NoError(t, err)
	assert.Equal(t, first, second)
}

func TestTheCatalogKeepsItsBase(t *testing.T) {
	o := forImage(t, "catalog", "catalog/catalog.yaml")
	_, err := run(o)
	assert.ErrorContains(t, err, "give -opm IMAGE")

	base, err := random.Image(10, 1)
	require.NoError(t, err)
	config, err := base.ConfigFile()
	require.NoError(t, err)
	config.OS, config.Architecture, config.Config.User = "linux", "amd64", "1001"
	base, err = mutate.ConfigFile(base, config)
	require.NoError(t, err)
	o.opm = o.tag + "-opm"
	reference, err := name.NewTag(o.opm)
	require.NoError(t, err)
	require.NoError(t, remote.Write(reference, base))
	_, err = run(o)
	assert.ErrorContains(t, err, "is not built for linux/arm64")
	assert.NoFileExists(t, o.archive)

	o.platforms = "linux/amd64"
	pushed, err := run(o)
	require.NoError(t, err)
	digest, err := name.NewDigest(pushed)
	require.NoError(t, err)
	image, err := remote.Image(digest)
	require.NoError(t, err)
	manifest, err := image.Manifest()
	require.NoError(t, err)
	require.Len(t, manifest.Layers, 2)
	assert.Equal(t, types.DockerLayer, manifest.Layers[1].MediaType)
	config, err = image.ConfigFile()
	require.NoError(t, err)
	assert.Equal(t, "1001", config.Config.User)
}

func TestMistakesAreNamed(t *testing.T) {
	for want, spoil := range map[string]func(*options){
		"has no metadata":    func(o *options) { require.NoError(t, os.RemoveAll(filepath.Join(o.context, "metadata"))) },
		"must be one of":     func(o *options) { o.image = "other" },
		"would go nowhere":   func(o *options) { o.archive, o.push = "", false },
		"-version must be":   func(o *options) { o.build.Version = "v1 -X" },
		"REPOSITORY:TAG":     func(o *options) { o.tag = "guardbee:v1+build" },
		"linux/ARCHITECTURE": func(o *options) { o.platforms = "darwin/arm64" },
	} {
		o := forImage(t, "bundle", "manifests/csv.yaml", "metadata/annotations.yaml")
		spoil(o)
		_, err := run(o)
		assert.ErrorContains(t, err, want)
		assert.NoFileExists(t, o.archive)
	}
}

func TestThePublicRootsParse(t *testing.T) {
	file, err := publicRoots(nil, "")
	require.NoError(t, err)
	assert.True(t, x509.NewCertPool().AppendCertsFromPEM(file.Content))
}

func TestTheContainerfilesAreCurrent(t *testing.T) {
	for _, d := range definitions {
		text, err := os.ReadFile(filepath.Join("..", "..", "build", d.containerfile))
		require.NoError(t, err)
		assert.Equal(t, d.text(), string(text), "run make generate")
	}
}

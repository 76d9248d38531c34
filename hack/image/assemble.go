package main

import (
	"bytes"
	"cmp"
	"encoding/pem"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"golang.org/x/crypto/x509roots/fallback/bundle"

	"github.com/guardbee/guardbee/hack/internal/release"
)

func (d definition) allLabels(version, revision string) map[string]string {
	const oci = "org.opencontainers.image."
	labels := map[string]string{
		oci + "title": d.title, oci + "description": "Guardrails for managed OpenShift clusters.",
		oci + "version": version, oci + "revision": revision,
		oci + "source": "https://" + release.Module, oci + "licenses": release.License,
	}
	maps.Copy(labels, d.labels)
	return labels
}

func binary(build *release.Build, architecture string) (release.File, error) {
	content, err := build.Binary("linux", architecture)
	return release.File{Mode: 0o755, Content: content}, err
}

// publicRoots are Mozilla's, as go.mod pins them. This machine's own would differ from another's.
func publicRoots(*release.Build, string) (release.File, error) {
	file := release.File{Mode: 0o644}
	for root := range bundle.Roots() {
		// A PEM file cannot say that a root is trusted only in part.
		if root.Constraint == nil {
			file.Content = append(file.Content, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return file, nil
}

// assemble adds one layer and the definition's settings to a base.
func (d definition) assemble(o *options, base v1.Image, architecture string) (v1.Image, error) {
	layer, err := d.layer(o, base, architecture)
	if err != nil {
		return nil, err
	}
	created := v1.Time{Time: release.Time}
	image, err := mutate.Append(base, mutate.Addendum{Layer: layer, History: v1.History{Created: created, CreatedBy: "hack/image"}})
	if err != nil {
		return nil, err
	}
	file, err := image.ConfigFile()
	if err != nil {
		return nil, err
	}
	file = file.DeepCopy()
	file.OS, file.Architecture, file.Created = "linux", architecture, created
	config := &file.Config
	config.User, config.Env = cmp.Or(d.user, config.User), append(config.Env, d.env...)
	config.Entrypoint, config.Cmd = d.entrypoint, d.command
	config.Labels, config.ExposedPorts = withKeys(config.Labels, d.allLabels(o.build.Version, o.revision)), withKeys(config.ExposedPorts, nil)
	for _, port := range d.ports {
		config.ExposedPorts[port] = struct{}{}
	}
	return mutate.ConfigFile(image, file)
}

// withKeys merges two maps, either of which may be nil.
func withKeys[V any](base, more map[string]V) map[string]V {
	all := map[string]V{}
	maps.Copy(all, base)
	maps.Copy(all, more)
	return all
}

func (d definition) layer(o *options, base v1.Image, architecture string) (v1.Layer, error) {
	byName := map[string]release.File{}
	for _, c := range d.copies {
		files, err := c.files(o, architecture)
		if err != nil {
			return nil, err
		}
		folder := strings.Trim(c.into, "/")
		for _, file := range files {
			file.Name = path.Join(folder, file.Name)
			byName[file.Name] = file
		}
		for ; folder != "."; folder = path.Dir(folder) {
			byName[folder] = release.File{Name: folder, Mode: fs.ModeDir | 0o755}
		}
	}
	content, err := release.Tar(slices.SortedFunc(maps.Values(byName), func(a, b release.File) int { return cmp.Compare(a.Name, b.Name) })...)
	if err != nil {
		return nil, err
	}
	// Some tools refuse an image that mixes Docker's media types with OCI's.
	format, err := base.MediaType()
	if err != nil {
		return nil, err
	}
	kind := types.OCILayer
	if format == types.DockerManifestSchema2 {
		kind = types.DockerLayer
	}
	return tarball.LayerFromOpener(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil },
		tarball.WithMediaType(kind), tarball.WithCompressedCaching)
}

func (c copying) files(o *options, architecture string) ([]release.File, error) {
	if c.make != nil {
		file, err := c.make(&o.build, architecture)
		file.Name = path.Base(c.from)
		return []release.File{file}, err
	}
	context, pattern := os.DirFS(o.context), c.from
	if info, err := fs.Stat(context, pattern); err == nil && info.IsDir() {
		pattern += "/*"
	}
	names, err := fs.Glob(context, pattern)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("the folder %s has no %s", o.context, c.from)
	}
	var files []release.File
	for _, name := range names {
		content, err := fs.ReadFile(context, name)
		if err != nil {
			return nil, fmt.Errorf("in the folder %s: %w", o.context, err)
		}
		files = append(files, release.File{Name: path.Base(name), Mode: 0o644, Content: content})
	}
	return files, nil
}

package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/renameio/v2"

	"github.com/guardbee/guardbee/hack/internal/release"
)

// writeArchive writes an OCI image layout as a tar file. It also has the manifest.json of `docker save`,
// for tools that know only that format, which has room for one platform: the first.
func writeArchive(file string, tag name.Tag, index v1.ImageIndex, first v1.Image) error {
	scratch, err := os.MkdirTemp("", "guardbee-image-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	folder, err := layout.Write(scratch, empty.Index)
	if err != nil {
		return err
	}
	names := map[string]string{"org.opencontainers.image.ref.name": tag.String(), "io.containerd.image.name": tag.String()}
	if err := folder.AppendIndex(index, layout.WithAnnotations(names)); err != nil {
		return err
	}
	saved, err := dockerManifest(tag, first)
	if err != nil {
		return err
	}
	files := []release.File{{Name: "manifest.json", Mode: 0o644, Content: saved}}
	err = fs.WalkDir(os.DirFS(scratch), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(scratch, name))
		files = append(files, release.File{Name: name, Mode: 0o644, Content: content})
		return err
	})
	if err != nil {
		return err
	}
	packed, err := release.Tar(files...)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return renameio.WriteFile(file, packed, 0o644)
}

func dockerManifest(tag name.Tag, image v1.Image) ([]byte, error) {
	manifest, err := image.Manifest()
	if err != nil {
		return nil, err
	}
	blob := func(d v1.Descriptor) string { return path.Join("blobs", d.Digest.Algorithm, d.Digest.Hex) }
	saved := tarball.Descriptor{Config: blob(manifest.Config), RepoTags: []string{tag.String()}}
	for _, layer := range manifest.Layers {
		saved.Layers = append(saved.Layers, blob(layer))
	}
	return json.Marshal(tarball.Manifest{saved})
}

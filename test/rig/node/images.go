package node

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

// Repositories that a node fills itself.
const (
	pauseRepository = "pause"
	// OPMRepository stands in for the images of opm and of OLM's helpers.
	OPMRepository = "opm"
)

// Push puts an image in the node's registry, with the tag latest, and returns its digest.
func (n *Node) Push(repository string, image v1.Image) (string, error) {
	tag, err := name.NewTag(n.PushTo + "/" + repository)
	if err != nil {
		return "", err
	}
	digest, err := image.Digest()
	return digest.String(), errors.Join(err, remote.Write(tag, image))
}

// PushPrograms pushes an image that has static programs in /bin, by their names there.
func (n *Node) PushPrograms(repository string, programs map[string]string, entrypoint ...string) (digest string, err error) {
	var files bytes.Buffer
	archive := tar.NewWriter(&files)
	err = errors.Join(archive.WriteHeader(&tar.Header{Name: "bin/", Mode: 0o755}), archive.WriteHeader(&tar.Header{Name: "tmp/", Mode: 0o1777}))
	for program, path := range programs {
		content, readErr := os.ReadFile(path)
		err = errors.Join(err, readErr, archive.WriteHeader(&tar.Header{Name: "bin/" + program, Mode: 0o755, Size: int64(len(content))}))
		_, writeErr := archive.Write(content)
		err = errors.Join(err, writeErr)
	}
	if err := errors.Join(err, archive.Close()); err != nil {
		return "", err
	}
	layer, err := tarball.LayerFromOpener(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(files.Bytes())), nil },
		tarball.WithCompressionLevel(gzip.NoCompression))
	if err != nil {
		return "", err
	}
	image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{OS: "linux", Architecture: runtime.GOARCH, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{User: "1001", Env: []string{"PATH=/bin"}, Entrypoint: entrypoint}})
	if err != nil {
		return "", err
	}
	if image, err = mutate.AppendLayers(image, layer); err != nil {
		return "", err
	}
	return n.Push(repository, image)
}

func (n *Node) pushHelpers(options Options) error {
	// Debian is moving its programs from /bin to /usr/bin.
	busybox := n.path("debian/bin/busybox")
	if _, err := os.Stat(busybox); err != nil {
		busybox = n.path("debian/usr/bin/busybox")
	}
	if _, err := n.PushPrograms(pauseRepository, map[string]string{"sleep": busybox}, "sleep", "infinity"); err != nil || !options.OLM {
		return err
	}
	built := func(program string) string { return filepath.Join(n.path("controllers"), program) }
	_, err := n.PushPrograms(OPMRepository, map[string]string{"opm": built("opm"), "cpb": built("cpb"), "grpc_health_probe": built("grpc-health-probe"), "cp": busybox})
	return err
}

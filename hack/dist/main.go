// Command dist builds a release's archives, an SBOM for each, and their checksums.
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/guardbee/guardbee/hack/internal/release"
)

var (
	out       = flag.String("out", "dist", "the folder for the archives")
	platforms = flag.String("platforms", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64", "what to build for")
)

func main() {
	var build release.Build
	build.AddFlags()
	flag.Parse()
	log.SetFlags(0)
	if err := run(&build); err != nil {
		log.Fatal("dist: ", err)
	}
}

func run(build *release.Build) error {
	if err := build.Validate(); err != nil {
		return err
	}
	if err := os.MkdirAll(*out, 0o755); err != nil {
		return err
	}
	prefix := "guardbee_" + strings.TrimPrefix(build.Version, "v") + "_"
	var checksums []byte
	write := func(name string, content []byte) error {
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(content), name)
		return renameio.WriteFile(filepath.Join(*out, name), content, 0o644)
	}
	for platform := range strings.SplitSeq(*platforms, ",") {
		system, architecture, _ := strings.Cut(platform, "/")
		binary, err := build.Binary(system, architecture)
		if err != nil {
			return err
		}
		packed, err := archive(binary)
		if err != nil {
			return err
		}
		bill, err := sbom(binary, build.Version)
		if err != nil {
			return err
		}
		name := prefix + system + "_" + architecture
		if err := errors.Join(write(name+".tar.gz", packed), write(name+".cdx.json", bill)); err != nil {
			return err
		}
	}
	fmt.Printf("%s", checksums)
	return renameio.WriteFile(filepath.Join(*out, prefix+"checksums.txt"), checksums, 0o644)
}

func archive(binary []byte) ([]byte, error) {
	license, err := os.ReadFile("LICENSE")
	if err != nil {
		return nil, err
	}
	files, err := release.Tar(release.File{Name: "LICENSE", Mode: 0o644, Content: license}, release.File{Name: "guardbee", Mode: 0o755, Content: binary})
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	_, err = compressor.Write(files)
	err = errors.Join(err, compressor.Close())
	return packed.Bytes(), err
}

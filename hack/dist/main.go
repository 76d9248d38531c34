// Command dist builds a release's archives and their checksums. The same source, version and Go
// release always give the same bytes.
package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/google/renameio/v2"
)

var (
	version   = flag.String("version", "", "the release, such as v1.2.0")
	out       = flag.String("out", "dist", "the folder for the archives")
	platforms = flag.String("platforms", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64", "what to build for")
	trimpath  = flag.Bool("trimpath", true, "leave this machine's paths out; false reuses the ordinary build cache, and is reproducible only here")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	if err := release(); err != nil {
		log.Fatal("dist: ", err)
	}
}

func release() error {
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(*version) {
		return fmt.Errorf("-version must be a release such as v1.2.0, not %q", *version)
	}
	license, err := os.ReadFile("LICENSE")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(*out, 0o755); err != nil {
		return err
	}
	prefix := "guardbee_" + strings.TrimPrefix(*version, "v") + "_"
	var checksums []byte
	for platform := range strings.SplitSeq(*platforms, ",") {
		system, architecture, _ := strings.Cut(platform, "/")
		binary, err := build(system, architecture)
		if err != nil {
			return fmt.Errorf("building for %s: %w", platform, err)
		}
		packed, err := archive(entry{"LICENSE", 0o644, license}, entry{"guardbee", 0o755, binary})
		if err != nil {
			return err
		}
		name := prefix + system + "_" + architecture + ".tar.gz"
		if err := renameio.WriteFile(filepath.Join(*out, name), packed, 0o644); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(packed), name)
	}
	fmt.Printf("%s", checksums)
	return renameio.WriteFile(filepath.Join(*out, prefix+"checksums.txt"), checksums, 0o644)
}

func build(system, architecture string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "guardbee-dist-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	path := filepath.Join(scratch, "guardbee")
	cmd := exec.Command("go", "build", fmt.Sprintf("-trimpath=%t", *trimpath), "-buildvcs=false", "-o", path,
		"-ldflags=-s -w -X github.com/guardbee/guardbee/internal/cli.release="+*version, "./cmd/guardbee")
	// Each of these would otherwise let the builder's own settings change the binary.
	cmd.Env = append(cmd.Environ(), "GOOS="+system, "GOARCH="+architecture,
		"CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0", "GOFIPS140=off", "GOFLAGS=-mod=readonly", "GOWORK=off")
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

type entry struct {
	name    string
	mode    int64
	content []byte
}

// archive records no owner and no real time.
func archive(entries ...entry) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	writer := tar.NewWriter(compressor)
	for _, e := range entries {
		header := &tar.Header{Name: e.name, Mode: e.mode, Size: int64(len(e.content)), ModTime: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		if err := writer.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := writer.Write(e.content); err != nil {
			return nil, err
		}
	}
	err := errors.Join(writer.Close(), compressor.Close())
	return packed.Bytes(), err
}

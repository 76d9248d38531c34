// Package release builds what release archives and images share. The same source, version and Go
// release always give the same bytes.
package release

import (
	"archive/tar"
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"
)

// Facts about the project, for labels and SBOMs.
const (
	Module  = "github.com/guardbee/guardbee"
	License = "Apache-2.0"
)

// VersionVariable is where the linker puts the release.
const VersionVariable = Module + "/internal/cli.release"

// Time stands in for every timestamp.
var Time = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// Build says how to compile guardbee.
type Build struct {
	Version string
	// FIPS is the value of GOFIPS140.
	FIPS     string
	Trimpath bool
}

// AddFlags sets the fields from the command line.
func (b *Build) AddFlags() {
	flag.StringVar(&b.Version, "version", "", "the release, such as v1.2.0")
	flag.StringVar(&b.FIPS, "fips", "off", "the snapshot of Go's cryptographic module, such as v1.0.0")
	flag.BoolVar(&b.Trimpath, "trimpath", true, "leave this machine's paths out; false reuses the ordinary build cache, and is reproducible only here")
}

// Validate checks that the version is safe in a file name and among the linker's flags.
func (b *Build) Validate() error {
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(b.Version) {
		return fmt.Errorf("-version must be a release such as v1.2.0, not %q", b.Version)
	}
	return nil
}

// Binary compiles the checkout in the working directory.
func (b *Build) Binary(system, architecture string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "guardbee-release-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	path := filepath.Join(scratch, "guardbee")
	cmd := exec.Command("go", "build", fmt.Sprintf("-trimpath=%t", b.Trimpath), "-buildvcs=false", "-o", path,
		"-ldflags=-s -w -X "+VersionVariable+"="+b.Version, "./cmd/guardbee")
	// Each of these would otherwise let the builder's own settings change the binary.
	cmd.Env = append(cmd.Environ(), "GOOS="+system, "GOARCH="+architecture,
		"CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0", "GOFIPS140="+b.FIPS, "GOFLAGS=-mod=readonly", "GOWORK=off")
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, fmt.Errorf("building for %s/%s: %w", system, architecture, err)
	}
	return os.ReadFile(path)
}

// File is an entry of a tar archive.
type File struct {
	Name    string
	Mode    fs.FileMode
	Content []byte
}

// Tar records no owner and no real time.
func Tar(files ...File) ([]byte, error) {
	var packed bytes.Buffer
	writer := tar.NewWriter(&packed)
	for _, file := range files {
		header := &tar.Header{Name: file.Name, Mode: int64(file.Mode.Perm()), Size: int64(len(file.Content)), ModTime: Time}
		if file.Mode.IsDir() {
			header.Name += "/"
		}
		if err := writer.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := writer.Write(file.Content); err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return packed.Bytes(), err
}

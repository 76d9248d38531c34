package main

import (
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"net/url"
	"strings"

	"github.com/CycloneDX/cyclonedx-go"
	"github.com/google/uuid"

	"github.com/guardbee/guardbee/hack/internal/release"
)

// sbom lists the modules that the linker put in a binary. go.mod would add those that only tests use.
func sbom(binary []byte, version string) ([]byte, error) {
	info, err := buildinfo.Read(bytes.NewReader(binary))
	if err != nil {
		return nil, err
	}
	digest := sha256.Sum256(binary)
	product := component(cyclonedx.ComponentTypeApplication, release.Module, version)
	product.Licenses = &cyclonedx.Licenses{{License: &cyclonedx.License{ID: release.License}}}
	product.Hashes = &[]cyclonedx.Hash{{Algorithm: cyclonedx.HashAlgoSHA256, Value: fmt.Sprintf("%x", digest)}}
	libraries := []cyclonedx.Component{component(cyclonedx.ComponentTypeLibrary, "stdlib", strings.TrimPrefix(info.GoVersion, "go"))}
	for _, module := range info.Deps {
		libraries = append(libraries, component(cyclonedx.ComponentTypeLibrary, module.Path, module.Version))
	}
	bill := cyclonedx.NewBOM()
	bill.Metadata, bill.Components = &cyclonedx.Metadata{Component: &product}, &libraries
	// GitHub's attestation needs a serial number. One made from the binary keeps the SBOM reproducible.
	bill.SerialNumber = uuid.NewSHA1(uuid.NameSpaceURL, fmt.Appendf(nil, "%s?checksum=sha256:%x", product.PackageURL, digest)).URN()
	var text bytes.Buffer
	err = cyclonedx.NewBOMEncoder(&text, cyclonedx.BOMFileFormatJSON).SetPretty(true).EncodeVersion(bill, cyclonedx.SpecVersion1_6)
	return text.Bytes(), err
}

func component(kind cyclonedx.ComponentType, module, version string) cyclonedx.Component {
	address := "pkg:golang/" + module + "@" + url.QueryEscape(version)
	return cyclonedx.Component{BOMRef: address, Type: kind, Name: module, Version: version, PackageURL: address}
}

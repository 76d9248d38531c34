package main

import (
	"github.com/guardbee/guardbee/hack/internal/release"
)

// definition is all that is in one image. Both the image and its Containerfile are made from it.
type definition struct {
	containerfile, summary string
	// prelude is the Containerfile's text up to the image's own FROM.
	prelude string
	// onOPM makes opm's image the base. The others have none.
	onOPM  bool
	title  string
	labels map[string]string
	copies []copying
	// check is a command that only a container engine can run while it builds.
	check []string

	user                            string
	env, ports, entrypoint, command []string
}

// copying puts files in one of the image's folders.
type copying struct {
	// from is a file or a glob in the context. A folder stands for the files in it.
	from, into string
	// make, if set, gives the file's content. A Containerfile takes it from its build stage instead.
	make func(build *release.Build, architecture string) (release.File, error)
}

// A number, so that a kubelet can check runAsNonRoot.
const nonRoot = "65532:65532"

const bundleLabel = "operators.operatorframework.io.bundle."

var definitions = map[string]definition{
	"server": {
		containerfile: "Containerfile",
		summary:       "The server's image: one static binary, and no shell. Build it from the top of the checkout.",
		prelude:       buildStage,
		title:         "guardbee",
		copies: []copying{
			// For commands that reach a hub with a public certificate.
			{from: "/etc/ssl/certs/ca-certificates.crt", into: "/etc/ssl/certs/", make: publicRoots},
			{from: "LICENSE", into: "/licenses/"},
			{from: "/out/guardbee", into: "/usr/local/bin/", make: binary},
		},
		user:       nonRoot,
		env:        []string{"PATH=/usr/local/bin"},
		ports:      []string{"5000/tcp", "8080/tcp"},
		entrypoint: []string{"guardbee"},
	},
	"package": {
		containerfile: "package.Containerfile",
		summary:       "The HyperShift package's image. Its context is the folder that `guardbee render package` wrote.",
		title:         "guardbee-package",
		copies:        []copying{{from: "manifest.yaml", into: "/package/"}, {from: "*.gotmpl", into: "/package/"}},
		user:          nonRoot,
	},
	"bundle": {
		containerfile: "bundle.Containerfile",
		summary:       "The OLM bundle's image. Its context is the folder that `guardbee render olm` wrote.",
		title:         "guardbee-bundle",
		labels: map[string]string{
			bundleLabel + "mediatype.v1": "registry+v1",
			bundleLabel + "manifests.v1": "manifests/", bundleLabel + "metadata.v1": "metadata/",
			bundleLabel + "package.v1":  "guardbee",
			bundleLabel + "channels.v1": "stable", bundleLabel + "channel.default.v1": "stable",
		},
		copies: []copying{{from: "manifests", into: "/manifests/"}, {from: "metadata", into: "/metadata/"}},
	},
	"catalog": {
		containerfile: "catalog.Containerfile",
		summary:       "The OLM catalog's image. Its context is the folder that `guardbee render olm` wrote.",
		prelude:       "ARG OPM=quay.io/operator-framework/opm:latest\n\n",
		onOPM:         true,
		title:         "guardbee-catalog",
		labels:        map[string]string{"operators.operatorframework.io.index.configs.v1": "/configs"},
		copies:        []copying{{from: "catalog", into: "/configs/guardbee/"}},
		check:         []string{"/bin/opm", "validate", "/configs"},
		entrypoint:    []string{"/bin/opm"},
		// The catalog has one bundle, so it needs no cache built ahead.
		command: []string{"serve", "/configs"},
	},
}

const buildStage = `ARG BUILDER=docker.io/library/golang:1.26.8

FROM --platform=$BUILDPLATFORM $BUILDER AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY cmd cmd
COPY internal internal
COPY pkg pkg
COPY templates templates
COPY docs/schema.go docs/guardbee.schema.json docs/
ARG TARGETARCH
ARG VERSION=v0.0.0-dev
ARG GOFIPS140=off
RUN CGO_ENABLED=0 GOARCH=$TARGETARCH GOFIPS140=$GOFIPS140 go build -trimpath -buildvcs=false -o /out/guardbee \
    -ldflags "-s -w -X ` + release.VersionVariable + `=$VERSION" ./cmd/guardbee

`

VERSION ?= $(shell git describe --tags --match 'v[0-9]*' --dirty 2>/dev/null || echo v0.0.0-dev)
REVISION ?= $(shell git rev-parse --verify --quiet HEAD 2>/dev/null)
REPOSITORY ?= localhost/guardbee
IMAGE ?= $(REPOSITORY):$(VERSION)
CONTAINER_ENGINE ?= $(if $(shell command -v podman),podman,docker)
# The certified snapshot of Go's cryptographic module.
FIPS_MODULE ?= v1.0.0
# More flags for render package and render olm, such as --ring canary.
PACKAGE_FLAGS ?=
BUNDLE_FLAGS ?=
# For the -archive targets. PUSH=1 also pushes, OPM is the catalog's base, and IMAGE_FLAGS are those of hack/image.
ARCHIVE ?= dist/guardbee$(if $*,-$*)_$(VERSION:v%=%)_image.tar
PLATFORMS ?= linux/amd64,linux/arm64
OPM ?=
IMAGE_FLAGS ?=

.PHONY: package bundle dist fips image package-image bundle-image catalog-image containerfiles
.PHONY: image-archive package-image-archive bundle-image-archive catalog-image-archive

generate: package containerfiles

containerfiles:
	go run ./hack/image -containerfiles build

package: build
	$(GUARDBEE) render package --out build/package $(PACKAGE_FLAGS)

bundle: build
	$(GUARDBEE) render olm --out dist/bundle --image '$(IMAGE)' --version '$(VERSION)' \
		--bundle-image '$(REPOSITORY)-bundle:$(VERSION)' $(BUNDLE_FLAGS)

dist:
	go run ./hack/dist -version '$(VERSION)'

fips:
	GOFIPS140=$(FIPS_MODULE) go build -trimpath -buildvcs=false -o bin/guardbee-fips \
		-ldflags '-s -w -X github.com/guardbee/guardbee/internal/cli.release=$(VERSION)' ./cmd/guardbee

# FIPS=1 builds the server's image with the certified module.
GOFIPS = $(if $(FIPS),$(FIPS_MODULE),off)
ENGINE_BUILD = $(CONTAINER_ENGINE) build --build-arg 'VERSION=$(VERSION)' --build-arg 'REVISION=$(REVISION)'
ARCHIVE_BUILD = go run ./hack/image -version '$(VERSION)' -revision '$(REVISION)' -platforms '$(PLATFORMS)' \
	-archive '$(ARCHIVE)' $(if $(PUSH),-push) $(IMAGE_FLAGS)
CONTEXT = $(if $(filter package,$*),build/package,dist/bundle)

package-image package-image-archive: package
bundle-image bundle-image-archive catalog-image catalog-image-archive: bundle

image:
	$(ENGINE_BUILD) --file build/Containerfile --tag '$(IMAGE)' --build-arg GOFIPS140=$(GOFIPS) .

package-image bundle-image catalog-image: %-image:
	$(ENGINE_BUILD) --file build/$*.Containerfile --tag '$(REPOSITORY)-$*:$(VERSION)' $(if $(OPM),--build-arg 'OPM=$(OPM)') $(CONTEXT)

image-archive:
	$(ARCHIVE_BUILD) -tag '$(IMAGE)' -fips $(GOFIPS)

package-image-archive bundle-image-archive catalog-image-archive: %-image-archive:
	$(ARCHIVE_BUILD) -tag '$(REPOSITORY)-$*:$(VERSION)' -image $* -context $(CONTEXT) -opm '$(OPM)'

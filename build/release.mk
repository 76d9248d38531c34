VERSION ?= $(shell git describe --tags --match 'v[0-9]*' --dirty 2>/dev/null || echo v0.0.0-dev)
REPOSITORY ?= localhost/guardbee
IMAGE ?= $(REPOSITORY):$(VERSION)
CONTAINER_ENGINE ?= $(if $(shell command -v podman),podman,docker)
# The certified snapshot of Go's cryptographic module.
FIPS_MODULE ?= v1.0.0
# More flags for render package and render olm, such as --ring canary.
PACKAGE_FLAGS ?=
BUNDLE_FLAGS ?=

.PHONY: package bundle dist fips image package-image bundle-image catalog-image

generate: package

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

# make image FIPS=1 builds it with the certified module.
image:
	$(CONTAINER_ENGINE) build --file build/Containerfile --tag '$(IMAGE)' \
		--build-arg 'VERSION=$(VERSION)' --build-arg GOFIPS140=$(if $(FIPS),$(FIPS_MODULE),off) .

package-image: package
	$(CONTAINER_ENGINE) build --file build/package.Containerfile --tag '$(REPOSITORY)-package:$(VERSION)' build/package

bundle-image catalog-image: %-image: bundle
	$(CONTAINER_ENGINE) build --file build/$*.Containerfile --tag '$(REPOSITORY)-$*:$(VERSION)' dist/bundle

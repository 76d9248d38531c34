export CGO_ENABLED := 0

# A fleet's guardbee.yaml, for every target that renders or serves.
CONFIG ?=
# Guardrails to leave out of the sets, as a,b.
SELECTOR_SYNC_SET_HOOK_EXCLUDES ?=
# How many nodes make e2e runs at once.
NODES ?= 3

GUARDBEE = bin/guardbee $(if $(CONFIG),--config '$(CONFIG)')

.PHONY: build test test-unit e2e e2e-tools lint demo bench serve syncset generate

build:
	go build -o bin/guardbee ./cmd/guardbee

# Go's test cache does not notice a changed binary, hence -count 1.
# Each package that starts API servers keeps two cores busy by itself.
test: build
	GUARDBEE_BINARY='$(CURDIR)/bin/guardbee' go test -count 1 -p 2 -timeout 40m ./...

# Every test that starts an API server is under test/. RACE=1 adds the race detector, which needs cgo.
test-unit:
	$(if $(RACE),CGO_ENABLED=1) go test $(if $(RACE),-race) -skip InABrowser ./cmd/... ./hack/... ./internal/... ./pkg/...

# Real pods on real nodes. E2E_KUBECONFIG=FILE and E2E_IMAGE=REPOSITORY@DIGEST use that cluster instead. SCENARIO=NAME runs one.
e2e:
	@[ -n '$(E2E_KUBECONFIG)' ] || [ "$$(uname) $$(id -u)" = 'Linux 0' ] || \
		{ echo 'make e2e needs Linux and root, or a cluster of your own: see CONTRIBUTING.md' >&2; exit 2; }
	$(MAKE) build
	GUARDBEE_BINARY='$(CURDIR)/bin/guardbee' E2E_KUBECONFIG='$(abspath $(E2E_KUBECONFIG))' \
		go test -C test/e2e -tags e2e -parallel $(NODES) -timeout 60m -run 'TestScenarios/($(SCENARIO))'

# Downloads and compiles what make e2e runs, which it would otherwise do when it first needs it.
e2e-tools:
	go run ./hack/node -install

# The linter's cache holds absolute paths, so one shared with another checkout gives false findings.
lint: export GOLANGCI_LINT_CACHE = $(CURDIR)/.cache/golangci-lint
lint:
	go vet -tags e2e ./...
	hack/tool golangci-lint run ./...

# make demo KEEP=1 stays up, and prints kubeconfigs.
demo: build
	GUARDBEE_BINARY='$(CURDIR)/bin/guardbee' go run ./hack/demo $(if $(KEEP),-keep)

bench: build
	GUARDBEE_BINARY='$(CURDIR)/bin/guardbee' go run ./hack/bench $(BENCH_FLAGS)

serve: build
	go run ./hack/certificate .cache/certificate
	$(GUARDBEE) serve --listen 127.0.0.1:5000 --metrics-listen 127.0.0.1:8080 --shutdown-delay 0s \
		--tls-cert .cache/certificate/tls.crt --tls-key .cache/certificate/tls.key

syncset: build
	$(GUARDBEE) render syncset --exclude '$(SELECTOR_SYNC_SET_HOOK_EXCLUDES)' --out build/selectorsyncset.yaml

.PHONY: docs schema golden apischema

docs: build
	$(GUARDBEE) render docs --out docs/guardrails.md
	$(GUARDBEE) render docs -o json --out docs/webhooks.json

schema:
	go run ./hack/schema docs/guardbee.schema.json

# Some commands' expected output lists every guardrail.
golden:
	go test ./internal/cli -skip CheckedIn -update

# Kubernetes' and OpenShift's kinds. It starts an API server, so generate leaves it out, and test/check says when it is due.
apischema:
	go run ./hack/apischema internal/judge/apischema

# Every other generated file that is checked in.
generate: syncset docs schema golden

include build/release.mk

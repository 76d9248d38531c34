# Code generated from hack/image/definitions.go. DO NOT EDIT.
# The OLM bundle's image. Its context is the folder that `guardbee render olm` wrote.
FROM scratch
ARG VERSION=v0.0.0-dev
ARG REVISION
LABEL operators.operatorframework.io.bundle.channel.default.v1="stable"
LABEL operators.operatorframework.io.bundle.channels.v1="stable"
LABEL operators.operatorframework.io.bundle.manifests.v1="manifests/"
LABEL operators.operatorframework.io.bundle.mediatype.v1="registry+v1"
LABEL operators.operatorframework.io.bundle.metadata.v1="metadata/"
LABEL operators.operatorframework.io.bundle.package.v1="guardbee"
LABEL org.opencontainers.image.description="Guardrails for managed OpenShift clusters."
LABEL org.opencontainers.image.licenses="Apache-2.0"
LABEL org.opencontainers.image.revision="$REVISION"
LABEL org.opencontainers.image.source="https://github.com/guardbee/guardbee"
LABEL org.opencontainers.image.title="guardbee-bundle"
LABEL org.opencontainers.image.version="$VERSION"
COPY manifests /manifests/
COPY metadata /metadata/

# Code generated from hack/image/definitions.go. DO NOT EDIT.
# The HyperShift package's image. Its context is the folder that `guardbee render package` wrote.
FROM scratch
ARG VERSION=v0.0.0-dev
ARG REVISION
LABEL org.opencontainers.image.description="Guardrails for managed OpenShift clusters."
LABEL org.opencontainers.image.licenses="Apache-2.0"
LABEL org.opencontainers.image.revision="$REVISION"
LABEL org.opencontainers.image.source="https://github.com/guardbee/guardbee"
LABEL org.opencontainers.image.title="guardbee-package"
LABEL org.opencontainers.image.version="$VERSION"
COPY manifest.yaml /package/
COPY *.gotmpl /package/
USER 65532:65532

# Code generated from hack/image/definitions.go. DO NOT EDIT.
# The OLM catalog's image. Its context is the folder that `guardbee render olm` wrote.
ARG OPM=quay.io/operator-framework/opm:latest

FROM $OPM
ARG VERSION=v0.0.0-dev
ARG REVISION
LABEL operators.operatorframework.io.index.configs.v1="/configs"
LABEL org.opencontainers.image.description="Guardrails for managed OpenShift clusters."
LABEL org.opencontainers.image.licenses="Apache-2.0"
LABEL org.opencontainers.image.revision="$REVISION"
LABEL org.opencontainers.image.source="https://github.com/guardbee/guardbee"
LABEL org.opencontainers.image.title="guardbee-catalog"
LABEL org.opencontainers.image.version="$VERSION"
COPY catalog /configs/guardbee/
RUN ["/bin/opm","validate","/configs"]
ENTRYPOINT ["/bin/opm"]
CMD ["serve","/configs"]

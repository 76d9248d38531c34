# The OLM catalog's image. Its context is the folder that `guardbee render olm` wrote.
ARG OPM=quay.io/operator-framework/opm:latest

FROM $OPM
LABEL operators.operatorframework.io.index.configs.v1=/configs
COPY catalog /configs/guardbee/
RUN ["/bin/opm", "validate", "/configs"]
RUN ["/bin/opm", "serve", "/configs", "--cache-dir=/tmp/cache", "--cache-only"]
ENTRYPOINT ["/bin/opm"]
CMD ["serve", "/configs", "--cache-dir=/tmp/cache"]

# The HyperShift package's image. Its context is the folder that `guardbee render package` wrote.
FROM scratch
COPY manifest.yaml *.gotmpl /package/
USER 65532:65532

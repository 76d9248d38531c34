name: imagecontentpolicies-validation
description: The registries that the platform's own images come from may not be mirrored.
placement: {clusters: [classic]}
webhook: {failurePolicy: Fail}
match:
  rules:
    - {apiGroups: [config.openshift.io], resources: [imagedigestmirrorsets, imagetagmirrorsets]}
    - {apiGroups: [operator.openshift.io], resources: [imagecontentsourcepolicies]}
refuseAnonymous: true
params:
  sources: [quay.io, registry.access.redhat.com, registry.redhat.io, "*.io", "*.com", "*.redhat.com", "*.access.redhat.com", "*.redhat.io"]
  sourcePrefixes: [quay.io/, registry.access.redhat.com/]
variables:
  # Each of the three kinds has one of these lists. With no optional fields, this can be a match condition on every cluster.
  - name: mirrors
    expression: |
      !has(object.spec) || object.spec == null ? [] :
      has(object.spec.imageDigestMirrors) && object.spec.imageDigestMirrors != null ? object.spec.imageDigestMirrors :
      has(object.spec.imageTagMirrors) && object.spec.imageTagMirrors != null ? object.spec.imageTagMirrors :
      has(object.spec.repositoryDigestMirrors) && object.spec.repositoryDigestMirrors != null ? object.spec.repositoryDigestMirrors : []
checks:
  # An offender names its targets and policy, so an old mirror is forgiven only while they stay as they are.
  - offenders: |
      variables.mirrors
        .filter(m, has(m.source) && (m.source in params.sources || params.sourcePrefixes.exists(prefix, m.source.startsWith(prefix))))
        .map(m, 'a mirror of ' + m.source +
          (m.?mirrors.orValue(dyn(null)) == null || size(m.mirrors) == 0 ? '' : ' at ' + m.mirrors.join(' or ')) +
          (m.?mirrorSourcePolicy.orValue('') == 'NeverContactSource' ? ' with no fallback' : ''))
    message: >-
      nodes pull the platform's own images from there, and a bad mirror stops them. Mirror other registries, or single
      repositories below registry.redhat.io.
examples:
  - name: mirror the release images
    expect: refused
    object:
      apiVersion: config.openshift.io/v1
      kind: ImageDigestMirrorSet
      metadata: {name: guardbee-example}
      spec: {imageDigestMirrors: [{source: quay.io/openshift-release-dev, mirrors: [mirror.example.com/images]}]}
  - name: mirror them by wildcard
    expect: refused
    object:
      apiVersion: config.openshift.io/v1
      kind: ImageTagMirrorSet
      metadata: {name: guardbee-example}
      spec: {imageTagMirrors: [{source: "*.redhat.io", mirrors: [mirror.example.com/images]}]}
  - name: mirror another registry
    expect: admitted
    object:
      apiVersion: operator.openshift.io/v1alpha1
      kind: ImageContentSourcePolicy
      metadata: {name: guardbee-example}
      spec: {repositoryDigestMirrors: [{source: registry.example.com, mirrors: [mirror.example.com/images]}]}

name: scc-validation
description: The default SecurityContextConstraints may not be changed or deleted.
match:
  operations: [UPDATE, DELETE]
  rules:
    - {apiGroups: [security.openshift.io], resources: [securitycontextconstraints]}
refuseAnonymous: true
exempt:
  - classes: [hive]
  - serviceAccounts:
      - openshift-cluster-version:*
      - openshift-kube-apiserver-operator:kube-apiserver-operator
      - openshift-monitoring:cluster-monitoring-operator
checks:
  - names:
      - anyuid
      - hostaccess
      - hostmount-anyuid
      - hostmount-anyuid-v2
      - hostnetwork
      - hostnetwork-v2
      - nested-container
      - node-exporter
      - nonroot
      - nonroot-v2
      - privileged
      - restricted
      - restricted-v2
      - restricted-v3
    message: platform pods and upgrades depend on the default constraints. Copy it under a new name, and change the copy.
examples:
  - name: change restricted-v2
    expect: refused
    oldObject: &constraints
      apiVersion: security.openshift.io/v1
      kind: SecurityContextConstraints
      metadata: {name: restricted-v2}
      allowHostDirVolumePlugin: false
      allowHostIPC: false
      allowHostNetwork: false
      allowHostPID: false
      allowHostPorts: false
      allowPrivilegedContainer: false
      readOnlyRootFilesystem: false
      allowedCapabilities: []
      defaultAddCapabilities: []
      requiredDropCapabilities: []
      volumes: []
      priority: 0
    patch: {metadata: {labels: {example.com/team: blue}}}
  - name: delete one of your own
    expect: admitted
    oldObject:
      <<: *constraints
      metadata: {name: guardbee-example}

name: ingress-config-validation
description: The cluster's ingress configuration may not be created, changed or deleted.
webhook: {path: /ingressconfig-validation}
match:
  operations: [CREATE, UPDATE, DELETE]
  rules:
    - {apiGroups: [config.openshift.io], resources: [ingresses]}
refuseAnonymous: true
exempt:
  - classes: [hive, operators]
checks:
  - message: SRE manages the ingress configuration. Change it in OpenShift Cluster Manager.
examples:
  - name: change the ingress configuration
    expect: refused
    oldObject: &ingress {apiVersion: config.openshift.io/v1, kind: Ingress, metadata: {name: cluster}, spec: {}}
    patch: {metadata: {labels: {example.com/team: blue}}}
  - name: change it as SRE
    expect: admitted
    user: backplane-cluster-admin
    oldObject: *ingress
    patch: {metadata: {labels: {example.com/team: blue}}}

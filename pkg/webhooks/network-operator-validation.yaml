name: network-operator-validation
description: A network migration may not be started, changed or stopped through the network operator's spec.migration.
match:
  operations: [UPDATE]
  rules:
    - {apiGroups: [operator.openshift.io], resources: [networks]}
refuseAnonymous: true
variables:
  - name: migration
    expression: object.?spec.?migration.orValue(dyn(null))
exempt:
  - serviceAccounts:
      - openshift-network-operator:cluster-network-operator
      - openshift-managed-upgrade-operator:managed-upgrade-operator
checks:
  - changes: "variables.migration == oldVariables.migration ? [] : ['a change to spec.migration']"
    message: a migration that goes wrong takes the cluster's network down. Request one in OpenShift Cluster Manager.
examples:
  - name: start an MTU migration
    expect: refused
    oldObject: &network {apiVersion: operator.openshift.io/v1, kind: Network, metadata: {name: cluster}, spec: {}}
    patch: {spec: {migration: {mtu: {network: {from: 1400, to: 8000}}}}}
  - name: label the network operator
    expect: admitted
    oldObject: *network
    patch: {metadata: {labels: {example.com/team: blue}}}

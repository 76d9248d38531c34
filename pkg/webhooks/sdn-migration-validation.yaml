name: sdn-migration-validation
description: The cluster's network type may not be changed.
placement: {clusters: [classic]}
webhook: {path: /sdnmigration-validation}
match:
  operations: [UPDATE]
  rules:
    - {apiGroups: [config.openshift.io], resources: [networks]}
refuseAnonymous: true
variables:
  - name: wanted
    expression: object.?spec.?networkType.orValue('')
  - name: running
    expression: object.?status.?networkType.orValue('')
  - name: testing
    expression: object.?metadata.?annotations[?'unsupported-red-hat-internal-testing'].orValue('') == 'true'
exempt:
  - classes: [hive, operators]
checks:
  - changes: |
      variables.wanted in [oldVariables.wanted, oldVariables.running] || oldVariables.testing ? [] :
      ['the network type ' + object.?spec.?networkType.orValue('(not set)')]
    message: a migration that goes wrong takes the cluster's network down. Request one in OpenShift Cluster Manager.
  # This kind has no status subresource, and the check above believes the stored status.
  - changes: "variables.running == oldVariables.running ? [] : ['a change to status.networkType']"
    message: the network operator reports the network type there. Leave it as it is.
  - offenders: "variables.testing ? ['the annotation unsupported-red-hat-internal-testing'] : []"
    message: it switches this guardrail off, and only SRE may set it. Leave it off.
examples:
  - name: change the network type
    expect: refused
    oldObject: &network {apiVersion: config.openshift.io/v1, kind: Network, metadata: {name: cluster}, spec: {networkType: OpenShiftSDN}}
    patch: {spec: {networkType: Calico}}
  - name: add the testing override
    expect: refused
    oldObject: *network
    patch: {metadata: {annotations: {unsupported-red-hat-internal-testing: "true"}}}
  - name: label the network configuration
    expect: admitted
    oldObject: *network
    patch: {metadata: {labels: {example.com/team: blue}}}

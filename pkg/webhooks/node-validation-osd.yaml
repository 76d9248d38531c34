name: node-validation-osd
description: Nodes may not be deleted, and control-plane and infra nodes may not be created or changed.
placement: {clusters: [classic]}
match:
  operations: [CREATE, UPDATE, DELETE]
  rules:
    - {apiGroups: [""], resources: [nodes, nodes/*]}
refuseAnonymous: true
variables:
  - name: managed
    expression: params.managedRoles.exists(role, object.?metadata.?labels[?role].hasValue())
  - name: roleLabels
    expression: |
      (object.?metadata.?labels.orValue(dyn(null)) == null ? {} : object.metadata.labels)
        .filter(key, key.startsWith('node-role.kubernetes.io/'))
  - name: taints
    expression: "object.?spec.?taints.orValue(dyn(null)) == null ? [] : object.spec.taints"
  - name: cordoned
    expression: object.?spec.?unschedulable.orValue(false)
exempt:
  - classes: [platform]
checks:
  - operations: [DELETE]
    exempt:
      - &autoscalers
        serviceAccounts: ["*:*"]
        when: "!oldVariables.managed"
        reason: Autoscalers remove worker nodes.
    message: deleting a node leaves its machine behind. Scale its machine pool in OpenShift Cluster Manager.
  - operations: [CREATE, UPDATE]
    protects: variables.managed
    exempt:
      - serviceAccounts: ["*:*"]
        operations: [UPDATE]
        when: |
          variables.cordoned == oldVariables.cordoned && variables.taints == oldVariables.taints &&
          (variables.roleLabels + oldVariables.roleLabels).all(key, object.?metadata.?labels[?key] == oldObject.?metadata.?labels[?key])
        reason: Device operators label every node.
    message: SRE manages control-plane and infra nodes. Use a worker node, or open a support case.
  - operations: [UPDATE]
    changes: variables.newOwners
    exempt: [*autoscalers]
    message: the node would be deleted with its owner. Scale its machine pool in OpenShift Cluster Manager.
examples:
  - name: register a control-plane node
    expect: refused
    object: {apiVersion: v1, kind: Node, metadata: {name: guardbee-example-new, labels: {node-role.kubernetes.io/master: ""}}}
  - name: cordon an infra node
    expect: refused
    oldObject: &infra {apiVersion: v1, kind: Node, metadata: {name: guardbee-example-infra, labels: {node-role.kubernetes.io/infra: ""}}}
    patch: {spec: {unschedulable: true}}
  - name: delete a worker
    expect: refused
    oldObject: {apiVersion: v1, kind: Node, metadata: {name: guardbee-example-worker, labels: {node-role.kubernetes.io/worker: ""}}}
  - name: register a worker
    expect: admitted
    object: {apiVersion: v1, kind: Node, metadata: {name: guardbee-example-new, labels: {node-role.kubernetes.io/worker: ""}}}
  - name: label an infra node as a device operator
    expect: admitted
    user: system:serviceaccount:devices:labeller
    oldObject: *infra
    patch: {metadata: {labels: {example.com/team: blue}}}

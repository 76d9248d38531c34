name: clusterrolebindings-validation
description: A ClusterRoleBinding of a platform service account may not be deleted, or lose that account or its platform marks.
match:
  operations: [UPDATE, DELETE]
  rules:
    - {apiGroups: [rbac.authorization.k8s.io], resources: [clusterrolebindings]}
refuseAnonymous: true
params:
  # Customers run their own accounts in these.
  openNamespaces:
    - openshift-logging
    - openshift-user-workload-monitoring
    - openshift-operators
    - openshift-backplane-managed-scripts
    - openshift-gitops
variables:
  - name: platformAccounts
    expression: |
      (object.?subjects.orValue(dyn(null)) == null ? [] : object.subjects).filter(s,
        s.?kind.orValue('') == 'ServiceAccount' && has(s.namespace) &&
        (s.namespace == 'kube-system' || s.namespace.startsWith('openshift-') && !(s.namespace in params.openNamespaces)))
  - name: labels
    expression: "object.?metadata.?labels.orValue(dyn(null)) == null ? {} : object.metadata.labels"
  - name: annotations
    expression: "object.?metadata.?annotations.orValue(dyn(null)) == null ? {} : object.metadata.annotations"
  - name: platformMarks
    expression: |
      variables.labels.filter(key,
        key in ['hive.openshift.io/managed', 'kubernetes.io/bootstrapping'] ||
        key == 'app.kubernetes.io/part-of' && object.metadata.labels[key] == 'openshift-monitoring') +
      variables.annotations.filter(key, key.startsWith('include.release.openshift.io/'))
  - name: forMustGather
    expression: object.?metadata.?annotations[?'oc.openshift.io/command'].orValue('') == 'oc adm must-gather'
exempt:
  - classes: [platform]
  - users: [cluster-admin]
    operations: [DELETE]
    when: oldVariables.forMustGather
    reason: oc adm must-gather removes its own binding.
  - serviceAccounts: ["*:*"]
    when: size(oldVariables.platformMarks) == 0
    reason: Third-party operators clean up their own bindings.
  - users: ["*"]
    names: ["system:openshift:scc:*"]
    when: size(oldVariables.platformMarks) == 0
    reason: oc adm policy keeps the SCCs that administrators grant in these bindings.
checks:
  - keeps: variables.platformAccounts.map(s, 'to unbind ' + s.namespace + ':' + s.name)
    message: the platform needs this access. Change only the subjects that you added.
  - operations: [UPDATE]
    protects: size(variables.platformAccounts) > 0
    keeps: variables.platformMarks.map(mark, 'to remove ' + mark)
    message: it marks a binding that the platform needs. Leave it in place.
  - operations: [UPDATE]
    protects: size(variables.platformAccounts) > 0
    changes: "variables.forMustGather && !oldVariables.forMustGather ? ['the must-gather annotation'] : []"
    message: it would let a binding that the platform needs be deleted. Leave it off.
  - operations: [UPDATE]
    protects: size(variables.platformAccounts) > 0
    changes: variables.newOwners
    message: a binding that the platform needs would be deleted with its owner. Leave it off.
examples:
  - name: delete a controller's binding
    expect: refused
    oldObject: &binding
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata: {name: "system:controller:job-controller"}
      roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "system:controller:job-controller"}
      subjects: [{kind: ServiceAccount, namespace: kube-system, name: job-controller}]
  - name: drop a controller from its binding
    expect: refused
    oldObject: *binding
    patch: {subjects: []}
  - name: label a controller's binding
    expect: admitted
    oldObject: *binding
    patch: {metadata: {labels: {example.com/team: blue}}}

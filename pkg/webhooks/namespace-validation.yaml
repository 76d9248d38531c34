name: namespace-validation
description: >-
  Managed namespaces may not be created, changed or deleted. Nobody may create com, io or in, or change a namespace's
  quota exemptions.
placement: {clusters: [classic]}
match:
  operations: [CREATE, UPDATE, DELETE]
  rules:
    - {apiGroups: [""], resources: [namespaces, namespaces/status, namespaces/finalize]}
    # OpenShift's API server writes a project's Namespace as itself, so projects are judged too.
    - {apiGroups: [project.openshift.io], resources: [projects, projectrequests]}
refuseAnonymous: true
params:
  quotaLabels: [managed.openshift.io/storage-pv-quota-exempt, managed.openshift.io/service-lb-quota-exempt]
exempt:
  - classes: [hive, kubeadmin, operators]
    groups: [cluster-admins]
  - groups: [layered-sre-cluster-admins]
    names: [redhat-*]
checks:
  - names: [$managed]
    message: SRE manages this namespace. Use a namespace of your own, or open a support case.
  - operations: [CREATE]
    protects: variables.name in params.topLevelDomains
    message: a namespace named after a top-level domain would capture DNS lookups. Choose another name.
  - operations: [CREATE, UPDATE]
    changes: |
      params.quotaLabels
        .filter(key, object.?metadata.?labels[?key] != oldObject.?metadata.?labels[?key])
        .map(key, 'a change to the label ' + key)
    message: SRE grants quota exemptions. Leave the label as it is, or open a support case.
examples:
  - name: label a managed namespace
    expect: refused
    oldObject: {apiVersion: v1, kind: Namespace, metadata: {name: kube-public}}
    patch: {metadata: {labels: {example.com/team: blue}}}
  - name: create the namespace com
    expect: refused
    object: {apiVersion: v1, kind: Namespace, metadata: {name: com}}
  - name: exempt a namespace from a quota
    expect: refused
    object: {apiVersion: v1, kind: Namespace, metadata: {name: guardbee-example, labels: {managed.openshift.io/storage-pv-quota-exempt: "true"}}}
  - name: create a namespace of your own
    expect: admitted
    object: {apiVersion: v1, kind: Namespace, metadata: {name: guardbee-example}}

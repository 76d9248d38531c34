name: namespace-validation
description: >-
  Managed namespaces may not be created, changed or deleted. You may not create com, io or in, or a namespace whose
  service accounts the guardrails would trust, or change a namespace's quota exemptions.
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
variables:
  # Deleting a project skips admission. All that is seen of it is OpenShift's API server deleting the Namespace.
  - name: deletesProject
    expression: has(request.userInfo.username) && request.userInfo.username.startsWith('system:serviceaccount:openshift-apiserver:')
exempt:
  - classes: [hive, kubeadmin]
    groups: [cluster-admins]
  - classes: [operators]
    serviceAccounts: ["openshift-gitops:*"]
    operations: [CREATE, UPDATE]
    reason: Administrators install operators through GitOps.
  - classes: [operators]
    operations: [DELETE]
    when: "!variables.deletesProject"
  - serviceAccounts: ["openshift-gitops:*"]
    operations: [DELETE]
    names: [redhat-*, keycloak, openshift-logging, openshift-compliance, openshift-file-integrity, openshift-operators-redhat]
    reason: Administrators remove optional operators through GitOps.
  - groups: [layered-sre-cluster-admins]
    names: [redhat-*]
checks:
  - operations: [DELETE]
    names: [$managed]
    protects: variables.deletesProject
    message: SRE manages this namespace, and a project's deletion does not say who asked. If you are exempt, delete the namespace instead.
  - names: [$managed]
    exempt:
      - users: ["*"]
        rules:
          - {apiGroups: [project.openshift.io], resources: [projectrequests]}
        names: [default, keycloak, goalert, configure-goalert-operator]
        reason: A project with one of these names gains nothing.
    message: SRE manages this namespace. Use a namespace of your own, or open a support case.
  - operations: [CREATE]
    names: [$trusted]
    # Red Hat's optional operators are installed there.
    exceptNames: [openshift-*]
    exempt:
      - classes: [platform]
    message: the guardrails would trust the service accounts of a namespace with this name. Choose another name.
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
  - name: create the namespace of one of the fleet's agents
    expect: refused
    object: {apiVersion: v1, kind: Namespace, metadata: {name: open-cluster-management-example}}
  - name: exempt a namespace from a quota
    expect: refused
    object: {apiVersion: v1, kind: Namespace, metadata: {name: guardbee-example, labels: {managed.openshift.io/storage-pv-quota-exempt: "true"}}}
  - name: create a namespace of your own
    expect: admitted
    object: {apiVersion: v1, kind: Namespace, metadata: {name: guardbee-example}}

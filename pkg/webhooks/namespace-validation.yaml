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
  - name: forProject
    expression: has(request.userInfo.username) && request.userInfo.username.startsWith('system:serviceaccount:openshift-apiserver:')
  # The project request template sets the annotation. Nobody who is not exempt can add it to one of SRE's.
  - name: requested
    expression: |
      object.?metadata.?annotations[?'openshift.io/requester'].hasValue() && !object.?metadata.?labels[?'hive.openshift.io/managed'].hasValue()
exempt:
  - classes: [hive, kubeadmin, operators]
    groups: [cluster-admins]
  - serviceAccounts: ["openshift-apiserver:*"]
    operations: [UPDATE]
    reason: A change to a project has been judged already, as its caller's.
  - serviceAccounts: ["openshift-gitops:*"]
    operations: [CREATE, UPDATE]
    reason: Administrators install operators through GitOps.
  - serviceAccounts: ["openshift-gitops:*"]
    operations: [DELETE]
    names: [redhat-*, keycloak, openshift-logging, openshift-compliance, openshift-file-integrity, openshift-operators-redhat]
    reason: Administrators remove optional operators through GitOps.
  - groups: [layered-sre-cluster-admins]
    names: [redhat-*]
checks:
  # OpenShift's API server does not say who asked, and a dedicated-admin can edit the template that names the project.
  - operations: [CREATE, DELETE]
    names: [$managed]
    protects: variables.forProject
    exempt:
      - users: ["*"]
        operations: [CREATE]
        names: &harmless [keycloak, goalert, configure-goalert-operator]
        when: variables.requested
        reason: &gainsNothing A requested project with one of these names gains nothing.
      - &theirs
        users: ["*"]
        operations: [UPDATE, DELETE]
        names: *harmless
        when: oldVariables.requested
        reason: A project that a customer requested stays theirs.
    message: SRE manages this namespace, and a project does not say who asked. If you are exempt, create or delete the namespace instead.
  - names: [$managed]
    protects: "!variables.forProject"
    exempt:
      - users: ["*"]
        rules:
          - {apiGroups: [project.openshift.io], resources: [projectrequests]}
        names: [default, keycloak, goalert, configure-goalert-operator]
        reason: *gainsNothing
      - *theirs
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
  - name: exempt a project from a quota through the project request template
    expect: refused
    user: system:serviceaccount:openshift-apiserver:openshift-apiserver-sa
    object: {apiVersion: v1, kind: Namespace, metadata: {name: guardbee-example, labels: {managed.openshift.io/service-lb-quota-exempt: "true"}}}
  - name: create a namespace of your own
    expect: admitted
    object: {apiVersion: v1, kind: Namespace, metadata: {name: guardbee-example}}

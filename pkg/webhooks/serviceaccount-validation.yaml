name: serviceaccount-validation
description: The platform's service accounts may not be deleted from managed namespaces.
match:
  operations: [DELETE]
  rules:
    - {apiGroups: [""], resources: [serviceaccounts]}
refuseAnonymous: true
exempt:
  - classes: [platform]
  - serviceAccounts: ["openshift-gitops:*"]
    namespaces: [redhat-*]
    reason: GitOps removes the accounts that it has installed.
checks:
  - namespaces: [$managed]
    exceptNamespaces: [default, openshift-logging, openshift-operators, openshift-user-workload-monitoring]
    exceptNames: [builder, default, deployer]
    message: a platform component runs as this account. Leave it in place, or open a support case.
examples:
  - name: delete a controller's account
    expect: refused
    oldObject: {apiVersion: v1, kind: ServiceAccount, metadata: {name: job-controller, namespace: kube-system}}
  - name: delete a default account, which comes back by itself
    expect: admitted
    oldObject: {apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: kube-public}}

name: networkpolicies-validation
description: NetworkPolicies in managed namespaces may not be created, changed or deleted, except those for your own routers.
placement: {clusters: [classic]}
match:
  operations: [CREATE, UPDATE, DELETE]
  rules:
    - {apiGroups: [networking.k8s.io], resources: [networkpolicies]}
  namespaces: [$managed]
refuseAnonymous: true
exempt:
  - classes: [hive, operators]
checks:
  - exceptNamespaces: [openshift-ingress]
    message: a policy in a managed namespace can cut the platform off. Put it in a namespace of your own.
  - namespaces: [openshift-ingress]
    protects: |
      object.?spec.?podSelector.?matchLabels[?'ingresscontroller.operator.openshift.io/deployment-ingresscontroller']
        .orValue('default') == 'default'
    message: >-
      it can cut the default router off. In podSelector.matchLabels, set
      ingresscontroller.operator.openshift.io/deployment-ingresscontroller to a router of your own.
examples:
  - name: isolate a managed namespace
    expect: refused
    object:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: guardbee-example, namespace: kube-public}
      spec: {podSelector: {}}
  - name: isolate every router
    expect: refused
    object:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: guardbee-example, namespace: openshift-ingress}
      spec: {podSelector: {}}
  - name: isolate a router of your own
    expect: admitted
    object:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata: {name: guardbee-example, namespace: openshift-ingress}
      spec: {podSelector: {matchLabels: {ingresscontroller.operator.openshift.io/deployment-ingresscontroller: apps2}}}

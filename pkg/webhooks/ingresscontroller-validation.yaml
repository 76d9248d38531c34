name: ingresscontroller-validation
description: An IngressController may not tolerate control-plane nodes, where a router would compete with the API server.
placement:
  clusters: [classic]
  selector: {matchLabels: {ext-managed.openshift.io/legacy-ingress-support: "false"}}
webhook: {timeoutSeconds: 1}
match:
  rules:
    - {apiGroups: [operator.openshift.io], resources: [ingresscontrollers]}
refuseAnonymous: true
variables:
  - name: tolerations
    expression: "object.?spec.?nodePlacement.?tolerations.orValue(dyn(null)) == null ? [] : object.spec.nodePlacement.tolerations"
exempt:
  - classes: [platform]
checks:
  - offenders: |
      variables.toleratedTaints
        .filter(t, t.key == 'every taint' ? t.effect in ['', 'NoSchedule'] :
          t.key.contains('node-role.kubernetes.io/master') || t.key.contains('node-role.kubernetes.io/control-plane'))
        .map(t, 'a toleration of ' + t.key + (t.effect == '' ? '' : ':' + t.effect))
    message: routers may not run on control-plane nodes. Remove it from spec.nodePlacement, and use worker or infra nodes.
examples:
  - name: tolerate control-plane nodes
    expect: refused
    object:
      apiVersion: operator.openshift.io/v1
      kind: IngressController
      metadata: {name: apps2, namespace: openshift-ingress-operator}
      spec: {nodePlacement: {tolerations: [{key: node-role.kubernetes.io/master, operator: Exists}]}}
  - name: tolerate infra nodes
    expect: admitted
    object:
      apiVersion: operator.openshift.io/v1
      kind: IngressController
      metadata: {name: apps2, namespace: openshift-ingress-operator}
      spec: {nodePlacement: {tolerations: [{key: node-role.kubernetes.io/infra, operator: Exists}]}}

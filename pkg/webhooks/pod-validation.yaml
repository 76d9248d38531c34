name: pod-validation
description: Your pods may not tolerate the taints of control-plane and infra nodes.
placement: {clusters: [classic]}
# Running workloads have never had to meet this rule, so a fleet promotes it when it is ready.
mode: warn
podTemplates: ignore
webhook: {timeoutSeconds: 1}
match:
  rules:
    - {apiGroups: [""], resources: [pods]}
  namespaces: ["*", openshift-logging, openshift-operators]
  # Each OpenShift release adds namespaces, and must-gather makes up its own.
  exceptNamespaces: [$managed, openshift-*]
refuseAnonymous: true
# Operators get no exemption, because controllers create customers' pods.
variables:
  - name: tolerations
    expression: "has(object.spec) && has(object.spec.tolerations) && dyn(object.spec.tolerations) != null ? object.spec.tolerations : []"
checks:
  - offenders: |
      variables.toleratedTaints
        .filter(t, (t.key == 'every taint' || t.key in params.managedRoles) && t.effect in ['', 'NoSchedule', 'PreferNoSchedule'])
        .map(t, 'a toleration of ' + t.key + (t.effect == '' ? '' : ':' + t.effect))
    message: control-plane and infra nodes are for the platform. Remove it, and run the pod on worker nodes.
examples:
  - name: tolerate infra nodes
    expect: refused
    object:
      apiVersion: v1
      kind: Pod
      metadata: {name: guardbee-example, namespace: openshift-operators}
      spec:
        containers: [{name: app, image: registry.example.com/app}]
        tolerations: [{key: node-role.kubernetes.io/infra, operator: Exists}]
  - name: tolerate a taint of your own
    expect: admitted
    object:
      apiVersion: v1
      kind: Pod
      metadata: {name: guardbee-example, namespace: openshift-operators}
      spec:
        containers: [{name: app, image: registry.example.com/app}]
        tolerations: [{key: example.com/gpu, operator: Exists}]

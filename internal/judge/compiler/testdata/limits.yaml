name: small
match:
  rules: [{apiGroups: [""], resources: [pods]}, {apiGroups: [apps], resources: [replicasets]}]
  exceptNamespaces: [$managed]
checks:
  - rules: [{apiGroups: [""], resources: [pods]}]
    expression: object.spec.containers.all(c, quantity(c.resources.requests.cpu).isLessThan(quantity('5')))
    message: ask for fewer CPUs.
  - rules: [{apiGroups: [apps], resources: [replicasets]}]
    expression: request.kind.kind != 'ReplicaSet' || object.spec.replicas <= 5
    message: run fewer replicas.

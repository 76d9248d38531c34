name: registries
match:
  rules: [{apiGroups: [""], resources: [pods]}]
  namespaces: [team-*]
params: {registries: [registry.example.com/]}
variables:
  - {name: containers, expression: "object.spec.containers + object.spec.?initContainers.orValue([])"}
checks:
  - offenders: variables.containers.filter(c, !params.registries.exists(r, c.image.startsWith(r))).map(c, c.image)
    message: use the company's registry.
  - offenders: "object.spec.?hostNetwork.orValue(false) ? ['the host network'] : []"
    message: use a Service.

name: frozen
mode: warn
refuseAnonymous: true
match:
  operations: [UPDATE, DELETE]
  rules: [{apiGroups: [example.com], apiVersions: [v1], resources: [widgets, widgets/status]}]
  objectSelector: {matchLabels: {tier: live}}
exempt:
  - {serviceAccounts: ["ci:*"], operations: [UPDATE]}
  - {groups: [owners], when: "oldObject.spec.owner == request.userInfo.username"}
  - {users: [migration], until: 2030-01-31}
checks:
  - {names: [main], message: it is frozen.}
  - {protects: has(object.spec.locks), keeps: object.spec.locks, message: leave the locks.}
  - {operations: [UPDATE], changes: "object.spec.size < oldObject.spec.size ? ['shrinking ' + variables.name] : []", message: it may only grow.}

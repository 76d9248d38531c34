apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
guardrails:
  - name: tenant-defaults
    description: Pods have a team, and pull from the mirror.
    match: {rules: [{apiGroups: [""], resources: [pods]}], exceptNamespaces: [$managed]}
    mutations:
      - {default: "metadata.labels['example.com/team']", value: blue}
      - {add: spec.tolerations, value: {key: tenant, operator: Exists}}
      - set: allContainers[*].image
        when: current.startsWith('docker.io/')
        valueExpression: "'mirror.example.com/' + current.substring(10)"
      - {default: "allContainers[*].resources.limits.cpu", value: 0.5}
      - {remove: "spec.hostAliases[*]", when: "current.ip != '192.0.2.3'"}
    checks:
      - {expression: "object.metadata.?labels[?'example.com/team'].hasValue()", message: name a team.}
  - name: trial
    mode: warn
    match: {rules: [{apiGroups: [""], resources: [pods, secrets]}]}
    mutations: [{set: metadata.annotations.trial, value: "true"}]
  - name: tokens
    match: {rules: [{apiGroups: [""], resources: [secrets]}], exceptNamespaces: [$managed]}
    mutations: [{remove: data.old}]

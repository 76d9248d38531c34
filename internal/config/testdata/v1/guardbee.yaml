# A frozen configuration that sets every field of v1. Every later release must open it: add to it,
# but never change or remove a line.
apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
names: {namespace: acme-guardrails, server: guard, secret: guard-tls, prefix: acme-, domain: guard.example.com, sets: acme}
clusterSelector:
  matchLabels: {example.com/fleet: acme}
  matchExpressions: [{key: example.com/retired, operator: NotIn, values: ["true"]}]
classes:
  sre:
    extend: [{groups: [acme-oncall]}]
  hive:
    replace: [{users: [acme-hive]}]
  robots:
    replace:
      - classes: [hive]
        users: ["robot-*"]
        exceptUsers: [robot-guest]
        groups: ["robots-*"]
        exceptGroups: [robots-guests]
        serviceAccounts: ["ci:*"]
managedNamespaces:
  replace: ["kube-*", "openshift-*"]
  extend: ["acme-*"]
overrides:
  pod-validation:
    mode: deny
    placement:
      clusters: [classic]
      selector: {matchLabels: {example.com/strict: "true"}}
      minVersion: 4.20
      maxVersion: "4.22"
  scc-validation: {enabled: false}
  clusterroles-validation:
    exempt:
      - {users: [current], until: 2999-01-01, reason: A migration.}
      - {users: [ended], until: "2020-01-01T00:00:00+02:00"}
guardrails:
  - name: widget-users
    match: {rules: [{apiGroups: [example.com], resources: [widgetusers]}]}
    reads:
      widget: {apiGroup: example.com, apiVersion: v1, resource: widgets, namespaceExpression: request.namespace, nameExpression: object.spec.widget, fields: [spec.size]}
      limits: {resource: configmaps, namespace: acme-settings, name: limits}
    checks: [{expression: "reads.widget != null && (reads.limits == null || namespaceObject.metadata.name in reads.limits.data)", message: Name a widget.}]
    examples:
      - {name: no widget, object: &user {apiVersion: example.com/v1, kind: WidgetUser, metadata: {name: u, namespace: shop}, spec: {widget: w}}, cluster: [], expect: refused}
      - {name: a widget, object: *user, clusterFile: large-widget.yaml, expect: admitted}
  - name: widget-defaults
    match: {rules: [{apiGroups: [example.com], resources: [widgets]}]}
    mutations:
      - {default: "metadata.labels['example.com/team']", valueExpression: request.namespace}
      - {set: spec.size, when: current > 10, value: 10}
      - {add: spec.owners, by: id, value: {id: 1}}
      - {remove: spec.debug}
    examples:
      - name: a large widget
        object: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: shop}, spec: {size: 11, debug: true}}
        expect: admitted
        result: {metadata: {labels: {example.com/team: shop}}, spec: {size: 10, owners: [{id: 1}], debug: null}}
  - name: widgets
    description: Widgets stay small.
    match:
      operations: [CREATE, UPDATE, DELETE]
      rules: [{apiGroups: [example.com], apiVersions: [v1], resources: [widgets, widgets/status]}]
      names: ["*"]
      exceptNames: ["scratch-*"]
      namespaces: ["*"]
      exceptNamespaces: [$managed]
      namespaceSelector: {matchLabels: {tier: production}}
      objectSelector: {matchExpressions: [{key: ignored, operator: DoesNotExist}]}
    exempt:
      - classes: [robots]
      - clusterRoles: [widget-admin]
      - users: [janitor]
        operations: [DELETE]
        when: oldObject.?spec.?size.orValue(0) == 0
    exemptOnlyListed: true
    refuseAnonymous: true
    mode: warn
    podTemplates: ignore
    webhook: {path: /small-widgets, failurePolicy: Fail, timeoutSeconds: 5, only: true}
    checks:
      - offenders: "object.?spec.?size.orValue(0) > 10 ? ['a large widget'] : []"
        refuseExisting: true
        exempt: [{groups: [giants]}]
        message: keep its size to 10.
      - protects: object.?spec.?locked.orValue(false)
        keeps: object.?spec.?parts.orValue([])
        message: a locked widget keeps its parts.
      - operations: [UPDATE]
        changes: "object.?spec.?colour != oldObject.?spec.?colour ? ['a new colour'] : []"
        message: make another widget.
      - expression: "!has(object.broken)"
        message: mend it first.
        messageExpression: "'mend ' + variables.name + ' first.'"
    examples:
      - name: a large widget
        user: someone
        groups: [team]
        namespaceLabels: {tier: production}
        object: &large {apiVersion: example.com/v1, kind: Widget, metadata: {name: w, namespace: shop}, spec: {size: 11}}
        expect: refused
      - name: its status, as a widget admin
        clusterRoles: [widget-admin]
        resource: widgets/status
        oldObject: *large
        patch: {status: {ready: true}}
        expect: admitted
      - {name: a widget that stays large, oldObjectFile: large-widget.yaml, objectFile: large-widget.yaml, expect: refused}
guardrailFiles: [guardrails/*.yaml]
native:
  enabled: true
  minVersion: "4.18"
  onlyWhere: {matchLabels: {example.com/native-only: "true"}}
  maintainers: [{serviceAccounts: ["cert-manager:cainjector"]}]
rings:
  - name: canary
    selector: {matchLabels: {example.com/ring: canary}}
    image: registry.example.com/guardbee:next
    overrides:
      widgets: {mode: deny}
      scc-validation: {enabled: true}
      gadgets: {enabled: false}
  - name: rest
tls:
  minVersion: VersionTLS12
  cipherSuites: [TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256]
params: {largest: 10}
variables: [{name: size, expression: "object.?spec.?size.orValue(0)"}]
exceptions:
  - {guardrail: scc-validation, clusters: {matchLabels: {api.openshift.com/id: abc123}}, serviceAccounts: ["backup:operator"], until: 2030-01-31, reason: Backups.}
schemas: {crdFiles: [sprockets.yaml], allow: [colour],
  scales: [{apiGroup: example.com, resource: widgets, kind: Widget, replicasPath: .spec.count}]}
hosted: {managementClusters: {matchLabels: {example.com/hosts: "true"}}, package: "registry.example.com/guardbee-package:v1"}

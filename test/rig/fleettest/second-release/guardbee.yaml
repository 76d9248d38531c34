# sets.json.gz is what the second release's `guardbee render syncset` made of this file, as JSON.
apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
rings:
  - {name: canary, selector: {matchLabels: {example.com/ring: canary}}}
  - {name: rest}
guardrails:
  - name: no-debug
    match: {rules: [{apiGroups: [monitoring.coreos.com], resources: [servicemonitors]}], namespaces: [shop]}
    checks: [{names: [debug], message: Debug elsewhere.}]
    webhook: {failurePolicy: Fail}
  - name: no-widgets
    placement: {selector: {matchLabels: {flag: a}}}
    checks: [{rules: [{apiGroups: [example.com], resources: [widgets]}], message: No widgets.}]
  - name: no-old-gadgets
    mode: warn
    match:
      rules: [{apiGroups: [example.com], apiVersions: [v1beta1, v2], resources: [gadgets]}]
      namespaceSelector: {matchLabels: {tier: a}, matchExpressions: [{key: team, operator: Exists}]}
    checks: [{message: No gadgets.}]
exceptions:
  - {guardrail: scc-validation, clusters: {matchLabels: {flag: a}}, users: [ann], until: "2999-01-01", reason: Backups.}
  - {guardrail: no-debug, clusters: {}, mode: warn, until: "2999-01-01", reason: Debugging.}
  - {guardrail: no-widgets, clusters: {matchExpressions: [{key: tier, operator: Exists}]}, enabled: false, until: "2999-01-01", reason: Widgets.}

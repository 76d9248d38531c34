# sets.json.gz is what the first release's `guardbee render syncset` made of this file, as JSON.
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

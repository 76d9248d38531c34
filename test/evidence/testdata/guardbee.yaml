apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
rings:
  - name: canary
    selector:
      matchLabels: {example.com/ring: canary}
    overrides:
      needs-owner: {mode: deny}
  - name: rest
guardrails:
  - name: needs-owner
    mode: warn
    match:
      rules: [{apiGroups: [""], resources: [configmaps]}]
      namespaces: [shop]
    checks:
      - offenders: "object.?data.?owner.hasValue() ? [] : ['no owner']"
        message: name an owner.
    examples:
      - name: no owner
        expect: refused
        object: {apiVersion: v1, kind: ConfigMap, metadata: {name: example, namespace: shop}}

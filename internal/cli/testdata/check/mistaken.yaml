apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
guardrails:
  - name: small
    match: {rules: [{apiGroups: [example.com], resources: [widgets]}]}
    checks:
      - offenders: "object.spec.size > 10 ? ['a large widget'] : []"
        message: keep its size to 10.
    examples:
      - {name: holds, expect: refused, object: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {size: 11}}}
      - {name: "<wrong> & \e[31mred", expect: admitted, object: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {size: 11}}}
      - {name: a mistyped kind, expect: refused, object: {apiVersion: example.com/v1, kind: Wdget, metadata: {name: w}}}
      - {name: an absent field, expect: refused, object: {apiVersion: example.com/v1, kind: Widget, metadata: {name: w}}}
      - {name: no kind, expect: refused, object: {metadata: {name: w}}}
  - name: untried
    checks: [{rules: [{apiGroups: [example.com], resources: [gadgets]}], message: use a widget.}]

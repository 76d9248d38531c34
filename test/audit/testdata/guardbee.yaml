apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
guardrails:
- name: no-passwords
  match:
    operations: [UPDATE]
    rules: [{apiGroups: [""], resources: [configmaps]}]
    namespaceSelector: {matchLabels: {example.com/tier: production}}
    exceptNames: [out-of-scope]
  exempt:
  - {users: ["*"], when: "oldObject.metadata.?annotations[?'example.com/waived'].hasValue()"}
  - {clusterRoles: [admin]}
  checks:
  - {offenders: "object.?data.orValue({}).map(k, k == 'password', object.kind + ' key ' + k)", message: Use a Secret.}
  - {offenders: "object.?data.?size.orValue('0') != '0' && int(object.data.size) > 9 ? ['its size'] : []", message: Shrink it.}
- name: widgets
  match: {rules: [{apiGroups: [example.com], resources: [widgets]}]}
  checks: [{offenders: "['every widget']", message: Remove it.}]

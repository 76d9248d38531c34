apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
guardrails:
- name: needs-labels
  match: {rules: [{apiGroups: [""], resources: [podtemplates]}]}
  checks: [{offenders: "'team' in object.metadata.labels ? [] : ['no team']", message: Name a team.}]
- name: not-by-helm
  match: {operations: [CREATE], namespaces: [shop], rules: [{apiGroups: [""], resources: [persistentvolumeclaims]}]}
  checks: [{changes: "request.options.fieldManager == 'helm' ? [request.kind.kind] : []", message: Create it yourself.}]
- name: no-passwords
  match: {rules: [{apiGroups: [""], resources: [configmaps]}], namespaces: [shop]}
  checks: [{offenders: "object.?data.orValue({}).filter(k, k == 'password')", message: Use a Secret.}]
- name: reserved-names
  match: {operations: [CREATE, DELETE], rules: [{apiGroups: [""], resources: [secrets]}], names: [sre-*]}
  checks: [{message: Choose another name.}]
- name: no-shells
  match: {operations: [CONNECT], rules: [{apiGroups: [""], resources: [pods/exec]}]}
  checks: [{message: Use oc debug.}]
- name: admins-only
  match: {rules: [{apiGroups: [""], resources: [limitranges]}]}
  exempt: [{clusterRoles: [admin]}]
  checks: [{message: Ask an administrator.}]
- name: production-only
  match: {rules: [{apiGroups: [""], resources: [resourcequotas]}], namespaceSelector: {matchLabels: {example.com/tier: production}}}
  checks: [{message: Ask SRE.}]

apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
native:
  onlyWhere: {matchLabels: {example.com/native-only: "true"}}
guardrails:
- name: audited
  mode: audit
  match: {rules: [{apiGroups: [""], resources: [configmaps]}], names: [audited]}
  checks: [{message: Choose another name.}]
  examples:
  - {name: take the name, expect: refused, object: {apiVersion: v1, kind: ConfigMap, metadata: {name: audited, namespace: default}}}
- name: admins-only
  match: {rules: [{apiGroups: [""], resources: [secrets]}], names: [admins-only]}
  exempt: [{clusterRoles: [cluster-admin]}]
  checks: [{message: Ask an administrator.}]
  examples:
  - {name: as a stranger, expect: refused, object: &secret {apiVersion: v1, kind: Secret, metadata: {name: admins-only, namespace: default}}}
  - {name: as a writer of secrets, expect: refused, user: writer, object: *secret}
  - {name: as an administrator, expect: admitted, clusterRoles: [cluster-admin], object: *secret}
- name: awkward
  match: {operations: [CREATE, UPDATE, DELETE, CONNECT], rules: [{apiGroups: [""], resources: [pods, pods/proxy, configmaps]}], names: [awkward]}
  checks:
  - {operations: [CREATE], offenders: "has(object.spec) && !has(object.metadata.uid) ? ['no uid'] : []", message: Set one.}
  - {operations: [DELETE], protects: "has(object.metadata.labels)", message: Keep it.}
  examples:
  - name: a field that is defaulted
    expect: refused
    object: {apiVersion: v1, kind: Pod, metadata: {name: awkward, namespace: default}, spec: {containers: [{name: app, image: app}]}}
  - name: a stored object that differs
    expect: refused
    oldObject: {apiVersion: v1, kind: ConfigMap, metadata: {name: awkward, namespace: default, labels: {keep: me}}}
  - name: a missing namespace
    expect: admitted
    object: {apiVersion: v1, kind: ConfigMap, metadata: {name: awkward, namespace: nowhere}}
  - name: a missing object
    expect: admitted
    oldObject: {apiVersion: v1, kind: ConfigMap, metadata: {name: awkward, namespace: kube-public}}
  - name: a missing kind
    expect: admitted
    object: {apiVersion: example.com/v1, kind: Widget, metadata: {name: awkward}}
  - name: a subresource that ignores dry runs
    expect: admitted
    resource: pods/proxy
    object: {apiVersion: v1, kind: Pod, metadata: {name: awkward, namespace: default}}
  - name: a name that is taken
    expect: admitted
    object: {apiVersion: v1, kind: ConfigMap, metadata: {name: awkward, namespace: default}}
  - name: an update with both objects
    expect: admitted
    oldObject: {apiVersion: v1, kind: ConfigMap, metadata: {name: awkward, namespace: default}}
    object: {apiVersion: v1, kind: ConfigMap, metadata: {name: awkward, namespace: default}, data: {a: b}}
# These share a webhook, and the two that deny share a policy. One's name ends in another's.
- name: replicas
  match: &deployments {rules: [{apiGroups: [apps], resources: [deployments]}]}
  checks: [{offenders: "object.spec.replicas == 0 ? ['no replicas'] : []", message: Run one.}]
  examples:
  - name: none
    expect: refused
    object:
      apiVersion: apps/v1
      kind: Deployment
      metadata: &metadata {name: web, namespace: default}
      spec:
        replicas: 0
        selector: &selector {matchLabels: {app: web}}
        template: &template {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: web}]}}
- name: max-replicas
  match: *deployments
  checks: [{offenders: "object.spec.replicas > 9 ? ['many replicas'] : []", message: Run fewer.}]
  examples:
  - {name: ten, expect: refused, object: {apiVersion: apps/v1, kind: Deployment, metadata: *metadata, spec: {replicas: 10, selector: *selector, template: *template}}}
  - name: break a neighbour's rule too
    expect: admitted
    object: {apiVersion: apps/v1, kind: Deployment, metadata: *metadata, spec: {replicas: 0, selector: *selector, template: *template}}
- name: host-ipc
  match: {rules: [{apiGroups: [""], resources: [pods]}], namespaces: [default]}
  checks: [{offenders: "object.spec.?hostIPC.orValue(false) ? ['hostIPC'] : []", message: Do without it.}]
  examples:
  - {name: a pod, expect: refused, object: {apiVersion: v1, kind: Pod, metadata: *metadata, spec: &ipc {hostIPC: true, containers: [{name: web, image: web}]}}}
  - name: a pod template
    expect: refused
    object: {apiVersion: apps/v1, kind: Deployment, metadata: *metadata, spec: {replicas: 2, selector: *selector, template: {metadata: {labels: {app: web}}, spec: *ipc}}}
- name: few-replicas
  mode: warn
  match: {rules: [{apiGroups: [apps], resources: [deployments]}], names: [shop, web]}
  checks: [{offenders: "object.spec.replicas == 1 ? ['one replica'] : []", message: Run two.}]
  examples:
  - {name: one, expect: refused, object: {apiVersion: apps/v1, kind: Deployment, metadata: *metadata, spec: {replicas: 1, selector: *selector, template: *template}}}
- name: no-latest
  match: {rules: [{apiGroups: [""], resources: [pods]}], namespaces: [restricted, kube-public]}
  podTemplates: ignore
  checks: [{offenders: "object.spec.containers.map(c, c.image).filter(i, i.endsWith(':latest'))", message: Name a version.}]
  examples:
  - name: a bare pod
    expect: refused
    object: {apiVersion: v1, kind: Pod, metadata: {name: bare, namespace: kube-public}, spec: &latest {containers: [{name: web, image: "web:latest"}]}}
  - {name: a bare pod under Pod Security, expect: refused, object: {apiVersion: v1, kind: Pod, metadata: {name: bare, namespace: restricted}, spec: *latest}}
- name: no-scratch
  match: {rules: [{apiGroups: [project.openshift.io], resources: [projectrequests]}], names: [scratch]}
  checks: [{message: Choose another name.}]
  examples:
  - {name: request it, expect: refused, object: {apiVersion: project.openshift.io/v1, kind: ProjectRequest, metadata: {name: scratch}}}

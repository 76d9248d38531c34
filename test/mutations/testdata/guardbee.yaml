# Each guardrail has a namespace of its own, so that an example's result is what a cluster makes of it.
apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
guardrails:
  - name: parents
    match: {rules: &pods [{apiGroups: [""], resources: [pods]}], namespaces: [parents]}
    exempt: [{users: [alice]}]
    mutations:
      - {default: "metadata.annotations['example.com/a']", value: "it's ~ \"blue\""}
      - {set: "metadata.annotations['example.com/b']", valueExpression: request.namespace}
      - {default: spec.securityContext.seccompProfile.type, value: RuntimeDefault}
      - {add: "allContainers[*].securityContext.capabilities.drop", value: [ALL, NET_RAW]}
      - {default: "allContainers[*].securityContext.allowPrivilegeEscalation", value: false}
      - {set: "allContainers[*].resources.limits.cpu", value: 0.5}
      - {set: spec.hostNetwork, value: false}
    examples:
      - name: every parent is missing
        object: &bare {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: parents}, spec: {containers: [{name: a, image: a}, {name: b, image: b, securityContext: {allowPrivilegeEscalation: true, capabilities: {drop: [ALL]}}}]}}
        expect: admitted
        result:
          metadata: {annotations: {example.com/a: "it's ~ \"blue\"", example.com/b: parents}}
          spec:
            securityContext: {seccompProfile: {type: RuntimeDefault}}
            containers:
              - {name: a, image: a, resources: {limits: {cpu: 500m}}, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL, NET_RAW]}}}
              - {name: b, image: b, resources: {limits: {cpu: 500m}}, securityContext: {allowPrivilegeEscalation: true, capabilities: {drop: [ALL, NET_RAW]}}}
      - {name: an exempt caller, user: alice, object: *bare, expect: admitted}
      - name: an old pod is left alone
        oldObject: {apiVersion: v1, kind: Pod, metadata: {name: old, namespace: parents}, spec: {containers: [{name: a, image: a}]}}
        patch: {metadata: {labels: {a: b}}}
        expect: admitted

  - name: mirror
    match: {rules: *pods, namespaces: [mirror]}
    params: {mirror: mirror.example.com/}
    mutations:
      - set: allContainers[*].image
        when: current.startsWith('docker.io/') && item.name != 'keep'
        valueExpression: params.mirror + current.substring(10)
    examples:
      - name: containers and init containers, for SRE too
        groups: [system:serviceaccounts:openshift-backplane-srep]
        object:
          apiVersion: v1
          kind: Pod
          metadata: {name: p, namespace: mirror}
          spec: {initContainers: [{name: i, image: docker.io/i:1}], containers: [{name: keep, image: docker.io/a:1}, {name: b, image: docker.io/b:1, env: [{name: A, value: "1"}, {name: A, value: "2"}]}]}
        expect: admitted
        result:
          spec: {initContainers: [{name: i, image: mirror.example.com/i:1}], containers: [{name: keep, image: docker.io/a:1}, {name: b, image: mirror.example.com/b:1, env: [{name: A, value: "1"}, {name: A, value: "2"}]}]}
      - name: only the new debug container
        resource: pods/ephemeralcontainers
        oldObject: {apiVersion: v1, kind: Pod, metadata: {name: old, namespace: mirror}, spec: {containers: [{name: a, image: docker.io/a:1}], ephemeralContainers: [{name: first, image: docker.io/d:1}]}}
        patch: {spec: {ephemeralContainers: [{name: first, image: docker.io/d:1}, {name: second, image: docker.io/d:1}]}}
        expect: admitted
        result: {spec: {ephemeralContainers: [{name: first, image: docker.io/d:1}, {name: second, image: mirror.example.com/d:1}]}}

  - name: lists
    match: {rules: *pods, namespaces: [lists]}
    mutations:
      - {remove: "spec.hostAliases[*]", when: "current.ip.startsWith('192.0.2.')"}
      - {remove: "metadata.annotations['example.com/debug']"}
      - {add: spec.volumes, value: {name: settings, configMap: {name: settings}}}
      - {add: spec.tolerations, value: {key: tenant, operator: Exists}}
      - {add: "spec.containers[*].env", value: {name: REGION, value: east}}
      - {default: metadata.labels.home, valueExpression: "namespaceObject.metadata.labels['kubernetes.io/metadata.name']"}
      - {default: spec.activeDeadlineSeconds, valueExpression: "size(object.spec.containers) * 100"}
    examples:
      - name: entries go and come
        cluster: [{apiVersion: v1, kind: Namespace, metadata: {name: lists}}]
        object:
          apiVersion: v1
          kind: Pod
          metadata: {name: p, namespace: lists, annotations: {example.com/debug: "true", kept: "true"}}
          spec:
            hostAliases: [{ip: 192.0.2.1}, {ip: 192.0.2.2}, {ip: 198.51.100.1}, {ip: 192.0.2.3}]
            containers: [{name: a, image: a}, {name: b, image: b, env: [{name: REGION, value: west}]}]
        expect: admitted
        result:
          metadata: {labels: {home: lists}, annotations: {example.com/debug: null}}
          spec:
            activeDeadlineSeconds: 200
            hostAliases: [{ip: 198.51.100.1}]
            volumes: [{name: settings, configMap: {name: settings}}]
            tolerations: [{key: tenant, operator: Exists}]
            containers: [{name: a, image: a, env: [{name: REGION, value: east}]}, {name: b, image: b, env: [{name: REGION, value: west}]}]

  - name: nested
    match: {rules: *pods, namespaces: [nested]}
    # A policy would need flatten, which Kubernetes 1.34 does not take.
    webhook: {only: true}
    mutations:
      - {remove: "spec.containers[*].env[*]", when: "item.name.startsWith('DEBUG')"}
      - {set: "spec.containers[*].args[*]", when: "current == '--old'", value: --new}
      - {add: spec.imagePullSecrets, valueExpression: "object.spec.containers.map(c, {'name': c.name})"}
    examples:
      - name: lists in lists
        object:
          apiVersion: v1
          kind: Pod
          metadata: {name: p, namespace: nested}
          spec: {imagePullSecrets: [{name: b}], containers: [{name: a, image: a, args: [x, --old], env: [{name: DEBUG_A}, {name: DEBUG_B}, {name: C}]}, {name: b, image: b, env: [{name: D}, {name: DEBUG}]}]}
        expect: admitted
        result:
          spec: {imagePullSecrets: [{name: b}, {name: a}], containers: [{name: a, image: a, args: [x, --new], env: [{name: C}]}, {name: b, image: b, env: [{name: D}]}]}

  - name: claims
    match: {rules: [{apiGroups: [""], resources: [persistentvolumeclaims]}], namespaces: [claims]}
    mutations:
      - {default: metadata.labels.tier, value: standard}
      - {set: spec.storageClassName, value: standard}
    checks:
      - {expression: "has(object.metadata.labels) && 'tier' in object.metadata.labels", message: a claim needs a tier.}
    examples:
      - name: a new claim meets the check once it is mutated
        object: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: c, namespace: claims}, spec: &claim {storageClassName: fast, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}
        expect: admitted
        result: {metadata: {labels: {tier: standard}}, spec: {storageClassName: standard}}
      - name: an old claim keeps its immutable field
        oldObject: {apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: old, namespace: claims}, spec: *claim}
        patch: {metadata: {annotations: {a: b}}}
        expect: admitted
        result: {metadata: {labels: {tier: standard}}}

  # These share a namespace, and have no examples.
  - name: first
    match: {rules: &maps [{apiGroups: [""], resources: [configmaps]}], namespaces: [shared]}
    mutations: [{default: metadata.labels.first, value: "1"}]
  - name: second
    match: {rules: *maps, namespaces: [shared]}
    mutations: [{default: metadata.labels.second, value: "2"}]
  - name: warns
    mode: warn
    match: {rules: *maps, namespaces: [shared]}
    mutations: [{default: metadata.labels.third, value: "3"}]
  - name: doubles
    match: {rules: *maps, namespaces: [shared]}
    mutations: [{set: data.doubled, valueExpression: "'mirror/' + current"}]
  - name: mistyped
    match: {rules: *maps, namespaces: [shared]}
    mutations: [{default: data.size, when: "has(object.immutable)", valueExpression: object.immutable}]

# yaml-language-server: $schema=../../docs/guardbee.schema.json
apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
guardrails:
  - name: default-toleration
    description: Pods tolerate the taint of the tenant nodes, and run there unless they select another pool.
    match:
      rules: [{apiGroups: [""], resources: [pods]}]
      exceptNamespaces: [$managed]
    mutations:
      - add: spec.tolerations
        by: key
        value: {key: example.com/tenant, operator: Exists, effect: NoSchedule}
      - default: spec.nodeSelector['example.com/pool']
        value: tenant
    examples:
      - name: a pod that says nothing
        object: {apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop}, spec: {containers: [{name: web, image: web}]}}
        expect: admitted
        result:
          spec:
            tolerations: [{key: example.com/tenant, operator: Exists, effect: NoSchedule}]
            nodeSelector: {example.com/pool: tenant}
      - name: a pod with choices of its own
        object:
          apiVersion: v1
          kind: Pod
          metadata: {name: web, namespace: shop}
          spec:
            containers: [{name: web, image: web}]
            tolerations: [{key: example.com/tenant, value: gold}]
            nodeSelector: {example.com/pool: gold}
        expect: admitted

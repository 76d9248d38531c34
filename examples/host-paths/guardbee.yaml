# yaml-language-server: $schema=../../docs/guardbee.schema.json
apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
guardrails:
  - name: host-paths
    description: Pods may mount only the host path /var/log and paths below it.
    match:
      rules:
        - apiGroups: [""]
          resources: [pods]
      # OpenShift's own pods need the host. Of the managed namespaces, customers use only default.
      namespaces: ["*", default]
      exceptNamespaces: [$managed]
    checks:
      - offenders: |
          object.spec.?volumes.orValue([])
            .filter(v, has(v.hostPath))
            .map(v, v.hostPath.path)
            .filter(path, !(path + '/').startsWith('/var/log/') || '..' in path.split('/'))
        message: pods may mount only the host path /var/log and paths below it. Use a persistent volume for other data.
    examples:
      - name: mounting /var/log and a folder below it
        expect: admitted
        object:
          apiVersion: v1
          kind: Pod
          metadata: {name: shipper, namespace: shop}
          spec:
            containers: [{name: main, image: registry.example/shipper}]
            volumes:
              - {name: logs, hostPath: {path: /var/log}}
              - {name: pods, hostPath: {path: /var/log/pods}}
              - {name: scratch, emptyDir: {}}
      - name: mounting /app
        expect: refused
        object: &app
          apiVersion: v1
          kind: Pod
          metadata: {name: report, namespace: default, finalizers: [example.com/tracking]}
          spec:
            containers: [{name: main, image: registry.example/report}]
            volumes: [{name: app, hostPath: {path: /app}}]
      - name: removing the finalizer of a pod that already mounts /app
        expect: admitted
        oldObject: *app
        patch: {metadata: {finalizers: null}}
      - name: mounting a path that only begins alike
        expect: refused
        object:
          apiVersion: v1
          kind: Pod
          metadata: {name: shipper, namespace: shop}
          spec:
            containers: [{name: main, image: registry.example/shipper}]
            volumes: [{name: logs, hostPath: {path: /var/logs}}]
      - name: climbing out of /var/log
        expect: refused
        object:
          apiVersion: v1
          kind: Pod
          metadata: {name: shipper, namespace: shop}
          spec:
            containers: [{name: main, image: registry.example/shipper}]
            volumes: [{name: logs, hostPath: {path: /var/log/../../etc}}]
      - name: one of OpenShift's own pods
        expect: admitted
        object:
          apiVersion: v1
          kind: Pod
          metadata: {name: node-exporter, namespace: openshift-monitoring}
          spec:
            containers: [{name: main, image: registry.example/node-exporter}]
            volumes: [{name: sys, hostPath: {path: /sys}}]

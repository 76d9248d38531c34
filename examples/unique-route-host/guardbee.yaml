# A rule that reads a list of other objects. The server watches every Route, and keeps only its host and path.
apiVersion: guardbee.managed.openshift.io/v1
kind: Configuration
# OpenShift gives a Route that has no host one of its own, and that is the one to compare.
schemas: {allow: [unique-route-host]}
guardrails:
  - name: unique-route-host
    description: A Route may not take a host that another namespace uses, or a host and path that another Route uses.
    match:
      rules: [{apiGroups: [route.openshift.io], resources: [routes]}]
      exceptNamespaces: [$managed]
    reads:
      # The list never holds the Route that is being judged.
      routes: {apiGroup: route.openshift.io, resource: routes, fields: [spec.host, spec.path]}
    checks:
      # The denial names the host, and not the other Route, which may be another tenant's.
      - offenders: |
          has(object.spec.host) && reads.routes.exists(other, other.spec.?host == object.spec.?host &&
            (other.metadata.namespace != request.namespace || other.spec.?path == object.spec.?path))
            ? [object.spec.host] : []
        message: Another Route has this host. Choose another.
    examples:
      - name: the host of another namespace's Route
        object: &shop
          apiVersion: route.openshift.io/v1
          kind: Route
          metadata: {name: shop, namespace: customer-a, finalizers: [example.com/dns]}
          spec: {host: shop.example.com, to: {kind: Service, name: shop}}
        cluster: &taken
          - apiVersion: route.openshift.io/v1
            kind: Route
            metadata: {name: shop, namespace: customer-b}
            spec: {host: shop.example.com, to: {kind: Service, name: shop}}
        expect: refused
        offenders: [shop.example.com]
      - name: a host of its own
        object: *shop
        cluster: []
        expect: admitted
      - name: another path of a host that the namespace has
        object: *shop
        cluster:
          - apiVersion: route.openshift.io/v1
            kind: Route
            metadata: {name: api, namespace: customer-a}
            spec: {host: shop.example.com, path: /api, to: {kind: Service, name: api}}
        expect: admitted
      - name: an old duplicate can still lose its finalizer
        oldObject: *shop
        patch: {metadata: {finalizers: null}}
        cluster: *taken
        expect: admitted
